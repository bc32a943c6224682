/** Records the names in a file's declarations, scene and scenarios. */
import { Declarations } from "../../document/declarations.ts";
import {
  BUILT_IN,
  DECLARATION_KINDS,
  type DeclarationKind,
  type Listed,
  nameIds,
  type Path,
  valueAt,
} from "../../document/name-ids.ts";
import { isPerEntity, nameOf, sideOf } from "../../document/name-index.ts";
import type { ActionDocument, Expectation, ScenarioInput } from "../../document/schema.ts";
import { holdsEntities, isList, own } from "../../runtime/values/types.ts";
import type { Meaning } from "../expression/environment.ts";
import type { Scope } from "./flow.ts";
import { recordAction } from "./record-action.ts";
import { recordData, recordValue } from "./record-data.ts";
import { meaningOf, ReferenceList } from "./references.ts";
import { nodeNamed, nodeTarget } from "./targets.ts";

export function recordOutsideGraphs(references: ReferenceList, server: Declarations, scopes: readonly Scope[]): void {
  const recorder = new Recorder(references, server, scopes);
  const { document } = server;
  const { index } = server;
  for (const kind of DECLARATION_KINDS)
    for (const [i, listed] of index.listed(kind).entries()) recorder.declaration(kind, i, listed as Listed);
  recordData(references, server);
  for (const [i, { item, path, level }] of index.listed("prop").entries()) {
    const within = new Recorder(references, server.inLevel(level), scopes);
    references.add({ path: [...path, "id"] }, nameOf("prop", item), meaningOf("entity", nameIds.prop(i)), true);
    within.names("tag", [...path, "tags"]);
    within.variables([...path, "values"]);
  }
  for (const start of [[], ...(document.levels ?? []).map((_, i) => ["levels", i])]) {
    const path = [...start, "scene", "kinds"];
    for (const i of ((valueAt(document, path) ?? []) as unknown[]).keys()) recorder.names("tag", [...path, i, "tag"]);
  }
  for (const { path } of index.listed("graph")) recorder.names("tag", [...path, "for"]);
  for (const { item, path } of index.listed("action") as Listed<ActionDocument>[]) {
    const side = sideOf(item) === "server" ? server : server.other;
    recorder.names("subgraph", [...path, "standIn"], [side]);
    recordAction(references, side, item, path);
  }
  for (const i of (document.keys ?? []).keys())
    for (const key of ["event", "release"]) recorder.names("event", ["keys", i, key], [server, server.other]);
  recorder.names("tag", ["supplied", "tags"]);
  recorder.names("entity", ["supplied", "ids"]);
  for (const [s, { inputs = [], expect = [] }] of (document.scenarios ?? []).entries()) {
    for (const [i, input] of inputs.entries()) recorder.input(input, ["scenarios", s, "inputs", i]);
    for (const [i, expectation] of expect.entries()) recorder.expectation(expectation, ["scenarios", s, "expect", i]);
  }
}

class Recorder {
  private readonly bothSides: readonly Declarations[];

  constructor(
    private readonly references: ReferenceList,
    private readonly server: Declarations,
    private readonly scopes: readonly Scope[],
  ) {
    this.bothSides = [server, server.other];
  }

  declaration(kind: DeclarationKind, index: number, listed: Listed): void {
    const { item: declaration, path, graph } = listed;
    const side = sideOf(graph ?? declaration) === "server" ? this.server : this.server.other;
    const twins = kind === "variable" && isPerEntity(listed) ? side.targetsOf(kind, declaration.name) : [];
    const meaning = meaningOf(
      kind,
      ...new Set([nameIds.declaration(kind, index), ...twins.filter((id) => id !== BUILT_IN)]),
    );
    this.references.add({ path: [...path, "name"] }, declaration.name, meaning, true);
    for (const key of ["args", "bits"])
      this.keys([...path, key], (name) => meaningOf("argument", this.server.argumentOf(declaration, name)), true);
  }

  /** The text at a path, or each text of the list there. */
  names(kind: string, path: Path, sides: readonly Declarations[] = [this.server]): void {
    const value = valueAt(this.server.document, path);
    if (isList(value)) for (const i of value.keys()) this.names(kind, [...path, i], sides);
    if (typeof value === "string")
      this.references.add(
        { path },
        value,
        meaningOf(kind, ...new Set(sides.flatMap((side) => side.targetsOf(kind, value)))),
      );
  }

  /** A record of values by variable. */
  variables(path: Path): void {
    const { server } = this;
    this.keys(path, (name) => {
      // A scenario can set the variables of whichever level is loaded.
      const levels = server.variables.has(name)
        ? []
        : (server.document.levels ?? []).map((level) => server.inLevel(level));
      const seeing = [server, ...levels].filter(({ variables }) => variables.has(name));
      const targets = seeing.flatMap((each) => each.targetsOf("variable", name));
      return { ...meaningOf("variable", ...targets), type: seeing[0]?.variables.get(name)!.type };
    });
  }

