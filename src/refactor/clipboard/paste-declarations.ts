/** Brings what pasted nodes need into a file, and keeps what the file already has. */
import { type DataType, DataTypes } from "../../document/data-types.ts";
import { newUid } from "../../document/identity.ts";
import { graphsOf, levelOf, type Listed, listedIn } from "../../document/name-ids.ts";
import { sideOf } from "../../document/name-index.ts";
import type {
  ActionDocument,
  CallableDocument,
  CuewireDocument,
  EventDocument,
  GraphDocument,
  NodeDocument,
  QueryDocument,
  VariableDocument,
  ZoneDocument,
} from "../../document/schema.ts";
import { shapeText } from "../../document/zone-shape.ts";
import { NONE, type Side } from "../../runtime/engine/program.ts";
import { own } from "../../runtime/values/types.ts";
import { declarationsOf, FreshNames, type GraphScope } from "../edits/scope.ts";
import { meaningOf } from "./copy.ts";

export interface Pasted {
  readonly nodes: string[];
  readonly comments: string[];
  /** What was added besides, such as "variable hp". */
  readonly declared: string[];
  /** A sentence for each thing that was left out or means something else here. The file's own declarations are kept. */
  readonly clashes: string[];
}

function moveToSide(item: { side?: Side }, side: Side): void {
  if (side === "client") item.side = side;
  else delete item.side;
}

type Declaration = (VariableDocument | CallableDocument) & { side?: Side };

/** All that a declaration means, in words, with its signature first. Two that agree in these are the same. */
function traitsOf(list: keyof typeof LISTS, declaration: Declaration, data: DataTypes): string[] {
  if (list === "variables") {
    const { type, per, value, const: isConstant } = declaration as VariableDocument;
    return [
      `is ${type}${per ? " per entity" : ""}`,
      `starts as ${JSON.stringify(value ?? data.zeroOf(type))}`,
      isConstant ? "is a constant" : "can be set",
    ];
  }
  const {
    open,
    bits,
    args = {},
    returns,
  } = declaration as Partial<EventDocument & QueryDocument & { bits: Record<string, string> }>;
  const parameters = Object.entries(args).map(([name, type]) => `${name}: ${type}`);
  const layout = Object.keys(args).map((name) => `${name}: ${own(bits, name) ?? args[name]}`);
  return [
    `is (${parameters.sort().join(", ")})${list === "queries" ? ` giving ${returns}` : ""}`,
    list === "actions" ? endingText(declaration as ActionDocument) : "",
    open ? "is open to players" : "is closed to players",
    bits ? `travels as bits (${layout.join(", ")})` : "has no bit layout",
  ];
}

function endingText({ waits, exits = [], returns = {} }: ActionDocument): string {
  const results = Object.entries(returns).map(([name, type]) => `${name}: ${type}`);
  return waits
    ? `ends by ${exits.toSorted().join(" or ") || "done"}, giving (${results.sort().join(", ")})`
    : "does not wait";
}

/** A sentence about the first trait that differs, if one does. */
function clashOf(kind: string, name: string, here: string[], there: string[]): string[] {
  const at = here.findIndex((trait, index) => trait !== there[index]);
  if (at < 0) return [];
  const theirs = there[at]!.replace(/^is /, "");
  return [`The ${kind} "${name}" ${here[at]} here, but ${theirs} in what was pasted. It stays as it is here.`];
}

/** The file's own may have more values and columns than what was pasted, and other cells. */
function dataClash(here: DataType, there: DataType): string[] {
  const lacking = [
    ...(here.kind === there.kind ? [] : [`is not ${there.table ? "a table" : "an enum"}`]),
    ...[...there.columns].flatMap(([name, { type }]) =>
      here.columns.get(name)?.type === type ? [] : `has no column "${name}" of ${type}`,
    ),
    ...there.names.flatMap((name) => (here.indices.has(name) ? [] : `has no ${here.noun} "${name}"`)),
  ];
  return lacking
    .slice(0, 1)
    .map((lack) => `The ${here.kind} "${here.name}" ${lack} here, unlike what was pasted. It stays as it is here.`);
}

