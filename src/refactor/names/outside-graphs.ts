import type { CuewireDocument, Expectation, ScenarioInput } from "../../document/schema.ts";
import type { Side } from "../../runtime/engine/program.ts";
import {
  argumentOf,
  DECLARATION_KINDS,
  DECLARATION_PATHS,
  type DeclarationIndex,
  declarationsIn,
  type Found,
  type Mention,
  type NameId,
  nameIds,
  type Path,
  valueAt,
} from "./declared.ts";

const SIDES: readonly Side[] = ["server", "client"];

/** The names in declarations, the scene and the scenarios. */
export function mentionsOutsideGraphs(document: CuewireDocument, index: DeclarationIndex): Mention[] {
  const mentions: Mention[] = [];
  const find = (kind: string, name: unknown, sides = SIDES): Found[] => [
    ...new Set(sides.flatMap((side) => index.find(kind, side, name) ?? [])),
  ];
  const keysAt = (path: Path, meaningOf: (key: string) => NameId[], declares?: boolean): void => {
    const record = valueAt(document, path);
    if (typeof record !== "object" || record === null) return;
    for (const key of Object.keys(record))
      mentions.push({ path: [...path, key], isKey: true, means: meaningOf(key), declares });
  };
  const callAt = (path: Path, nameKey: string, argsKey: string, called: Found[]): void => {
    mentions.push({ path: [...path, nameKey], means: idsOf(called) });
    keysAt([...path, argsKey], (key) => called.flatMap((found) => argumentOf(found, key)));
  };
  const variable = (name: string): NameId[] => idsOf(find("variable", name, ["server"]));

  for (const kind of DECLARATION_KINDS) {
    for (const [i, declaration] of declarationsIn(document, kind).entries()) {
      const path = [...DECLARATION_PATHS[kind], i];
      const found = { id: nameIds.declaration(kind, i), kind, index: i, declaration };
      mentions.push({ path: [...path, "name"], means: [found.id], declares: true });
      for (const key of ["args", "bits"]) keysAt([...path, key], (name) => argumentOf(found, name), true);
    }
  }
  for (const i of (document.scene?.props ?? []).keys()) keysAt(["scene", "props", i, "values"], variable);

  const addInput = (input: ScenarioInput, path: Path): void => {
    for (const key of ["emit", "raise", "press"] as const)
      if (input[key] !== undefined)
        callAt(path, key, "args", find("event", input[key], key === "press" ? SIDES : ["server"]));
    for (const key of ["set", "values"]) keysAt([...path, key], variable);
    keysAt([...path, "answer"], (name) => idsOf(find("query", name)));
  };
  /** `graph/use/id`: each id is in the subgraph that the one before it uses. */
  const addNodePath = (text: string, path: Path): void => {
    const [first = "", ...ids] = text.split("/");
    mentions.push({ path, range: [0, first.length], means: idsOf(find("graph", first)) });
    let [graphName, start]: [unknown, number] = [first, first.length + 1];
    for (const id of ids) {
      const g = document.graphs.findIndex(({ name }) => name === graphName);
      const nodes = document.graphs[g]?.nodes ?? [];
      const at = nodes.findIndex((node) => node.id === id);
      mentions.push({ path, range: [start, start + id.length], means: at < 0 ? [] : [nameIds.node(g, at)] });
      [graphName, start] = [nodes[at]?.fields?.graph, start + id.length + 1];
    }
  };
  const addExpectation = ({ kind, name, graph, node, client, path: nodePath }: Expectation, path: Path): void => {
    if (typeof nodePath === "string") addNodePath(nodePath, [...path, "path"]);
    if (kind === "action")
      callAt(path, "name", "args", find("action", name, client === undefined ? SIDES : ["client"]));
    if (kind === "message") callAt(path, "name", "fields", find("message", name));
    if (typeof graph === "string") mentions.push({ path: [...path, "graph"], means: idsOf(find("graph", graph)) });
    if (typeof node !== "string") return;
    const means = document.graphs.flatMap(({ name: graphName, nodes = [] }, g) => {
      const at = (graph ?? graphName) === graphName ? nodes.findIndex(({ id }) => id === node) : -1;
      return at < 0 ? [] : [nameIds.node(g, at)];
    });
    mentions.push({ path: [...path, "node"], means });
  };
  for (const [s, { inputs = [], expect = [] }] of (document.scenarios ?? []).entries()) {
    for (const [i, input] of inputs.entries()) addInput(input, ["scenarios", s, "inputs", i]);
    for (const [i, expectation] of expect.entries()) addExpectation(expectation, ["scenarios", s, "expect", i]);
  }
  return mentions;
}

function idsOf(found: readonly Found[]): NameId[] {
  return found.map(({ id }) => id);
}
