import { BUILT_IN_EVENTS, BUILT_IN_VARIABLES, type Declarations } from "../../document/declarations.ts";
import { FieldError, type Place } from "../../document/diagnostics.ts";
import { holdersIn, scenesIn } from "../../document/from.ts";
import { type Listed, pathText, valueAt } from "../../document/name-ids.ts";
import { isPerEntity, NAMED_KINDS, type NamedKind, nameOf, sideOf } from "../../document/name-index.ts";
import { identifierProblem, valueNameProblem } from "../../document/names.ts";
import type { CuewireDocument, GraphDocument, VariableDocument } from "../../document/schema.ts";
import { statedSpace } from "../../document/space.ts";
import { holdsEntities } from "../../runtime/values/types.ts";
import { typeName } from "../expression/convert.ts";
import { checkAction } from "./check-action.ts";
import { checkData } from "./check-data.ts";
import { checkScene } from "./check-scene.ts";
import { refuseRepeatedUids } from "./identities.ts";
import type { Reporter } from "./reporter.ts";

/** Checks everything in a document that is outside its graphs' nodes and wires. */
export function checkDeclarations(document: CuewireDocument, server: Declarations, reporter: Reporter): void {
  const { index } = server;
  const builtIn = (items: readonly { name: string }[], name: string): string | undefined =>
    items.some((item) => item.name === name) ? "is built in" : undefined;
  const noSlash = (name: string): string | undefined => (name.includes("/") ? 'cannot hold "/"' : undefined);
  const rules: Partial<Record<NamedKind, (name: string) => string | undefined>> = {
    variable: (name) => builtIn(BUILT_IN_VARIABLES, name) ?? valueNameProblem(name),
    event: (name) => builtIn(BUILT_IN_EVENTS, name),
    query: identifierProblem,
    graph: noSlash,
    level: noSlash,
  };
  for (const kind of NAMED_KINDS) checkNames(server, kind, rules[kind], reporter);
  refuseRepeatedUids(Object.values(document.tagUids ?? {}), "tags", () => ({ path: "tagUids" }), reporter);
  const scenarios = new Set<string>();
  for (const [i, { name }] of (document.scenarios ?? []).entries()) {
    const problem = name.trim() === "" ? "is empty" : scenarios.has(name) && "is used twice";
    if (problem) reporter.badName({ path: `scenarios[${i}].name` }, name, `The name "${name}" ${problem}.`);
    scenarios.add(name);
  }

  for (const { path, value } of holdersIn(document))
    reporter.error(
      { path: pathText([...path, "from"]) },
      "unread-from",
      `"${value.from}" has not been read, and compiling reads no files.`,
      'Compile what "cuewire bundle" writes, or use "cuewire build" or the Vite plug-in.',
    );
  for (const listed of index.listed("variable") as Listed<VariableDocument>[]) {
    const { name, type, value } = listed.item;
    if (isPerEntity(listed) && name === "id")
      reporter.badName(placeAt(document, listed, "name"), name, 'Every entity already has an "id".');
    if (value === undefined || server.data.read(type, value) !== undefined) continue;
    const error = holdsEntities(type)
      ? new FieldError("bad-value", `The value of "${name}" cannot name an entity, for none exists yet.`)
      : server.data.valueError(type, value, `The value of "${name}"`);
    reporter.caught(placeAt(document, listed, "value"), error, { path: [...listed.path, "value"] });
  }
  for (const listed of index.listed("graph") as Listed<GraphDocument>[]) checkGraph(document, listed, reporter);
  for (const [i, action] of (document.actions ?? []).entries())
    checkAction(action, `actions[${i}]`, sideOf(action) === "server" ? server : server.other, reporter);
  for (const key of ["events", "actions", "queries"] as const) {
    for (const [i, { name, args = {} }] of (document[key] ?? []).entries()) {
      for (const arg of Object.keys(args)) {
        const problem =
          key === "events"
            ? arg === "self"
              ? "is the entity that handles the event"
              : valueNameProblem(arg)
            : identifierProblem(arg);
        if (problem)
          reporter.badName({ path: `${key}[${i}].args` }, arg, `The argument "${arg}" of "${name}" ${problem}.`);
      }
    }
  }
  for (const [i, event] of (document.events ?? []).entries()) {
    if (event.open && sideOf(event) === "client")
      reporter.warn({ path: `events[${i}].open` }, "wrong-side", "Only a server event can be open to players.");
  }
  checkSpaces(document, reporter);
  checkData(server, reporter);
  checkScene(document.scene, "scene", server, reporter);
  for (const [i, level] of (document.levels ?? []).entries())
    checkScene(level.scene, `levels[${i}].scene`, server.inLevel(level), reporter);
}