const LISTS = {
  variables: "variable",
  events: "event",
  actions: "action",
  queries: "query",
  messages: "message",
} as const;

/** As the per-entity variables that they are to the rest of the file. */
function behavioursVariables(document: CuewireDocument): VariableDocument[] {
  return (listedIn(document, "variable") as Listed<VariableDocument>[]).flatMap(({ item, graph }) =>
    graph && !graph.subgraph ? { ...item, per: "entity" as const, side: graph.side } : [],
  );
}

/**
 * The variables of the behaviour or subgraph that the nodes came from go to the one that they are pasted into. For a plain
 * graph they join the fragment's own, and so the file's.
 */
export function addGraphVariables(scope: GraphScope, fragment: CuewireDocument, { declared, clashes }: Pasted): void {
  const { graph, document } = scope;
  const source = fragment.graphs[0]!;
  const { variables, data } = declarationsOf(scope);
  const ofBehaviours = new Set(behavioursVariables(document).map(({ name }) => name));
  for (const item of source.variables ?? []) {
    const { name, type } = item;
    const rival = variables.get(name)?.declaration;
    const isOwn = graph.variables?.some((each) => each.name === name);
    const isShared = !graph.subgraph && graph.for !== undefined && ofBehaviours.has(name) && rival?.type === type;
    if (!graph.subgraph && graph.for === undefined)
      (fragment.variables ??= []).push({
        ...item,
        side: source.side,
        ...(source.for !== undefined && { per: "entity" }),
      });
    else if (!rival || (isShared && !isOwn)) {
      (graph.variables ??= []).push({ ...item, uid: rival ? rival.uid : newUid() });
      declared.push(`variable ${name}`);
    } else if (isOwn)
      clashes.push(...clashOf("variable", name, traitsOf("variables", rival, data), traitsOf("variables", item, data)));
    else if (rival.type !== type || variables.get(name)!.slot === NONE || source.for === undefined)
      clashes.push(
        `The variable "${name}" here is the whole file's, and not this graph's own. It stays as it is here.`,
      );
  }
}

/** In a level, a variable that is missing becomes the level's own. What a level file or a spreadsheet gives is left to it. */
export function addDeclarations(
  { document, graph }: GraphScope,
  fragment: CuewireDocument,
  toSide: (item: Declaration) => Side,
  { declared, clashes }: Pasted,
): void {
  const [here, there] = [new DataTypes(document), new DataTypes(fragment)];
  for (const type of there.all) {
    const { kind, name, declaration } = type;
    const rival = here.get(name);
    if (rival) clashes.push(...(rival.table?.from === undefined ? dataClash(rival, type) : []));
    else {
      ((document[`${kind}s`] ??= []) as object[]).push({ ...declaration, uid: newUid() });
      declared.push(`${kind} ${name}`);
    }
  }
  const level = levelOf(document, graph);
  const ofLevels = (document.levels ?? []).flatMap((each) =>
    (each.variables ?? []).filter(({ per }) => per || !level || each === level),
  );
  for (const list of Object.keys(LISTS) as (keyof typeof LISTS)[]) {
    const keyOf = (item: Declaration): string => `${sideOf(item)} ${item.name}`;
    const present = new Map<string, Declaration>(document[list]?.map((item) => [keyOf(item), item]));
    for (const item of list === "variables" ? [...ofLevels, ...behavioursVariables(document)] : [])
      present.set(keyOf(item), item);
    for (const item of (fragment[list] ?? []) as Declaration[]) {
      if (list !== "messages") moveToSide(item, toSide(item));
      const key = keyOf(item);
      const rival = present.get(key);
      if (!rival) {
        const isLevels = level && list === "variables" && !(item as VariableDocument).per && sideOf(item) === "server";
        ((isLevels ? (level.variables ??= []) : (document[list] ??= [])) as Declaration[]).push({
          ...item,
          uid: newUid(),
        });
        present.set(key, item);
        declared.push(`${LISTS[list]} ${item.name}`);
      } else clashes.push(...clashOf(LISTS[list], item.name, traitsOf(list, rival, here), traitsOf(list, item, there)));
    }
  }
  if (document.scene?.from !== undefined) return;
  const zones = new Map(listedIn(document, "zone").map(({ item }) => [item.name, item as ZoneDocument]));
  for (const zone of fragment.scene?.zones ?? []) {
    const rival = zones.get(zone.name);
    if (rival) {
      clashes.push(...clashOf("zone", zone.name, [`is ${shapeText(rival)}`], [`is ${shapeText(zone)}`]));
      continue;
    }
    ((document.scene ??= {}).zones ??= []).push({ ...zone, uid: newUid() });
    declared.push(`zone ${zone.name}`);
  }
  const props = new Set(listedIn(document, "prop").map(({ item }) => item.id));
  for (const prop of fragment.scene?.props ?? []) {
    if (props.has(prop.id)) continue;
    ((document.scene ??= {}).props ??= []).push({ ...prop, uid: newUid() });
    declared.push(`prop ${prop.id}`);
  }
}

