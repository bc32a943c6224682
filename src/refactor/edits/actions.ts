/** Edits to an action that reach into the graphs. Each changes a draft. */
import { newUid } from "../../document/identity.ts";
import { graphsOf } from "../../document/name-ids.ts";
import { sideOf } from "../../document/name-index.ts";
import { identifierProblem, splitPort } from "../../document/names.ts";
import type {
  ActionDocument,
  CuewireDocument,
  NodeDocument,
  RowDocument,
  WireDocument,
} from "../../document/schema.ts";
import { setField } from "./fields.ts";
import { FreshNames, type GraphScope } from "./scope.ts";

const WAIT_FIELDS = ["timeout", "again", "per", "priority"];
const COLUMN = 320;
const LANE = 180;

/** The wires that leave its Do Action nodes go from `out` to the first exit, or back. */
export function setWaits(
  { document, library }: Omit<GraphScope, "graph">,
  action: ActionDocument,
  waits: boolean,
): void {
  const first = action.exits?.[0] ?? "done";
  const [from, to] = waits ? ["out", first] : [first, "out"];
  for (const graph of graphsOf(document).filter((each) => sideOf(each) === sideOf(action))) {
    const callers = new Set(
      graph.nodes?.flatMap(({ id, type, fields }) => (type === "do" && fields?.action === action.name ? id : [])),
    );
    for (const wire of callers.size > 0 ? (graph.wires ?? []) : []) {
      const [id, port] = splitPort(wire[0]);
      if (callers.has(id) && port === from) wire[0] = `${id}.${to}`;
    }
    for (const id of waits ? [] : callers)
      for (const field of WAIT_FIELDS) setField({ document, graph, library }, id, field, undefined);
  }
  if (waits) Object.assign(action, { waits, exits: action.exits?.length ? action.exits : [first] });
  else for (const key of ["waits", "exits", "returns", "exitUids", "returnUids"]) delete action[key];
}

/** Gives an action a stand-in that takes its arguments, and after a second ends by one of its exits at random. */
export function makeStandIn(document: CuewireDocument, action: ActionDocument): void {
  const { waits, args = {}, returns = {} } = action;
  const exits = (action.exits ?? []).filter((exit) => !identifierProblem(exit));
  const ends = exits.length > 0 ? exits : ["done"];
  const names = new FreshNames([...ends, ...Object.keys(args)]);
  const rowsOf = (types: object): RowDocument[] =>
    Object.entries(types).map(([id, type]) => ({ id, uid: newUid(), type: type as string }));
  const nodes: NodeDocument[] = [];
  const add = (id: string, type: string, column: number, rows: RowDocument[] = [], lane = 0): string => {
    nodes.push({ id, type, at: [column * COLUMN, lane * LANE], ...(rows.length > 0 && { rows }), uid: newUid() });
    return id;
  };
  const chain = [add(names.take("called"), "input", 0, rowsOf(args))];
  if (waits) chain.push(add(names.take("working"), "delay", 1));
  const choices = ends.map((exit) => ({ id: `to_${exit}`, uid: newUid() }));
  if (ends.length > 1) {
    chain.push(add(names.take("choice"), "pick", 2, choices));
    nodes.at(-1)!.fields = { order: "random" };
  }
  const wires = chain.slice(1).map((id, i): WireDocument => [`${chain[i]}.out`, `${id}.in`]);
  for (const [i, exit] of ends.entries()) {
    add(exit, "output", chain.length, rowsOf(returns), i);
    wires.push([`${chain.at(-1)}.${ends.length > 1 ? choices[i]!.id : "out"}`, `${exit}.in`]);
  }
  action.standIn = new FreshNames(graphsOf(document).map(({ name }) => name)).take(`${action.name}StandIn`);
  const side = action.side === "client" && { side: action.side };
  document.graphs.push({ name: action.standIn, uid: newUid(), ...side, subgraph: true, nodes, wires });
}
