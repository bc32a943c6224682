import { graphAt, levelOf } from "../../document/name-ids.ts";
import { sideOf } from "../../document/name-index.ts";
import { valueNameProblem } from "../../document/names.ts";
import type { CuewireDocument } from "../../document/schema.ts";
import { declarationsOf, findNode } from "../../refactor/edits/scope.ts";
import { NONE } from "../../runtime/engine/program.ts";
import { own, SCALAR_TYPES, type ValueType } from "../../runtime/values/types.ts";
import { BUILT_IN_ASSETS } from "../../runtime/world/assets.ts";
import {
  declare,
  declareOpenEvent,
  type DeclareOptions,
  type Home,
  HOME_WORDS,
  homesFor,
  isDeclarable,
  placeFor,
} from "../editing/declare.ts";
import { useAnalysis } from "../stores/analysis.ts";
import { useDocument } from "../stores/document.ts";
import { resolvedDocument } from "../stores/resolved.ts";

export interface NameOption {
  readonly name: string;
  readonly detail?: string;
  /** Set for a name that does not exist yet. The picker shows it before the name. */
  readonly verb?: "Create" | "Use";
  readonly create?: (draft: CuewireDocument) => void;
}

/** What a field that refers to this kind of thing can name, in a graph with this index, on the node with this id. */
export function nameOptions(kind: string, graph: number, node = ""): NameOption[] {
  const document = resolvedDocument();
  if (kind === "arrival") {
    const level = findNode(graphAt(document, graph)!, node)?.fields?.level;
    const scenes = [document.levels?.find(({ name }) => name === level)?.scene, document.scene];
    return scenes
      .flatMap((scene) => scene?.props ?? [])
      .map(({ id, tags }) => ({ name: id, detail: tags?.join(", ") }));
  }
  if (kind === "openEvent") return (document.events ?? []).filter((event) => event.open).map(({ name }) => ({ name }));
  const declared = declarationsOf({ document, graph: graphAt(document, graph) ?? { name: "" } }).named(kind);
  if (!declared) return Array.from(namesInUse(document, kind, graph), (name) => ({ name }));
  return Array.from(declared, ([name, declaration]) => {
    const { type, slot, args } = declaration as {
      type?: ValueType;
      slot?: number;
      args?: ReadonlyMap<string, ValueType>;
    };
    return {
      name,
      detail: type ? `${type}${slot === NONE ? "" : " per entity"}` : [...(args?.keys() ?? [])].join(", "),
    };
  });
}

/** Sounds, tags and the like need no declaration: the choices are the built-in ones and those that the file uses. */
function namesInUse(document: CuewireDocument, kind: string, graph: number): Set<string> {
  const { library } = useAnalysis.getState();
  // A level's graphs never see another level's things.
  const level = levelOf(document, graphAt(document, graph));
  const owners = [document, ...(level ? [level] : (document.levels ?? []))];
  const graphs = owners.flatMap((owner) => owner.graphs ?? []);
  const sceneTags = [
    "player",
    ...graphs.flatMap((each) => each.for || []),
    ...owners.flatMap(({ scene }) => scene?.props ?? []).flatMap(({ tags = [] }) => tags),
    ...owners.flatMap(({ scene }) => scene?.kinds ?? []).map(({ tag }) => tag),
  ];
  const names = new Set<string>(kind === "tag" ? sceneTags : own(BUILT_IN_ASSETS, kind));
  if (kind === "playback") for (const { name, side } of document.events ?? []) if (side === "client") names.add(name);
  for (const { nodes = [] } of graphs)
    for (const { type, fields = {} } of nodes)
      for (const [field, value] of Object.entries(fields))
        for (const name of own(library.get(type)?.fields, field)?.refers === kind ? [value].flat() : [])
          if (typeof name === "string" && name !== "") names.add(name);
  return names;
}

/** The ways to use a name that is not among the options. */
export function waysToCreate(kind: string, name: string, graph: number): NameOption[] {
  if (kind === "openEvent")
    return [{ name, detail: "open event", verb: "Create", create: (draft) => declareOpenEvent(draft, name) }];
  if (!isDeclarable(kind)) return [{ name, verb: "Use" }];
  const { document } = useDocument.getState();
  const shown = graphAt(document, graph);
  const side = sideOf(shown ?? {});
  const option = (detail: string, options?: DeclareOptions, home: Home = "game"): NameOption => ({
    name,
    detail,
    verb: "Create",
    create: (draft) =>
      declare(draft, kind, name, { side, ...options, ...placeFor(home, draft, graphAt(draft, graph)) }),
  });
  const homes = homesFor(kind, document, shown);
  const detailOf = (what: string, home: Home): string => (homes.length > 1 ? `${what}, ${HOME_WORDS[home]}` : what);
  if (kind !== "variable") return homes.map((home) => option(detailOf(kind, home), {}, home));
  if (valueNameProblem(name)) return [];
  const types = ["float", ...SCALAR_TYPES.filter((type) => type !== "float")] as const;
  return [
    ...homes.flatMap((home) => types.map((type) => option(detailOf(type, home), { type }, home))),
    option("float per entity", { per: "entity" }),
  ];
}
