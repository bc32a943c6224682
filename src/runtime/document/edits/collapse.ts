import { analyze } from "../../compiler/compile.ts";
import { sideOf } from "../../compiler/declarations.ts";
import type { Port, Scope } from "../../compiler/flow.ts";
import { type Diagnostic, isError } from "../../diagnostics.ts";
import type { ValueType } from "../../values/types.ts";
import { splitPort } from "../names.ts";
import type { GraphDocument, NodeDocument, RowDocument, WireDocument } from "../schema.ts";
import { checkCollapsible, placeInFile, refuseCollapse } from "./collapse-check.ts";
import { type Crossing, Crossings, type Read, readsOf, readText } from "./collapse-values.ts";
import { expressionsOf, portReads, rewrite } from "./expressions.ts";
import { setState } from "./nodes.ts";
import { copyOf, FreshNames, type GraphScope } from "./scope.ts";
import type { Point } from "./wires.ts";

export interface Collapsed {
  /** The node that uses the new subgraph. */
  readonly id: string;
  /** What the graph's nodes and wires become. */
  readonly outer: Pick<GraphDocument, "nodes" | "wires">;
  readonly inner: GraphDocument;
}

/** A new Input or Output node, and the ports whose signals pass through it. */
interface Door {
  readonly id: string;
  readonly from: Port[];
}

const PITCH: Point = [320, 160];

/**
 * Works out how to replace some nodes by a subgraph that does the same. It changes nothing, so give it the document
 * itself, not a draft. Throws EditRefused if the behaviour would differ.
 */
export function collapse(
  { document, graph, library }: GraphScope,
  selected: ReadonlySet<string>,
  placeOf: (id: string) => Point,
): Collapsed {
  const analysis = analyze(document, library);
  const side = analysis[sideOf(graph)];
  const scope =
    side.scopes.find((candidate) => candidate.graph === graph) ?? refuseCollapse("Fix the file's problems first.");
  const state = checkCollapsible(scope, selected);
  const reads = new Map(graph.nodes!.map((node) => [node.id, readsOf(scope, node)]));
  const { inside, outside } = divide(scope, reads, selected);
  if (inside.size === 0) refuseCollapse("A formula goes along with the node that reads it, so select that too.");
  const names = new FreshNames([
    ...reads.keys(),
    ...document.graphs.map(({ name }) => name),
    ...scope.suppliers.keys(),
    "graph",
  ]);
  const id = names.take("part");

  const innerWires: WireDocument[] = [];
  const outerWires: WireDocument[] = [];
  const entries = new Map<string, Door>();
  const exits: Door[] = [];
  /** For each output, the exit that its latest wire left by. A wire that stays inside ends the run, to keep the order. */
  const openExits = new Map<string, Door>();
  const dataWires: WireDocument[] = [];
  for (const wire of copyOf(graph.wires ?? [])) {
    const [from, to] = wire;
    const [[source, output], [target, input]] = [splitPort(from), splitPort(to)];
    const port = scope.nodes.get(target)?.inputs.has(input) ? scope.nodes.get(source)?.outputs.get(output) : undefined;
    if (!port) dataWires.push(wire);
    else if (inside.has(source) === inside.has(target)) {
      (inside.has(source) ? innerWires : outerWires).push(wire);
      openExits.delete(from);
    } else if (inside.has(target)) {
      if (!entries.has(to)) {
        entries.set(to, { id: names.take(input === "in" ? "enter" : input), from: [] });
        innerWires.push([`${entries.get(to)!.id}.out`, to]);
      }
      entries.get(to)!.from.push(port);
      outerWires.push([from, `${id}.${entries.get(to)!.id}`]);
    } else {
      if (!openExits.has(from)) {
        openExits.set(from, {
          id: names.take(/^(true|false|else)$/.test(output) ? `on_${output}` : output),
          from: [port],
        });
        exits.push(openExits.get(from)!);
        innerWires.push([from, `${exits[exits.length - 1]!.id}.in`]);
      }
      outerWires.push([`${id}.${openExits.get(from)!.id}`, to]);
    }
  }

  const readsBy = (ids: ReadonlySet<string>): Read[] => [...ids].flatMap((reader) => reads.get(reader)!);
  const comesFrom = (ids: ReadonlySet<string>, { name, from }: Read): boolean =>
    from?.type.role !== "formula" &&
    (from ? [from] : scope.suppliers.get(name)!.map(({ node }) => node)).some((node) => ids.has(node.document.id));
  const crossings = new Crossings(side, scope);
  // A signal that leaves can come back, and must then still have the values that it was given inside.
  const carried = leadsBack(exits, entries.values()) ? readsBy(inside).filter(({ from }) => !from) : [];
  const outward = crossings.of([...readsBy(outside), ...carried].filter((read) => comesFrom(inside, read)));
  const inward = crossings.of([
    ...readsBy(inside).filter((read) => comesFrom(outside, read)),
    ...carried,
    ...outward.filter(({ from }) => !from),
  ]);
  const available = (door: Door, wanted: readonly Crossing[]): [Crossing, ValueType][] =>
    wanted.flatMap((crossing) => {
      const type = crossings.typeAt(door.from, crossing);
      return type ? [[crossing, type]] : [];
    });

  const places = [...inside].map(placeOf);
  const extreme = (axis: 0 | 1, pick: (a: number, b: number) => number): number =>
    places.map((at) => at[axis]).reduce((a, b) => pick(a, b));
  const [left, top, right] = [extreme(0, Math.min), extreme(1, Math.min), extreme(0, Math.max)];
  const given = new Map<string, RowDocument>();
  const doorNode = (door: Door, type: string, at: Point, rows: RowDocument[]): NodeDocument => ({
    id: door.id,
    type,
    at: [...at],
    ...(rows.length > 0 && { rows }),
  });
  const inputs = [...entries.values()].map((door, index) =>
    doorNode(
      door,
      "input",
      [left - PITCH[0], top + index * PITCH[1]],
      available(door, inward).map(([crossing, type]) => {
        given.set(crossing.row, { id: crossing.row, value: { expr: readText(crossing) } });
        return { id: crossing.row, type };
      }),
    ),
  );
  const outputs = exits.map((door, index) =>
    doorNode(
      door,
      "output",
      [right + PITCH[0], top + index * PITCH[1]],
      available(door, outward).map(([crossing, type]) => ({
        id: crossing.row,
        type,
        value: { expr: readText(crossing) },
      })),
    ),
  );

  /** Copies of the nodes on one side, which read what is on the other by the name that `spell` gives its row. */
  const rebuild = (ids: ReadonlySet<string>, wires: WireDocument[], spell: (row: string) => string): NodeDocument[] => {
    const respell = (giver: string, port: string): string | undefined => {
      const row = ids.has(giver) ? undefined : crossings.rowOf(`${giver}.${port}`);
      return row && spell(row);
    };
    const nodes = copyOf(graph.nodes!.filter((node) => ids.has(node.id)));
    for (const expression of nodes.flatMap(expressionsOf))
      rewrite(
        expression,
        portReads(expression).flatMap((read) => {
          const text = respell(read.node, read.port);
          return text === undefined ? [] : { ...read, text };
        }),
      );
    const byId = new Map(nodes.map((node) => [node.id, node]));
    for (const wire of dataWires) {
      const [target, input] = splitPort(wire[1]);
      const text = respell(...splitPort(wire[0]));
      if (!ids.has(target)) continue;
      if (text === undefined) wires.push(copyOf(wire));
      else if (text.includes(".")) wires.push([text, wire[1]]);
      else setExpression(byId.get(target)!, scope, input, text);
    }
    return nodes;
  };
  const innerNodes = rebuild(inside, innerWires, (row) => {
    const doors = inputs.filter(({ rows }) => rows?.some((other) => other.id === row));
    return doors.length === 1 ? `${doors[0]!.id}.${row}` : row;
  });
  for (const node of innerNodes) if (!inside.has(node.state ?? "")) setState(node, undefined);
  const outerNodes = rebuild(outside, outerWires, (row) => `${id}.${row}`);

  const use: NodeDocument = {
    id,
    type: "subgraph",
    at: [left, top],
    fields: { graph: id },
    ...(given.size > 0 && { rows: [...given.values()] }),
  };
  setState(use, state);
  const replaced = placeInFile(scope, inside);
  const before = graph.nodes!.slice(
    0,
    graph.nodes!.findIndex((node) => node.id === replaced),
  );
  outerNodes.splice(before.filter((node) => outside.has(node.id)).length, 0, use);
  const outer = { nodes: outerNodes, wires: outerWires };
  const inner = {
    name: id,
    ...(graph.side && { side: graph.side }),
    subgraph: true,
    nodes: [...inputs, ...innerNodes, ...outputs],
    wires: innerWires,
  };

  const graphs = [...document.graphs.map((other) => (other === graph ? { ...graph, ...outer } : other)), inner];
  refuseNewErrors(analysis.diagnostics, analyze({ ...document, graphs }, library).diagnostics);
  return { id, outer, inner };
}

