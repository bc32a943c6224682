import { sideOf } from "../../document/name-index.ts";
import { valueNameProblem } from "../../document/names.ts";
import type { CuewireDocument } from "../../document/schema.ts";
import { declarationsOf } from "../../refactor/edits/scope.ts";
import { NONE } from "../../runtime/engine/program.ts";
import { own, SCALAR_TYPES, type ValueType } from "../../runtime/values/types.ts";
import { BUILT_IN_ASSETS } from "../../runtime/world/assets.ts";
import { declare, declareOpenEvent, type DeclareOptions, isDeclarable, ownerKindOf } from "../editing/declare.ts";
import { useAnalysis } from "../stores/analysis.ts";
import { useDocument } from "../stores/document.ts";

export interface NameOption {
  readonly name: string;
  readonly detail?: string;
  /** Set for a name that does not exist yet. The picker shows it before the name. */
  readonly verb?: "Create" | "Use";
  readonly create?: (draft: CuewireDocument) => void;
}

/** What a field that refers to this kind of thing can name, in a graph with this index. */
export function nameOptions(kind: string, graph: number): NameOption[] {
  const { document } = useDocument.getState();
  if (kind === "openEvent") return (document.events ?? []).filter((event) => event.open).map(({ name }) => ({ name }));
  const declared = declarationsOf({ document, graph: document.graphs[graph] ?? { name: "" } }).named(kind);
  if (!declared) return Array.from(namesInUse(document, kind), (name) => ({ name }));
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
function namesInUse(document: CuewireDocument, kind: string): Set<string> {
  const { library } = useAnalysis.getState();
  const sceneTags = [
    "player",
    ...document.graphs.flatMap((graph) => graph.for || []),
    ...(document.scene?.props ?? []).flatMap(({ tags = [] }) => tags),
    ...(document.scene?.kinds ?? []).map(({ tag }) => tag),
  ];
  const names = new Set<string>(kind === "tag" ? sceneTags : own(BUILT_IN_ASSETS, kind));
  if (kind === "playback") for (const { name, side } of document.events ?? []) if (side === "client") names.add(name);
  for (const { nodes = [] } of document.graphs)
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
  const shown = useDocument.getState().document.graphs[graph];
  const side = sideOf(shown ?? {});
  const option = (detail: string, options?: DeclareOptions, isOwn = false): NameOption => ({
    name,
    detail,
    verb: "Create",
    create: (draft) =>
      declare(draft, kind, name, { side, ...options, within: isOwn ? draft.graphs[graph] : undefined }),
  });
  if (kind !== "variable") return [option(kind)];
  if (valueNameProblem(name)) return [];
  const types = ["float", ...SCALAR_TYPES.filter((type) => type !== "float")] as const;
  const owner = ownerKindOf(shown);
  return [
    ...(owner ? types.map((type) => option(`${type}, in this ${owner}`, { type }, true)) : []),
    ...types.map((type) => option(owner ? `${type}, for the whole game` : type, { type })),
    option("float per entity", { per: "entity" }),
  ];
}
