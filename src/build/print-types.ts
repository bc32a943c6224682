import { toSource } from "../compiler/check/constants.ts";
import type { CuewireDocument } from "../document/schema.ts";
import { ENTITY_REMOVED, NONE, type Signature, type Tables } from "../runtime/engine/program.ts";
import { itemType, type ScalarType, type ValueType } from "../runtime/values/types.ts";

const TYPES: Record<ScalarType, string> = {
  bool: "boolean",
  int: "number",
  float: "number",
  text: "string",
  vec3: "readonly [x: number, y: number, z: number]",
  color: "string",
  entity: "string | null",
};

type Member = [name: string, type: string];
type Documented = readonly { name: string; side?: string; help?: string }[] | undefined;

/** The declaration file of a built module. */
export function printTypes(document: CuewireDocument, server: Tables, client: Tables): string {
  return printModule("BuiltProgram", printSide(document, server), printPlayersPart(document, server, client));
}

/** The same for a client-only module. Of the server's names it has only the open events. */
export function printClientTypes(document: CuewireDocument, server: Tables, client: Tables): string {
  return printModule("BuiltClient", "never", printPlayersPart(document, server, client));
}

function printPlayersPart(document: CuewireDocument, server: Tables, client: Tables): string {
  const open = new Set(document.events?.filter((event) => event.open).map(({ name }) => name));
  const openEvents = server.events.filter(({ name }) => open.has(name));
  return `client: ${printSide(document, client)};\n  open: ${printMembers(openEvents.map(withArguments), "  ")};`;
}

function printModule(type: string, server: string, playersPart: string): string {
  return `import type { ${type} } from "cuewire/runtime";

export interface Graph {
  server: ${server};
  ${playersPart}
}

declare const program: ${type}<Graph>;
export default program;
`;
}

function printSide(document: CuewireDocument, { side, variables, events, actions, queries }: Tables): string {
  const group = (title: string, members: Member[], declared: Documented): Member => {
    const mine = declared?.filter((declaration) => (declaration.side ?? "server") === side);
    return [title, printMembers(members, "    ", new Map(mine?.map(({ name, help }) => [name, help])))];
  };
  const stored = (perEntity: boolean): Member[] =>
    variables.filter(({ slot }) => (slot !== NONE) === perEntity).map(({ name, type }) => [name, printType(type)]);
  const asked = queries.map((query): Member => [
    query.name,
    `(args: ${printArguments(query)}) => ${printType(query.returns!)}`,
  ]);
  return printMembers(
    [
      group("variables", stored(false), document.variables),
      group("entityVariables", stored(true), document.variables),
      group("events", events.slice(ENTITY_REMOVED + 1).map(withArguments), document.events),
      group("actions", actions.map(withArguments), document.actions),
      group("queries", asked, document.queries),
    ],
    "  ",
  );
}

function printMembers(members: Member[], indent: string, help?: ReadonlyMap<string, string | undefined>): string {
  const lines = members.map(([name, type]) => {
    const comment = help?.get(name)?.replace(/\*\//g, "*\\/").replace(/\s+/g, " ");
    return `${comment ? `${indent}  /** ${comment} */\n` : ""}${indent}  ${printKey(name)}: ${type};\n`;
  });
  return lines.length === 0 ? "{}" : `{\n${lines.join("")}${indent}}`;
}

function withArguments(signature: Signature): Member {
  return [signature.name, printArguments(signature)];
}

function printArguments({ names, types }: Signature): string {
  return names.length === 0
    ? "{}"
    : `{ ${names.map((name, i) => `${printKey(name)}: ${printType(types[i]!)}`).join("; ")} }`;
}

function printKey(name: string): string {
  return /^[a-z_]\w*$/i.test(name) ? name : toSource(name);
}

function printType(type: ValueType): string {
  const item = itemType(type);
  return item ? `ReadonlyArray<${TYPES[item]}>` : TYPES[type as ScalarType];
}