/** A formula has no memory, so it goes wherever it is read: inside, outside or both. */
function divide(
  scope: Scope,
  reads: ReadonlyMap<string, Read[]>,
  selected: ReadonlySet<string>,
): Record<"inside" | "outside", Set<string>> {
  const isFormula = (id: string): boolean => scope.nodes.get(id)?.type.role === "formula";
  const withFormulas = (ids: string[]): Set<string> => {
    const all = new Set(ids);
    for (const id of all)
      for (const { from } of reads.get(id)!) if (from?.type.role === "formula") all.add(from.document.id);
    return all;
  };
  const inside = withFormulas([...selected].filter((id) => !isFormula(id)));
  return { inside, outside: withFormulas([...reads.keys()].filter((id) => !inside.has(id))) };
}

function leadsBack(exits: readonly Door[], entries: Iterable<Door>): boolean {
  const reached = new Set(exits.flatMap(({ from }) => from));
  for (const port of reached) for (const next of port.after) reached.add(next);
  return [...entries].some(({ from }) => from.some((port) => reached.has(port)));
}

function setExpression(node: NodeDocument, scope: Scope, input: string, expr: string): void {
  const { fields, rowFields } = scope.nodes.get(node.id)!.shape;
  const rowField = fields.has(input) && fields.get(input)!.mode !== "literal" ? undefined : rowFields.get(input)?.field;
  if (rowField === undefined) node.fields = { ...node.fields, [input]: { expr } };
  else if (node.rows?.some(({ id }) => id === input)) node.rows.find(({ id }) => id === input)![rowField] = { expr };
  else (node.rows ??= []).push({ id: input, [rowField]: { expr } });
}

function refuseNewErrors(before: readonly Diagnostic[], after: readonly Diagnostic[]): void {
  const key = ({ node, code }: Diagnostic): string => `${node} ${code}`;
  const known = new Set(before.filter(isError).map(key));
  const fresh = after.find((problem) => isError(problem) && !known.has(key(problem)));
  if (fresh) refuseCollapse(`"${fresh.node}" would have an error: ${fresh.message}`);
}
