/** Everything that can be added to a graph: each node, its presets, and ready-made nodes for what the file declares. */
import { BUILT_IN_EVENTS, BUILT_IN_VARIABLES, type Declarations } from "../../runtime/compiler/declarations.ts";
import { NODE_KINDS, type NodeKind, type NodeType, type Preset } from "../../runtime/definition/node.ts";
import type { FieldValue } from "../../runtime/definition/ports.ts";
import type { NewNode } from "../../runtime/document/edits/nodes.ts";
import { blankValue } from "../../runtime/document/edits/rows.ts";
import { FreshNames, type GraphScope, portsOf } from "../../runtime/document/edits/scope.ts";
import { valueNameProblem } from "../../runtime/document/names.ts";
import type { NodeDocument } from "../../runtime/document/schema.ts";
import { NONE } from "../../runtime/engine/program.ts";
import { own } from "../../runtime/values/types.ts";
import { NEW_STATE_SIZE } from "../canvas/scene/frames.ts";
import { declare, isDeclarable } from "../project/declare.ts";

export interface Entry {
  readonly key: string;
  readonly title: string;
  readonly help: string;
  readonly keywords: readonly string[];
  readonly type: NodeType;
  readonly group: NodeKind | "file";
  readonly node: NewNode;
  /** Declares what the node names, if the file lacks it. */
  readonly declare?: (scope: GraphScope) => void;
}

export const GROUP_TITLES: Record<Entry["group"], string> = {
  source: "Sources",
  condition: "Conditions",
  waiting: "Waiting",
  effect: "Effects",
  state: "Values and events",
  entity: "Entities",
  structure: "Structure",
  file: "In this file",
};

/** What the catalogue depends on. */
export interface Context extends Pick<GraphScope, "library"> {
  readonly declarations: Declarations;
  readonly inSubgraph: boolean;
}

const BUILT_IN = new Set([...BUILT_IN_EVENTS, ...BUILT_IN_VARIABLES].map(({ name }) => name));

function usableTypes({ library, declarations, inSubgraph }: Context): NodeType[] {
  return [...library.values()]
    .filter(
      ({ side, role }) =>
        (side ?? declarations.side) === declarations.side &&
        (inSubgraph || (role !== "subgraphInput" && role !== "subgraphOutput")),
    )
    .sort((a, b) => NODE_KINDS.indexOf(a.kind) - NODE_KINDS.indexOf(b.kind));
}

/** The field in which a node must name something that the file declares. */
function subjectOf(
  { fields = {} }: NodeType,
  declarations: Declarations,
): { field: string; kind: string; names: string[] } | undefined {
  for (const [field, { refers, optional, default: fallback }] of Object.entries(fields)) {
    const named = refers !== undefined && !optional && fallback === undefined && declarations.named(refers);
    if (named) return { field, kind: refers, names: [...named.keys()].filter((name) => !BUILT_IN.has(name)) };
  }
  return undefined;
}

const FIRST_NAMES = { variable: "counter", event: "signal", action: "act", zone: "area", subgraph: "part" };

/** A name for the first declaration of its kind, which neither side uses. */
function freshDeclaration({ document }: Declarations, kind: string): string {
  const { variables = [], events = [], actions = [], graphs } = document;
  const taken = [...variables, ...events, ...actions, ...graphs].map(({ name }) => name);
  return new FreshNames(taken).take(
    own(FIRST_NAMES, kind) ?? `my${kind.replace(/^./, (first) => first.toUpperCase())}`,
  );
}

function camelCase(title: string): string {
  return title
    .replace(/^./, (first) => first.toLowerCase())
    .replace(/ (.)/gu, (_, first: string) => first.toUpperCase());
}

/** Every field that must be given gets a value, so that a new node starts without an error. */
function entryOf(type: NodeType, { declarations }: Context, preset: Preset, group: Entry["group"] = type.kind): Entry {
  const fields: Record<string, FieldValue> = { ...type.starter?.fields, ...preset.fields };
  const subject = subjectOf(type, declarations);
  let declaring: Entry["declare"];
  if (subject) {
    const { field, kind, names } = subject;
    const name = (preset.fields?.[field] ??
      names[0] ??
      fields[field] ??
      freshDeclaration(declarations, kind)) as string;
    fields[field] = name;
    if (!declarations.named(kind)!.has(name) && isDeclarable(kind))
      declaring = ({ document }) => declare(document, kind, name, { side: declarations.side });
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
  return { key: `${type.type} ${group} ${title}`, title, help, keywords, type, group, node, declare: declaring };
}

/** "On Event" and "noise" make "On noise". */
function namedEntry(type: NodeType, context: Context, name: string): Entry {
  const { field, kind } = subjectOf(type, context.declarations)!;
  const verb = type.title.replace(new RegExp(` ${kind}$`, "i"), "");
  const isNew = !context.declarations.named(kind)!.has(name);
  const help = isNew ? `Declares the ${kind} "${name}" too. ${type.help}` : type.help;
  return entryOf(
    type,
    context,
    { title: `${verb} ${name}`, help, keywords: [kind], fields: { [field]: name } },
    "file",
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
    (type) => subjectOf(type, declarations)?.names.map((name) => namedEntry(type, context, name)) ?? [],
  );
  const formula = types.find(({ role }) => role === "formula");
  const getters = [...declarations.variables.values()].flatMap(({ name, slot, type }) => {
    if (!formula || BUILT_IN.has(name)) return [];
    const expr = slot === NONE ? name : `who.${name}`;
    const preset = {
      title: `Get ${name}`,
      help: `Gives ${expr} (${type}).`,
      keywords: ["variable", "read"],
      fields: { value: { expr } },
    };
    return entryOf(formula, context, preset, "file");
  });
  return [...standard, ...declared, ...getters];
}

/** For a search such as "on boom" or "set hp", a node that also declares the name. */
export function declaringEntries(context: Context, query: string): Entry[] {
  const [, verb, name] = /^(.+) (\S+)$/.exec(query.trim()) ?? [];
  if (!verb || !name || valueNameProblem(name)) return [];
  return usableTypes(context).flatMap((type) => {
    const subject = subjectOf(type, context.declarations);
    const fits = subject && `${verb} ${subject.kind}`.toLowerCase() === type.title.toLowerCase();
    if (!fits || context.declarations.named(subject.kind)!.has(name)) return [];
    const entry = namedEntry(type, context, name);
    return { ...entry, title: `${entry.title} (new ${subject.kind})` };
  });
}
