/** Records the names in a file's declarations, scene and scenarios. */
import { Declarations } from "../../document/declarations.ts";
import {
  type Declaration,
  DECLARATION_KINDS,
  DECLARATION_PATHS,
  type DeclarationKind,
  declarationsIn,
  nameIds,
  type Path,
  valueAt,
} from "../../document/name-ids.ts";
import type { Expectation, ScenarioInput } from "../../document/schema.ts";
import { holdsEntities, isList, own } from "../../runtime/values/types.ts";
import type { Meaning } from "../expression/environment.ts";
import type { Scope } from "./flow.ts";
import { recordData, recordValue } from "./record-data.ts";
import { meaningOf, ReferenceList } from "./references.ts";
import { nodeNamed, nodeTarget } from "./targets.ts";

export function recordOutsideGraphs(references: ReferenceList, server: Declarations, scopes: readonly Scope[]): void {
  const recorder = new Recorder(references, server, scopes);
  const { document } = server;
  for (const kind of DECLARATION_KINDS)
    for (const [i, declaration] of declarationsIn(document, kind).entries()) recorder.declaration(kind, i, declaration);
  recordData(references, server);
  for (const [i, { id }] of (document.scene?.props ?? []).entries()) {
    const path = ["scene", "props", i];
    references.add({ path: [...path, "id"] }, id, meaningOf("entity", nameIds.prop(i)), true);
    recorder.names("tag", [...path, "tags"]);
    recorder.variables([...path, "values"]);
  }
  for (const i of (document.scene?.kinds ?? []).keys()) recorder.names("tag", ["scene", "kinds", i, "tag"]);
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

  declaration(kind: DeclarationKind, index: number, declaration: Declaration): void {
    const path = [...DECLARATION_PATHS[kind], index];
    const meaning = meaningOf(kind, nameIds.declaration(kind, index));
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
        meaningOf(kind, ...new Set(sides.map((side) => side.targetOf(kind, value)))),
      );
  }

  /** A record of values by variable. */
  variables(path: Path): void {
    const { server } = this;
    this.keys(path, (name) => ({
      ...meaningOf("variable", server.targetOf("variable", name)),
      type: server.variables.get(name)?.type,
    }));
  }

  input(input: ScenarioInput, path: Path): void {
    const { server, bothSides } = this;
    for (const key of ["emit", "raise", "press"] as const)
      if (input[key] !== undefined) this.call("event", path, key, "args", key === "press" ? bothSides : [server]);
    for (const key of ["set", "values"]) this.variables([...path, key]);
    for (const key of ["who", "target", "of", "add", "remove"]) this.names("entity", [...path, key]);
    for (const key of ["tag", "untag", "tags"]) this.names("tag", [...path, key]);
    this.keys([...path, "answer"], (name) => ({
      ...meaningOf("query", ...bothSides.map((side) => side.targetOf("query", name))),
      type: (server.queries.get(name) ?? server.other.queries.get(name))?.returns,
    }));
  }

  expectation({ kind, graph, node, client, path: nodePath }: Expectation, path: Path): void {
    const { server, references } = this;
    if (typeof nodePath === "string") this.nodePath(nodePath, [...path, "path"]);
    if (kind === "action")
      this.call(kind, path, "name", "args", client === undefined ? this.bothSides : [server.other]);
    if (kind === "message") this.call(kind, path, "name", "fields", [server]);
    for (const key of ["client", "entity", "endEntity"]) this.names("entity", [...path, key]);
    this.names("graph", [...path, "graph"]);
    if (typeof node !== "string") return;
    const meant = this.scopes.flatMap(
      (scope) => ((graph ?? scope.graph.name) === scope.graph.name && nodeNamed(scope, node)) || [],
    );
    references.add({ path: [...path, "node"] }, node, meaningOf("node", ...new Set(meant.map(nodeTarget))));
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
      meaningOf("graph", this.server.targetOf("graph", graph)),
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