  input(input: ScenarioInput, path: Path): void {
    const { server, bothSides } = this;
    for (const key of ["emit", "raise", "press"] as const)
      if (input[key] !== undefined) this.call("event", path, key, "args", key === "press" ? bothSides : [server]);
    for (const key of input.finish === undefined ? ["set", "values"] : []) this.variables([...path, key]);
    for (const key of ["finish", "fail"]) this.names("action", [...path, key], bothSides);
    if (input.finish !== undefined) this.ending(input, path);
    this.names("level", [...path, "level"]);
    for (const key of ["who", "target", "of", "add", "remove"]) this.names("entity", [...path, key]);
    for (const key of ["tag", "untag", "tags"]) this.names("tag", [...path, key]);
    this.keys([...path, "answer"], (name) => ({
      ...meaningOf("query", ...bothSides.flatMap((side) => side.targetsOf("query", name))),
      type: (server.queries.get(name) ?? server.other.queries.get(name))?.returns,
    }));
  }

  expectation({ kind, graph, node, client, path: nodePath }: Expectation, path: Path): void {
    const { server, references } = this;
    if (typeof nodePath === "string") this.nodePath(nodePath, [...path, "path"]);
    if (kind === "action")
      this.call(kind, path, "name", "args", client === undefined ? this.bothSides : [server.other]);
    if (kind === "cancel" || kind === "level")
      this.names(kind === "level" ? kind : "action", [...path, "name"], this.bothSides);
    if (kind === "added" || kind === "removed") this.names("entity", [...path, "id"]);
    if (kind === "added") this.names("tag", [...path, "tags"]);
    if (kind === "message") this.call(kind, path, "name", "fields", [server]);
    for (const key of ["client", "entity", "endEntity", "self"]) this.names("entity", [...path, key]);
    this.names("graph", [...path, "graph"]);
    if (typeof node !== "string") return;
    const meant = this.scopes.flatMap(
      (scope) => ((graph ?? scope.graph.name) === scope.graph.name && nodeNamed(scope, node)) || [],
    );
    references.add({ path: [...path, "node"] }, node, meaningOf("node", ...new Set(meant.map(nodeTarget))));
  }

  /** The exit and the results with which a scenario finishes an action. */
  private ending({ finish, exit }: ScenarioInput, path: Path): void {
    const { server } = this;
    const actions = this.bothSides.flatMap(
      (side) => (side.find("action", finish!) as ActionDocument | undefined) ?? [],
    );
    if (exit !== undefined)
      this.references.add(
        { path: [...path, "exit"] },
        exit,
        meaningOf("exit", ...actions.map((each) => server.exitOf(each, exit))),
      );
    this.keys([...path, "values"], (key) => ({
      ...meaningOf("result", ...actions.map((each) => server.resultOf(each, key))),
      type: own(actions[0]?.returns, key),
    }));
  }

  /** The keys of the record at a path. A value whose key has the type of an entity, an enum or a row is a name too. */
  private keys(path: Path, meaningOfKey: (key: string) => Meaning, declares?: boolean): void {
    const record = valueAt(this.server.document, path);
    if (typeof record !== "object" || record === null) return;
    for (const key of Object.keys(record)) {
      const meaning = meaningOfKey(key);
      this.references.add({ path: [...path, key], isKey: true }, key, meaning, declares);
      if (meaning.type === undefined) continue;
      if (holdsEntities(meaning.type)) this.names("entity", [...path, key]);
      else recordValue(this.references, this.server, [...path, key], meaning.type);
    }
  }

  /** The name of an event, an action or a message, and its arguments. */
  private call(kind: string, path: Path, nameKey: string, argsKey: string, sides: readonly Declarations[]): void {
    const name = valueAt(this.server.document, [...path, nameKey]);
    const called = typeof name === "string" ? sides.flatMap((side) => side.find(kind, name) ?? []) : [];
    this.names(kind, [...path, nameKey], sides);
    this.keys([...path, argsKey], (key) => ({
      ...meaningOf("argument", ...called.map((each) => this.server.argumentOf(each, key))),
      type: own(called[0]?.args, key),
    }));
  }

  /** `graph/use/id`: each id is in the subgraph that the one before it uses. */
  private nodePath(text: string, path: Path): void {
    const [graph = "", ...ids] = text.split("/");
    this.references.add(
      { path, range: [0, graph.length] },
      graph,
      meaningOf("graph", ...this.server.targetsOf("graph", graph)),
    );
    let scope = this.scopes.find((each) => each.path === graph);
    let start = graph.length + 1;
    for (const id of ids) {
      const node = scope && nodeNamed(scope, id);
      this.references.add({ path, range: [start, start + id.length] }, id, meaningOf("node", node && nodeTarget(node)));
      scope = node?.inner;
      start += id.length + 1;
    }
  }
}
