/** litegraph.js with its default look, a widget for each field, and its cap on nodes raised. */
import type * as Lite from "litegraph.js";
import source from "litegraph.js/build/litegraph.core.js?raw";
import { ORIGIN, type Peer } from "./peer.ts";

// It is a classic script, which puts its names on the window.
document.head.append(Object.assign(document.createElement("script"), { text: source }));
const { LGraph, LGraphCanvas, LGraphNode, LiteGraph } = window as unknown as typeof Lite;
Object.assign(LiteGraph, { MAX_NUMBER_OF_NODES: Infinity });

let view: Lite.LGraphCanvas;
let nodes: Map<string, Lite.LGraphNode>;

export const litegraph: Peer = {
  open({ nodes: documents = [], wires = [] }, root) {
    const graph = new LGraph();
    nodes = new Map();
    for (const { id, at, fields = {} } of documents) {
      const node = new LGraphNode(id);
      for (const [name, value] of Object.entries(fields)) node.addWidget("text", name, JSON.stringify(value), () => {});
      node.pos = [at![0], at![1] + LiteGraph.NODE_TITLE_HEIGHT];
      graph.add(node, true);
      nodes.set(id, node);
    }
    for (const [from, to] of wires) {
      const [start, end] = [from, to].map((name) => nodes.get(name.split(".")[0]!)!) as [
        Lite.LGraphNode,
        Lite.LGraphNode,
      ];
      start.addOutput(from.split(".")[1]!, "");
      end.addInput(to.split(".")[1]!, "");
    }
    // It would sort the whole graph again for each wire, which loading a file of its own does not.
    graph.updateExecutionOrder = () => {};
    for (const [from, to] of wires)
      nodes.get(from.split(".")[0]!)!.connect(from.split(".")[1]!, nodes.get(to.split(".")[0]!)!, to.split(".")[1]!);
    for (const node of nodes.values()) node.size = [240, 90];
    const canvas = Object.assign(document.createElement("canvas"), { width: innerWidth, height: innerHeight });
    root.append(canvas);
    view = new LGraphCanvas(canvas, graph);
    view.ds.offset = [ORIGIN, ORIGIN];
    view.draw(true, true);
  },
  fitAll() {
    const extent = (axis: 0 | 1): number =>
      [...nodes.values()].reduce((most, { pos }) => Math.max(most, pos[axis]), 0) + 300;
    view.ds.scale = 0.9 * Math.min(innerWidth / extent(0), innerHeight / extent(1));
    view.ds.offset = [40 / view.ds.scale, 40 / view.ds.scale];
    view.setDirty(true, true);
  },
  state: () => JSON.stringify([[...view.ds.offset], [...[...nodes.values()][0]!.pos]]),
};
