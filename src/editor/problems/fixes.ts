import type { NodeLibrary } from "../../definition/node.ts";
import { sideOf } from "../../document/declarations.ts";
import type { Diagnostic } from "../../document/diagnostics.ts";
import { camelCase, splitPort, valueNameProblem } from "../../document/names.ts";
import { type CuewireDocument, type GraphDocument, isExpression, type NodeDocument } from "../../document/schema.ts";
import { setField } from "../../refactor/edits/fields.ts";
import { addNode, type NewNode } from "../../refactor/edits/nodes.ts";
import { setRowField } from "../../refactor/edits/rows.ts";
import { declarationsOf, findNode, FreshNames, type GraphScope, portsOf } from "../../refactor/edits/scope.ts";
import { connect, type Point, removeWires } from "../../refactor/edits/wires.ts";
import { readReferences, zoneNamesIn } from "../../refactor/names/expression-names.ts";
import type { Side } from "../../runtime/engine/program.ts";
import { isValueType, own } from "../../runtime/values/types.ts";
import { declare, declareOpenEvent, isDeclarable } from "../editing/declare.ts";
import { entityNamed } from "../editing/literals.ts";

export interface Fix {
  readonly title: string;
  /** Changes a draft. Returns the node that is worth looking at next, if it added one. */
  apply(draft: CuewireDocument): { graph: number; node: string } | void;
}

/** A problem with what it is about. */
interface Case extends GraphScope {
  readonly problem: Diagnostic;
  readonly node: NodeDocument | undefined;
  /** The name that the message is about. */
  readonly name: string;
}

/** Room for a card. */
const COLUMN = 300;
const LINE = 200;
const WIRE_MISTAKES = ["dangling-wire", "repeated-wire", "wire-kind", "unknown-port", "two-data-wires", "literal-only"];

/** The one-click repairs for a problem, the likeliest first. `document` must be the version that was checked. */
export function fixesFor(problem: Diagnostic, document: CuewireDocument, library: NodeLibrary): Fix[] {
  const at = document.graphs.findIndex(({ name }) => name === problem.graph);
  const name = /"([^"]*)"[^"]*$/.exec(problem.message)?.[1] ?? "";
  const caseIn = (version: CuewireDocument): Case => {
    const graph = version.graphs[at] ?? { name: "" };
    return { document: version, graph, library, problem, name, node: findNode(graph, problem.node ?? "") };
  };
  const fixes: Fix[] = [];
  const offer: Offer = (title, change) => void fixes.push({ title, apply: (draft) => change(caseIn(draft)) });
  for (const offerSome of [offerSpelling, offerDeclaration, offerWiring]) offerSome(caseIn(document), offer);
  return fixes;
}

type Offer = (title: string, change: (draft: Case) => ReturnType<Fix["apply"]>) => void;

function offerSpelling({ problem, node, name, graph, document }: Case, offer: Offer): void {
  const isProp = problem.code === "unknown-name" && document.scene?.props?.some(({ id }) => id === name);
  const meant = isProp ? entityNamed(name) : /^Did you mean "(.*)"\?$/.exec(problem.fix ?? "")?.[1];
  if (meant === undefined) return;
  const { code, field, row, wire, range } = problem;
  const title = isProp ? `Use the prop "${name}"` : `Change to "${meant}"`;
  if (wire !== undefined) {
    const ends = graph.wires![wire]!;
    const part = code === "dangling-wire" ? 0 : 1;
    const end = (part === 0 ? splitPort(ends[0])[0] === name : problem.message.includes("starts at")) ? 0 : 1;
    return offer(
      title,
      (draft) => void (draft.graph.wires![wire]![end] = splitPort(ends[end]).with(part, meant).join(".")),
    );
  }
  if (!node) return;
  if (code === "unknown-node") return offer(title, (draft) => void (draft.node!.type = meant));
  const rowIndex = node.rows?.findIndex(({ id }) => id === row) ?? -1;
  if (code === "unknown-row") return offer(title, (draft) => void (draft.node!.rows![rowIndex]!.id = meant));
  if (field === undefined) return;
  const holder = row === undefined ? node.fields : node.rows?.[rowIndex];
  const value = own(holder, field);
  const write = (draft: Case, key: string, next: typeof value): void =>
    row === undefined ? setField(draft, node.id, key, next) : setRowField(draft, node.id, row, key, next);
  if (code === "unknown-field") {
    if (own(holder, meant) !== undefined) return;
    return offer(title, (draft) => {
      write(draft, meant, value);
      write(draft, field, undefined);
    });
  }
  if (!isExpression(value)) return offer(title, (draft) => write(draft, field, meant));
  const { expr } = value;
  const isZone = code === "unknown-zone";
  const word = (isZone ? zoneNamesIn(expr) : readReferences(expr)).findLast(
    (found) => found.name === name && found.end <= (range?.[1] ?? Infinity),
  );
  if (word)
    offer(title, (draft) =>
      write(draft, field, {
        expr: expr.slice(0, word.start) + (isZone ? JSON.stringify(meant) : meant) + expr.slice(word.end),
      }),
    );
}

