/** Everything that can be added to a graph: each node, its presets, and ready-made nodes for what the file declares. */
import { NODE_KINDS, type NodeKind, type NodeType, type Preset } from "../../../definition/node.ts";
import { BUILT_IN_EVENTS, BUILT_IN_VARIABLES, type Declarations } from "../../../document/declarations.ts";
import { declarationsIn, graphsOf, levelOf } from "../../../document/name-ids.ts";
import { camelCase, valueNameProblem } from "../../../document/names.ts";
import type { FieldValue, NodeDocument } from "../../../document/schema.ts";
import type { NewNode } from "../../../refactor/edits/nodes.ts";
import { blankValue } from "../../../refactor/edits/rows.ts";
import { FreshNames, type GraphScope, portsOf } from "../../../refactor/edits/scope.ts";
import { own } from "../../../runtime/values/types.ts";
import { declare, declareOpenEvent, hasLevelFile, isDeclarable, ownerKindOf } from "../../editing/declare.ts";
import { useDocument } from "../../stores/document.ts";
import type { Diagram } from "../model/diagram.ts";
import { NEW_STATE_SIZE } from "../model/frames.ts";
import { dataPresets } from "./data-presets.ts";

export interface Entry {
  readonly key: string;
  readonly title: string;
  readonly help: string;
  readonly keywords: readonly string[];
  readonly type: NodeType;
  /** `game` is for the file's own events and actions, and `file` for everything else that it declares. */
  readonly group: NodeKind | "game" | "file";
  readonly node: NewNode;
  /** Declares what the node names, if the file lacks it. */
  readonly declare?: (scope: GraphScope) => void;
}

export const GROUP_TITLES: Record<Entry["group"], string> = {
  game: "This game",
  source: "Sources",
  condition: "Conditions",
  waiting: "Waiting",
  effect: "Effects",
  state: "Values and events",
  entity: "Entities",
  structure: "Structure",
  file: "In this file",
};

/** What the catalogue of a graph is computed from. */
export interface Context extends Pick<GraphScope, "library"> {
  readonly declarations: Declarations;
  /** The name of the graph, if it is a subgraph. */
  readonly subgraph: string | undefined;
  /** Zones are drawn in a level editor, so none is made up. This holds too while the level file is not read. */
  readonly hasLevelFile: boolean;
}

export function contextOf({ library, declarations, graph }: Diagram): Context {
  const subgraph = graph.subgraph ? graph.name : undefined;
  return { library, declarations, subgraph, hasLevelFile: hasLevelFile(useDocument.getState().document) };
}

const BUILT_IN = new Set([...BUILT_IN_EVENTS, ...BUILT_IN_VARIABLES].map(({ name }) => name));

function usableTypes({ library, declarations, subgraph }: Context): NodeType[] {
  return [...library.values()]
    .filter(
      ({ side, role }) =>
        (side ?? declarations.side) === declarations.side &&
        (subgraph !== undefined || (role !== "subgraphInput" && role !== "subgraphOutput")),
    )
    .sort(
      (a, b) =>
        NODE_KINDS.indexOf(a.kind) - NODE_KINDS.indexOf(b.kind) || Number(namesMessage(a)) - Number(namesMessage(b)),
    );
}

/** Few designers need the nodes that name a network message, so they come last in their group. */
export function namesMessage(type: NodeType | undefined): boolean {
  return Object.values(type?.fields ?? {}).some(({ refers }) => refers === "message");
}

/** The field in which a node must name something that the file declares, and the names that it could hold. */
interface NamingField {
  readonly field: string;
  readonly kind: string;
  readonly names: readonly string[];
}

function namingFieldOf({ fields = {} }: NodeType, { declarations, subgraph }: Context): NamingField | undefined {
  for (const [field, { refers: kind, optional, default: fallback }] of Object.entries(fields)) {
    if (kind === undefined || optional || fallback !== undefined) continue;
    if (kind === "openEvent") {
      const open = declarations.document.events?.filter((event) => event.open) ?? [];
      return { field, kind, names: open.map(({ name }) => name) };
    }
    const named = declarations.named(kind);
    const isOffered = (name: string): boolean => !BUILT_IN.has(name) && !(kind === "subgraph" && name === subgraph);
    if (named) return { field, kind, names: [...named.keys()].filter(isOffered) };
  }
  return undefined;
}

/** The edit that declares a name, or undefined if it needs none. */
function declaring({ kind, names }: NamingField, name: string, declarations: Declarations): Entry["declare"] {
  if (name === "" || names.includes(name) || declarations.named(kind)?.has(name)) return undefined;
  if (kind === "openEvent") return ({ document }) => declareOpenEvent(document, name);
  if (!isDeclarable(kind)) return undefined;
  return ({ document, graph }) =>
    declare(document, kind, name, {
      side: declarations.side,
      within: ownerKindOf(graph) && graph,
      level: kind === "zone" ? levelOf(document, graph) : undefined,
    });
}

