import type { NodeKind, NodeLibrary, NodeType, NodeView } from "../../definition/node.ts";
import { type Shape, shapeOf } from "../../definition/shape.ts";
import { DocumentNodeView } from "../../definition/view.ts";
import { Declarations } from "../../document/declarations.ts";
import { listedIn } from "../../document/name-ids.ts";
import { sideOf } from "../../document/name-index.ts";
import type { CuewireDocument, GraphDocument } from "../../document/schema.ts";
import { indexWires } from "../../document/wires.ts";

export interface OutlineLine {
  readonly graph: number;
  /** Undefined for the graph's own heading. */
  readonly node?: string;
  readonly kind?: NodeKind;
  readonly depth: number;
  /** "when", "if", "then", "and", "else", or the name of the output that the lines below it follow. */
  readonly word: string;
  readonly text: string;
}

interface Step {
  readonly id: string;
  readonly type: NodeType;
  readonly view: NodeView;
  readonly shape: Shape;
  readonly muted: boolean;
  /** By output, in the order that the wires fire. */
  readonly next: Map<string, [Step, input: string][]>;
}

/** Every trigger in the file as "when … if … then …", a line for each step. */
export function outlineOf(document: CuewireDocument, library: NodeLibrary): OutlineLine[] {
  const declarations = { server: new Declarations(document, "server"), client: new Declarations(document, "client") };
  return listedIn(document, "graph").flatMap(({ item: graph, level }, index) => [
    {
      graph: index,
      depth: 0,
      word: "",
      text: [level && `${level.name} › `, graph.name, graph.for !== undefined && `, for each ${graph.for}`]
        .filter(Boolean)
        .join(""),
    },
    ...linesOf(stepsOf(graph, library, declarations[sideOf(graph)].inGraph(graph)), index),
  ]);
}

function stepsOf(graph: GraphDocument, library: NodeLibrary, declarations: Declarations): Step[] {
  const steps = new Map<string, Step>();
  const { wires, feeding } = indexWires(graph.wires);
  for (const node of graph.nodes ?? []) {
    const type = library.get(node.type);
    if (!type) continue;
    const view = new DocumentNodeView(node, type, declarations, feeding.get(node.id));
    steps.set(node.id, {
      id: node.id,
      type,
      view,
      shape: shapeOf(type, view),
      muted: node.muted === true,
      next: new Map(),
    });
  }
  for (const { fromId, output, toId, input } of wires) {
    const [from, to] = [steps.get(fromId), steps.get(toId)];
    if (from?.shape.outputs.has(output) && to?.shape.inputs.has(input))
      from.next
        .set(output, from.next.get(output) ?? [])
        .get(output)!
        .push([to, input]);
  }
  return [...steps.values()];
}

/** A source whose summary starts like this needs no "when". */
const OWN_OPENING = /^(every|after|at)(?= )/;

interface Visit {
  readonly step: Step;
  /** Undefined at the start of a trigger. */
  readonly input?: string;
  readonly depth: number;
  /** Which of several wires from one output leads here. What follows each is indented, as it holds up no other. */
  readonly fork?: number;
}

function linesOf(steps: readonly Step[], graph: number): OutlineLine[] {
  const lines: OutlineLine[] = [];
  const told = new Set<Step>();
  const line = ({ step, depth }: Visit, word: string, text: string): OutlineLine => ({
    graph,
    node: step.id,
    kind: step.type.kind,
    depth,
    word,
    text,
  });

  /** The node's own line, then for each output a heading where one is needed, and the nodes that it leads to. */
  const expand = (visit: Visit): (OutlineLine | Visit)[] => {
    const { step, input, depth, fork } = visit;
    const then = fork ? "and" : "then";
    const { id, shape, next } = step;
    const isSideDoor = input !== undefined && input !== "in" && shape.inputs.has("in");
    if (isSideDoor || told.has(step))
      return input === undefined ? [] : [line(visit, then, `${input === "in" ? "go to" : input} ${id}`)];
    told.add(step);
    const word =
      input === undefined
        ? (OWN_OPENING.exec(step.type.summary(step.view))?.[0] ?? "when")
        : shape.outputs.has("true")
          ? "if"
          : then;
    const chainDepth = word === "then" && fork === undefined ? depth : depth + 1;
    const following = [...shape.outputs].flatMap(([output, { label = output }]) => {
      const targets = next.get(output) ?? [];
      const isHeaded = targets.length > 0 && output !== "out" && output !== "true";
      const heading = { step, depth: word === "if" ? depth : chainDepth };
      const inner = isHeaded ? heading.depth + 1 : chainDepth;
      const visits = targets.map(([target, port], i): Visit => ({
        step: target,
        input: port,
        depth: inner,
        fork: targets.length > 1 ? i : undefined,
      }));
      return isHeaded ? [line(heading, output === "false" ? "else" : label, ""), ...visits] : visits;
    });
    return [line(visit, word, summaryOf(step, word)), ...following];
  };

  const sources = steps.filter(({ shape }) => shape.inputs.size === 0 && shape.outputs.size > 0);
  const selfStarting = steps.filter(({ shape }) => [...shape.outputs.values()].some(({ spontaneous }) => spontaneous));
  // A stack rather than recursion, for a chain can be 10,000 nodes long.
  const pending: (OutlineLine | Visit)[] = [...sources, ...selfStarting].map((step) => ({ step, depth: 0 })).reverse();
  for (let item = pending.pop(); item; item = pending.pop()) {
    if ("word" in item) lines.push(item);
    else for (const part of expand(item).reverse()) pending.push(part);
  }
  return lines;
}

function summaryOf({ type, view, muted }: Step, word: string): string {
  const summary = type.summary(view);
  return (
    (word === "then" || word === "and" ? summary : summary.replace(/^(on|when|if|every|after|at) /, "")) +
    (muted ? " (muted)" : "")
  );
}