function offerDeclaration(found: Case, offer: Offer): void {
  const { problem, graph, name, node, library } = found;
  if (problem.code === "closed-event" && name !== "")
    return offer("Open it to players", (draft) => declareOpenEvent(draft.document, name));
  const kind = problem.code === "unknown-name" ? "variable" : /^unknown-(.*)/.exec(problem.code)?.[1];
  if (
    !isDeclarable(kind) ||
    !problem.message.startsWith("There is no") ||
    (kind === "variable" && valueNameProblem(name))
  )
    return;
  // `who.name` wants one for each entity, and an expression that is only the name wants the field's type.
  const per = problem.code === "unknown-variable" && (problem.range || !node) ? "entity" : undefined;
  const given = own(node?.fields, problem.field ?? "");
  const definition = node && library.get(node.type);
  const wanted =
    definition &&
    isExpression(given) &&
    given.expr.replace("!", "").trim() === name &&
    portsOf(node, definition, declarationsOf(found)).fields.get(problem.field!)?.type;
  const type = isValueType(wanted) ? wanted : undefined;
  offer(`Create ${kind} "${name}"`, (draft) => declare(draft.document, kind, name, { side: sideOf(graph), per, type }));
}

function offerWiring({ problem, node, name, graph, document, library }: Case, offer: Offer): void {
  const { code, wire } = problem;
  if (wire !== undefined && WIRE_MISTAKES.includes(code))
    offer("Remove the wire", (draft) => removeWires(draft.graph, (_, index) => index === wire));
  if (code === "unhandled-event") {
    const isOpen = node && own(library.get(node.type)?.fields, problem.field!)?.refers === "openEvent";
    const side = sideOf(node ? (isOpen ? {} : graph) : document.events![Number(/\d+/.exec(problem.path!))]!);
    offer("Add a handler", (draft) =>
      addSource(draft, side, { type: "on", id: camelCase(`On ${name}`), fields: { event: name } }),
    );
  }
  if (code === "unhooked-event" && node)
    offer("Add a hook", (draft) =>
      addSource(draft, "client", { type: "hookEvent", fields: { event: own(node.fields, "event") ?? name } }),
    );
  if (code === "never-started" && node) {
    const [input] = portsOf(node, library.get(node.type)!, declarationsOf({ document, graph, library })).inputs.keys();
    offer("Run it at the start", (draft) => {
      const start = addNode(draft.graph, { type: "start" }, freePlaceNear(draft, -COLUMN));
      connect(draft.graph, `${start}.out`, `${node.id}.${input}`, "signal");
    });
  }
  if (code === "never-stopped" && node) {
    offer("Stop it after 5 s", (draft) => {
      const delay = addNode(draft.graph, { type: "delay", fields: { seconds: 5 } }, freePlaceNear(draft, COLUMN));
      connect(draft.graph, `${node.id}.out`, `${delay}.in`, "signal");
      connect(draft.graph, `${delay}.out`, `${node.id}.stop`, "signal");
    });
  }
}

function freePlaceNear({ graph: { nodes = [] }, node }: Case, across: number): Point | undefined {
  const at = node?.at;
  if (!at) return undefined;
  const x = at[0] + across;
  const inColumn = nodes
    .flatMap((other) => (other.at && Math.abs(other.at[0] - x) < COLUMN - 40 ? [other.at[1]] : []))
    .sort((a, b) => a - b);
  return [x, inColumn.reduce((y, taken) => (Math.abs(taken - y) < LINE ? taken + LINE : y), at[1])];
}

/** Adds it below everything else: in the problem's own graph if that is on this side, and in a new one if none is. */
function addSource({ document, graph: own }: Case, side: Side, source: NewNode): { graph: number; node: string } {
  const { graphs } = document;
  const suits = (graph: GraphDocument): boolean => sideOf(graph) === side && !graph.subgraph;
  if (!graphs.some(suits))
    declare(document, "graph", new FreshNames(graphs.map(({ name }) => name)).take(side), { side });
  const graph = graphs.includes(own) && suits(own) ? graphs.indexOf(own) : graphs.findIndex(suits);
  const bottom = (graphs[graph]!.nodes ?? []).reduce(
    (lowest, { at, size }) => Math.max(lowest, (at?.[1] ?? 0) + (size?.[1] ?? 0)),
    -LINE,
  );
  return { graph, node: addNode(graphs[graph]!, source, [0, bottom + LINE]) };
}
