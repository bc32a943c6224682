import { toSource } from "../compiler/check/constants.ts";
import { declarationsIn } from "../document/name-ids.ts";
import type { CuewireDocument } from "../document/schema.ts";
import { ENTITY_REMOVED, NONE, sharedList, type Signature, type Tables } from "../runtime/engine/program.ts";
import type { DataRow } from "../runtime/values/data.ts";
import { itemType, own, type ScalarType, type ValueType } from "../runtime/values/types.ts";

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
/** A game writes a row as its id, and is given it whole. */
type Form = "written" | "given";
type Documented = readonly { name: string; side?: string; help?: string }[] | undefined;

/** The declaration file of a built module. */
export function printTypes(document: CuewireDocument, server: Tables, client: Tables): string {
  return printModule(
    "BuiltProgram",
    printSide(document, server),
    printPlayersPart(document, server, client),
    printData(document, server),
  );
}

/** The same for a client-only module. Of the server's names it has only the open events. */
export function printClientTypes(document: CuewireDocument, server: Tables, client: Tables): string {
  return printModule("BuiltClient", "never", printPlayersPart(document, server, client), printData(document, client));
}

function printPlayersPart(document: CuewireDocument, server: Tables, client: Tables): string {
  const open = new Set(document.events?.filter((event) => event.open).map(({ name }) => name));
  const openEvents = server.events.filter(({ name }) => open.has(name));
  return `client: ${printSide(document, client)};\n  open: ${printMembers(
    openEvents.map((event) => withArguments(event, "written")),
    "  ",
  )};`;
}

function printModule(type: string, server: string, playersPart: string, data: string): string {
  return `import type { ${type} } from "cuewire/runtime";
${data}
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
  // The game names a level's variables without the level, and cannot name those of a subgraph.
  const levels = new Set(document.levels?.map(({ name }) => name));
  const named = new Map(
    variables.flatMap((row) => {
      const [first, second, third] = row.name.split("/");
      return second === undefined || (third === undefined && levels.has(first!))
        ? [[second ?? first!, row] as const]
        : [];
    }),
  );
  const stored = (perEntity: boolean): Member[] =>
    [...named]
      .filter(([, { slot }]) => (slot !== NONE) === perEntity)
      .map(([name, { type }]) => [name, printType(type)]);
  const constants = [...named].flatMap(([name, row]) => (row.const ? name : []));
  const endings = actions.flatMap(({ name, waits }): Member[] =>
    waits
      ? [
          [
            name,
            `{ exit: ${waits.exits.map((exit) => toSource(exit)).join(" | ")}; values: ${printArguments({ name, ...waits }, "written")} }`,
          ],
        ]
      : [],
  );
  const asked = queries.map((query): Member => [
    query.name,
    `(args: ${printArguments(query, "given")}) => ${printType(query.returns!)}`,
  ]);
  return printMembers(
    [
      group("variables", stored(false), declarationsIn(document, "variable")),
      group("entityVariables", stored(true), declarationsIn(document, "variable")),
      group(
        "events",
        events.slice(ENTITY_REMOVED + 1).map((event) => withArguments(event, "written")),
        document.events,
      ),
      group(
        "actions",
        actions.map((action) => withArguments(action, "given")),
        document.actions,
      ),
      group("endings", endings, undefined),
      [
        "levels",
        side === "server" && levels.size > 0 ? Array.from(levels, (name) => toSource(name)).join(" | ") : "never",
      ],
      group("queries", asked, document.queries),
      ...(constants.length > 0 ? [["constants", printUnion(constants)] as Member] : []),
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

function withArguments(signature: Signature, form: Form): Member {
  return [signature.name, printArguments(signature, form)];
}

function printArguments({ names, types }: Signature, form: Form): string {
  return names.length === 0
    ? "{}"
    : `{ ${names.map((name, i) => `${printKey(name)}: ${printType(types[i]!, form)}`).join("; ")} }`;
}

function printKey(name: string): string {
  return /^[a-z_]\w*$/i.test(name) ? name : toSource(name);
}

function printType(type: ValueType, form: Form = "written"): string {
  const item = itemType(type);
  if (item) return `ReadonlyArray<${printType(item, form)}>`;
  return own(TYPES, type) ?? `${form === "written" ? "Names" : "Values"}[${toSource(type)}]`;
}

function printUnion(texts: readonly string[]): string {
  return texts.map(toSource).join(" | ") || "never";
}

function printData({ enums = [], tables = [] }: CuewireDocument, side: Tables): string {
  const data = sharedList<DataRow>(side, "data");
  if (data.length === 0) return "";
  const help = new Map([...enums, ...tables].map(({ name, help }) => [name, help]));
  const names = data.map(({ name, ids }): Member => [name, printUnion(ids)]);
  const values = data.map(({ name, columns }): Member => {
    const id = printType(name as ValueType);
    const cells = columns?.map(([column, type]) => `; ${printKey(column)}: ${printType(type)}`);
    return [name, cells ? `{ id: ${id}${cells.join("")} }` : id];
  });
  return `
/** The values of each enum, and the ids of each table's rows. */
export interface Names ${printMembers(names, "", help)}

/** What an action or a query is given for each: an enum's value, or a whole row. */
export interface Values ${printMembers(values, "", help)}
`;
}