const FIRST_NAMES = {
  variable: "counter",
  event: "signal",
  action: "act",
  zone: "area",
  subgraph: "part",
  openEvent: "request",
};

/** A name for the first declaration of its kind, which neither side uses. */
function freshDeclaration({ document }: Declarations, kind: string): string {
  const { events = [], actions = [] } = document;
  const taken = [...declarationsIn(document, "variable"), ...events, ...actions, ...graphsOf(document)].map(
    ({ name }) => name,
  );
  return new FreshNames(taken).take(
    own(FIRST_NAMES, kind) ?? `my${kind.replace(/^./, (first) => first.toUpperCase())}`,
  );
}

/** Every field that must be given gets a value, so that a new node starts without an error. */
function entryOf(type: NodeType, context: Context, preset: Preset, group: Entry["group"] = type.kind): Entry {
  const { declarations } = context;
  const fields: Record<string, FieldValue> = { ...type.starter?.fields, ...preset.fields };
  const naming = namingFieldOf(type, context);
  let declareName: Entry["declare"];
  // What a behaviour can leave out, such as the zone of a Zone, is left out.
  const isOptional = (field: string): boolean =>
    declarations.hasSelf &&
    portsOf({ id: "", type: type.type }, type, declarations).fields.get(field)?.optional === true;
  if (naming && (preset.fields?.[naming.field] !== undefined || !isOptional(naming.field))) {
    const { field, kind, names } = naming;
    const name = (preset.fields?.[field] ??
      names[0] ??
      fields[field] ??
      (kind === "zone" && context.hasLevelFile ? "" : freshDeclaration(declarations, kind))) as string;
    fields[field] = name;
    declareName = declaring(naming, name, declarations);
  }
  const rows = preset.rows ?? (preset.fields && type.role === "formula" ? undefined : type.starter?.rows);
  const node = {
    id: camelCase(preset.title),
    type: type.type,
    fields,
    rows,
    size: type.role === "state" ? NEW_STATE_SIZE : undefined,
  };
  for (const [field, spec] of portsOf(node as NodeDocument, type, declarations).fields)
    if (fields[field] === undefined && spec.default === undefined && !spec.optional) fields[field] = blankValue(spec);
  const { title, help, keywords = [] } = preset;
  return { key: `${type.type} ${group} ${title}`, title, help, keywords, type, group, node, declare: declareName };
}

/** "On Event" and "noise" make "On noise". */
function namedEntry(type: NodeType, context: Context, name: string): Entry {
  const { field, kind, names } = namingFieldOf(type, context)!;
  const verb = type.title.replace(new RegExp(` ${kind}$`, "i"), "");

  const help = names.includes(name) ? type.help : `Declares the ${kind} "${name}" too. ${type.help}`;
  return entryOf(
    type,
    context,
    { title: `${verb} ${name}`, help, keywords: [kind], fields: { [field]: name } },
    kind === "action" || (kind === "event" && type.kind === "source") ? "game" : "file",
  );
}

export function catalogue(context: Context): Entry[] {
  const { declarations } = context;
  const types = usableTypes(context);
  const standard = types.flatMap((type) => [
    entryOf(type, context, { title: type.title, help: type.help, keywords: [type.type, ...(type.keywords ?? [])] }),
    ...(type.presets ?? []).map((preset) => entryOf(type, context, preset)),
  ]);
  const declared = types.flatMap(
    (type) => namingFieldOf(type, context)?.names.map((name) => namedEntry(type, context, name)) ?? [],
  );
  const formula = types.find(({ role }) => role === "formula");
  const getters = [...declarations.variables.values()].flatMap(({ name, type }) => {
    if (!formula || BUILT_IN.has(name)) return [];
    const expr = declarations.readingOf(name);
    const preset = {
      title: `Get ${name}`,
      help: `Gives ${expr} (${type}).`,
      keywords: ["variable", "read"],
      fields: { value: { expr } },
    };
    return entryOf(formula, context, preset, "file");
  });
  const onData = dataPresets(declarations).map((preset): Entry => {
    const type = context.library.get(preset.type)!;
    const entry = entryOf(type, context, preset, preset.isNamed ? "file" : type.kind);
    return { ...entry, declare: ({ document }) => preset.declare?.(document) };
  });
  return [...standard, ...onData, ...declared, ...getters];
}

/** For a search such as "on boom" or "set hp", a node that also declares the name. */
export function declaringEntries(context: Context, query: string): Entry[] {
  const [, verb, name] = /^(.+) (\S+)$/.exec(query.trim()) ?? [];
  if (!verb || !name || valueNameProblem(name)) return [];
  return usableTypes(context).flatMap((type) => {
    const naming = namingFieldOf(type, context);
    const fits = naming && `${verb} ${naming.kind}`.toLowerCase() === type.title.toLowerCase();
    if (!fits || context.declarations.named(naming.kind)!.has(name)) return [];
    const entry = namedEntry(type, context, name);
    return { ...entry, title: `${entry.title} (new ${naming.kind})` };
  });
}
