import type { Completion, CompletionContext, CompletionResult } from "@codemirror/autocomplete";
import { syntaxTree } from "@codemirror/language";
import { FUNCTIONS } from "../../../compiler/expression/functions.ts";
import { LIST_METHODS } from "../../../compiler/expression/members.ts";
import { itemType, type ValueType } from "../../../runtime/values/types.ts";
import type { FieldScope, ScopeEntry } from "../../checking/scope.ts";
import { entityNamed } from "../../editing/literals.ts";

const NAME = /[\p{ID_Continue}$]*/u;
const WHOLE_NAME = new RegExp(`^${NAME.source}$`, "u");
const NAMES_BEFORE_DOT = /[\p{ID_Continue}$.]*$/u;
const IN_ZONE_NAME = /\binside\([^,()]*,\s*["']([^"']*)$/;
const IN_ENTITY_ID = /\bentity\(\s*["']([^"']*)$/;
const LENGTH: ScopeEntry = { name: "length", type: "int" };

/** What can come at the cursor. */
export function completionsAt(context: CompletionContext, scope: FieldScope): CompletionResult | null {
  const before = context.state.sliceDoc(0, context.pos);
  for (const [opening, names, detail] of [
    [IN_ZONE_NAME, scope.zones, "zone"],
    [IN_ENTITY_ID, scope.props, "prop"],
  ] as const) {
    const begun = opening.exec(before)?.[1];
    if (begun !== undefined)
      return { from: context.pos - begun.length, options: names.map((label) => ({ label, detail })) };
  }
  if (["String", "TemplateString", "Number"].includes(syntaxTree(context.state).resolveInner(context.pos, -1).name))
    return null;

  const path = NAMES_BEFORE_DOT.exec(before)![0].split(".");
  const typed = path.pop()!;
  if (path.length === 0 && typed === "" && !context.explicit) return null;
  const options = path.length === 0 ? bareNames(scope) : membersOf(path, scope);
  const firsts = new Map(options.toReversed().map((option) => [option.label, option]));
  return { from: context.pos - typed.length, options: [...firsts.values()], validFor: WHOLE_NAME };
}

function valueOption({ name, type, help }: ScopeEntry): Completion {
  return { label: name, detail: type, info: help, boost: 2 };
}

function callOption(label: string, parameters: Readonly<Record<string, string>>, info?: string): Completion {
  const list = Object.entries(parameters).map(([name, type]) => (type ? `${name}: ${type}` : name));
  return {
    label,
    detail: `(${list.join(", ")})`,
    info,
    apply: (view, _, from, to) =>
      view.dispatch({
        changes: { from, to, insert: `${label}()` },
        selection: { anchor: from + label.length + (list.length > 0 ? 1 : 2) },
      }),
  };
}

function bareNames({ values, nodes, queries, props }: FieldScope): Completion[] {
  return [
    ...values.map(valueOption),
    ...["true", "false"].map((name) => valueOption({ name, type: "bool" })),
    ...Array.from(nodes, ([id, outputs]) =>
      outputs.map((output) => ({ ...valueOption(output), label: `${id}.${output.name}`, boost: 1 })),
    ).flat(),
    ...props.map((id) => ({ label: id, apply: entityNamed(id), detail: "prop", info: "A prop in the map." })),
    ...queries.map(({ name, parameters, help }) => callOption(name, parameters, help)),
    ...Array.from(FUNCTIONS, ([name, { parameters, help }]) => callOption(name, parameters, help)),
  ];
}

function membersOf([first, ...rest]: readonly string[], scope: FieldScope): Completion[] {
  let type = scope.values.find(({ name }) => name === first)?.type;
  const outputs = scope.nodes.get(first!) ?? [];
  // After a call, or on an arrow's parameter, the type is not known here. It is most often an entity or a list.
  const unknown = !type && outputs.length === 0;
  let members = [...outputs, ...propertiesOf(unknown ? "entity" : type, scope)];
  for (const step of rest) members = propertiesOf((type = members.find(({ name }) => name === step)?.type), scope);
  const isList = (unknown && rest.length === 0) || (type && itemType(type));
  const methods = Array.from(isList ? LIST_METHODS : [], ([name, help]) =>
    callOption(name, { [name === "includes" ? "value" : "x => …"]: "" }, help),
  );
  return [...members, ...(isList ? [LENGTH] : [])].map(valueOption).concat(methods);
}

function propertiesOf(type: ValueType | undefined, scope: FieldScope): ScopeEntry[] {
  if (type === "entity") return [...scope.entityProperties];
  if (type === "vec3") return ["x", "y", "z", "length"].map((name) => ({ name, type: "float" }));
  return type === "text" ? [LENGTH] : [];
}