/** A subgraph that the file already has is shared. One that differs from the file's of that name gets another name. */
export function addSubgraphs(
  { document, graph: target, library }: GraphScope,
  fragment: CuewireDocument,
  toSide: (item: GraphDocument) => Side,
  { declared }: Pasted,
): void {
  const incoming = fragment.graphs.slice(1).filter(({ subgraph }) => subgraph);
  if (incoming.length === 0) return;
  const usesIn = ({ nodes = [] }: GraphDocument): NodeDocument[] =>
    nodes.filter(({ type, fields }) => library.get(type)?.role === "subgraph" && typeof fields?.graph === "string");
  const content = (graph: GraphDocument): string =>
    JSON.stringify([
      sideOf(graph),
      graph.subgraph,
      graph.variables?.map(({ name, type, value }) => [name, type, value]),
      graph.nodes?.map(meaningOf),
      graph.wires?.map(([from, to]) => [from, to]),
    ]);
  const level = levelOf(document, target);
  const present = new Map([...document.graphs, ...(level?.graphs ?? [])].map((graph) => [graph.name, graph]));
  // The game cannot use a level's subgraph, nor have one of the same name.
  const ofLevels = level
    ? []
    : graphsOf(document)
        .slice(document.graphs.length)
        .map(({ name }) => name);
  for (const graph of incoming) moveToSide(graph, toSide(graph));

  const differing = new Set(
    incoming
      .filter((graph) =>
        present.has(graph.name) ? content(present.get(graph.name)!) !== content(graph) : ofLevels.includes(graph.name),
      )
      .map(({ name }) => name),
  );
  // One that uses a subgraph that differs, differs too.
  for (const name of differing)
    for (const graph of incoming)
      if (present.has(graph.name) && usesIn(graph).some(({ fields }) => fields!.graph === name))
        differing.add(graph.name);

  const names = new FreshNames([...present.keys(), ...ofLevels, ...incoming.map(({ name }) => name)]);
  const renames = new Map(Array.from(differing, (name) => [name, names.take(name)]));
  for (const { fields } of fragment.graphs.flatMap(usesIn))
    fields!.graph = renames.get(fields!.graph as string) ?? fields!.graph!;
  for (const action of fragment.actions ?? []) action.standIn &&= renames.get(action.standIn) ?? action.standIn;
  for (const graph of incoming) {
    graph.name = renames.get(graph.name) ?? graph.name;
    if (present.has(graph.name)) continue;
    const isStandIn = fragment.actions?.some(({ standIn }) => standIn === graph.name);
    (isStandIn ? document : (level ?? document)).graphs!.push({ ...graph, uid: newUid() });
    declared.push(`subgraph ${graph.name}`);
  }
}
