import { closestName } from "../document/spelling.ts";
import { isList, own, SCALAR_TYPES, VALUE_TYPES } from "../runtime/values/types.ts";
import { NODE_KINDS, type NodeType } from "./node.ts";
import { FIELD_MODES } from "./ports.ts";
import { plainShape } from "./shape.ts";

const HOOKS = ["shape", "status", "lasts", "holdsSignals", "check", "memory", "link", "restored", "ending"] as const;
const FIELD_TYPES = [...VALUE_TYPES, "any", "list"];
const TYPE_ADVICE = `Choose from: ${SCALAR_TYPES.join(", ")}, or a list of one, such as int[].`;

/** Throws, naming the node and the cause, for a definition that its TypeScript type or the engine would not take. */
export function checkDefinition(node: NodeType): void {
  const refuse = (cause: string): never => {
    throw new TypeError(`The custom node "${node.type}" is wrong: ${cause}`);
  };
  const among = (given: unknown, what: string, choices: readonly string[], advice?: string): void => {
    if (choices.includes(given as string)) return;
    const likely = typeof given === "string" && closestName(given, choices);
    const fix = likely ? `Did you mean "${likely}"?` : (advice ?? `Choose from: ${choices.join(", ")}.`);
    refuse(`${what} is ${JSON.stringify(given) ?? "missing"}. ${fix}`);
  };
  const mustBeFunction = (given: unknown, what: string): void => {
    if (typeof given !== "function") refuse(`${what} must be a function.`);
  };
  const entriesOf = <Entry>(given: Readonly<Record<string, Entry>> | undefined, what: string): [string, Entry][] => {
    if (given !== undefined && (typeof given !== "object" || given === null || isList(given)))
      refuse(`${what} must be an object, with a key for each name.`);
    return Object.entries(given ?? {});
  };
  const specsOf = <Spec>(given: Readonly<Record<string, Spec>> | undefined, what: string): [string, Spec][] =>
    entriesOf(given, what).map(([name, spec]) =>
      typeof spec === "object" && spec !== null
        ? [`${what}.${name}`, spec]
        : refuse(`${what}.${name} must be an object.`),
    );

  among(node.kind, "kind", NODE_KINDS);
  if (node.side !== undefined) among(node.side, "side", ["server", "client"]);
  mustBeFunction(Reflect.get(node, "summary"), "summary");
  for (const hook of HOOKS) if (node[hook] !== undefined) mustBeFunction(node[hook], hook);
  for (const key of ["on", "steps"] as const)
    for (const [name, logic] of entriesOf<unknown>(node[key], key)) mustBeFunction(logic, `${key}.${name}`);

  for (const [path, { type, mode }] of [
    ...specsOf(node.fields, "fields"),
    ...specsOf(node.rows?.fields, "rows.fields"),
  ]) {
    among(type, `${path}.type`, FIELD_TYPES, TYPE_ADVICE);
    if (mode !== undefined) among(mode, `${path}.mode`, FIELD_MODES);
  }
  for (const [path, readout] of specsOf(node.readouts, "readouts")) {
    among(readout.type, `${path}.type`, VALUE_TYPES, TYPE_ADVICE);
    mustBeFunction(Reflect.get(readout, "read"), `${path}.read`);
  }
  const rowOutput = node.rows?.output && { output: node.rows.output };
  for (const [path, { adds }] of [...specsOf(node.outputs, "outputs"), ...specsOf(rowOutput, "rows")])
    for (const [name, added] of entriesOf(adds, `${path}.adds`))
      if (typeof added !== "object") among(added, `${path}.adds.${name}`, VALUE_TYPES, TYPE_ADVICE);

  specsOf(node.inputs, "inputs");
  if (node.emit || node.role || node.on?.row) return;
  if (node.rows?.input) refuse("its rows are inputs, so it needs on.row.");
  for (const input of plainShape(node).inputs.keys())
    if (!own(node.on, input))
      refuse(
        `its input "${input}" needs on.${input}.${node.inputs ? "" : " If it takes no signal, give it inputs: {}."}`,
      );
}