/** A key of something that is declared, as a path through the file's real lists. */
function placeAt(document: CuewireDocument, { path, level }: Listed<unknown>, key: string): Place {
  const graph = path[0] === "graphs" && level && (valueAt(document, path.slice(0, 2)) as GraphDocument);
  const real = graph
    ? ["levels", document.levels!.indexOf(level), "graphs", level.graphs!.indexOf(graph), ...path.slice(2)]
    : path;
  return { path: pathText([...real, key]) };
}

/** Behaviours can share a variable whose types agree. Nothing in a level or a subgraph can hide what the game has. */
function checkNames(
  server: Declarations,
  kind: NamedKind,
  problemOf: ((name: string) => string | undefined) | undefined,
  reporter: Reporter,
): void {
  const { document, index } = server;
  for (const group of index.namespaces(kind)) {
    const firsts = new Map<string, Listed>();
    for (const listed of group as Listed[]) {
      const { item, level, graph } = listed;
      const name = nameOf(kind, item);
      const first = firsts.get(name);
      const isShared =
        first &&
        kind === "variable" &&
        isPerEntity(first) &&
        isPerEntity(listed) &&
        (graph ?? level) !== (first.graph ?? first.level);
      const side = sideOf(graph ?? item) === "server" ? server : server.other;
      const outer = graph?.subgraph ? side.inLevel(level) : level && side;
      const hidden =
        kind === "prop"
          ? index.withName(kind, name).some((i) => !index.listed(kind)[i]!.level)
          : outer?.find(kind === "graph" ? "subgraph" : kind, name);
      const hides = outer && hidden && !(kind === "variable" && isPerEntity(listed));
      const [type, firstType] = [item, first?.item].map((each) => (each as VariableDocument | undefined)?.type);
      const problem =
        name.trim() === ""
          ? "is empty"
          : isShared
            ? type !== firstType &&
              `is ${typeName(type!)} here, but ${typeName(firstType!)} in "${(first.graph ?? first.level)?.name ?? "the game"}"`
            : first
              ? "is used twice"
              : hides
                ? "is used by the whole game already"
                : problemOf?.(name);
      const key = kind === "prop" ? "id" : "name";
      if (problem && !["message", "enum", "table"].includes(kind))
        reporter.badName(placeAt(document, listed, key), name, `The ${key} "${name}" ${problem}.`);
      if (!first) firsts.set(name, listed);
    }
    const named = [...firsts.values()];
    const placeOfUid = (i: number): Place => placeAt(document, named[i]!, "uid");
    refuseRepeatedUids(
      named.map(({ item }) => item.uid),
      kind === "query" ? "queries" : `${kind}s`,
      placeOfUid,
      reporter,
    );
  }
}

function checkGraph(document: CuewireDocument, listed: Listed<GraphDocument>, reporter: Reporter): void {
  const { item: graph, level } = listed;
  const refuse = (key: string, message: string, fix: string): void =>
    reporter.error(placeAt(document, listed, key), "bad-graph", message, fix);
  if (graph.for === "")
    refuse("for", `The behaviour "${graph.name}" has no tag.`, "Give it the tag of the entities that it runs on.");
  if (graph.for !== undefined && graph.subgraph)
    refuse("for", `"${graph.name}" cannot be both a behaviour and a subgraph.`, "Use the subgraph from a behaviour.");
  if (graph.for === undefined && !graph.subgraph && graph.variables?.length)
    refuse(
      "variables",
      `Only a behaviour or a subgraph has variables of its own, and "${graph.name}" is neither.`,
      "Declare them for the game or the level.",
    );
  if (level && sideOf(graph) === "client")
    refuse("side", "A level's graphs run on the server.", "Put client graphs among the game's own.");
}

function checkSpaces(document: CuewireDocument, reporter: Reporter): void {
  const first = statedSpace(document);
  for (const { path, value } of scenesIn(document))
    if (value.space !== undefined && value.space !== first)
      reporter.error(
        { path: pathText([...path, "space"]) },
        "mixed-spaces",
        `This scene's space is ${value.space}, and an earlier one's is ${first}. A game has one space.`,
      );
}
