import { catalogue, contextOf } from "../../src/editor/canvas/catalogue/catalogue.ts";
import { findPort } from "../../src/editor/canvas/model/wires.ts";
import { currentDiagram } from "../../src/editor/canvas/state/stores.ts";
import { replaceDocument, useDocument } from "../../src/editor/stores/document.ts";
import { useNotices } from "../../src/editor/stores/notices.ts";
import { showGraph } from "../../src/editor/stores/view.ts";
import { standardLibrary } from "../../src/nodes/library.ts";

/** A file of one graph. A node is `[id, type, fields, more]`, and they stand in a row. A wire is "a.out b.in". */
export function file(nodes, wires: string[] = [], more = {}) {
  return {
    cuewire: 2,
    graphs: [
      {
        name: "main",
        nodes: nodes.map(([id, type, fields, rest], i) => ({
          id,
          type,
          at: [320 * i, 0],
          ...(fields && { fields }),
          ...rest,
        })),
        wires: wires.map((wire) => wire.split(" ")),
      },
    ],
    ...more,
  };
}

export function open(document) {
  showGraph(0);
  replaceDocument(structuredClone(document));
  useNotices.setState([], true);
}

export const now = () => useDocument.getState().document;
export const wiresNow = () => now().graphs[0].wires.map((wire: string[]) => wire.slice(0, 2).join(" "));
export const nodeNow = (id: string) => now().graphs[0].nodes.find((node) => node.id === id);
export const lastNotice = () => useNotices.getState().at(-1)?.text;
export const scopeOf = (document, index = 0) => ({
  document,
  graph: document.graphs[index],
  library: standardLibrary,
});

export function end(name: string, side: "input" | "output") {
  const [id, port] = name.split(".");
  const card = currentDiagram().cards.get(id)!;
  return { card, port: findPort(card, side, port, "signal")! };
}

export function entries() {
  return catalogue(contextOf(currentDiagram()));
}

export const entry = (title: string) => entries().find((candidate) => candidate.title === title)!;
