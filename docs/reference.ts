import { readdirSync, readFileSync } from "node:fs";
import { functionParameters, FUNCTIONS } from "../src/compiler/expression/functions.ts";
import { LIST_METHODS, type Method, parametersOf, TEXT_METHODS } from "../src/compiler/expression/methods.ts";
import { NODE_KINDS, type NodeType } from "../src/definition/node.ts";
import type { AddedType, FieldSpec } from "../src/definition/ports.ts";
import { plainShape } from "../src/definition/shape.ts";
import { groupBy } from "../src/document/group-by.ts";
import { fullNameOf, graphsOf } from "../src/document/name-ids.ts";
import { parseDocument } from "../src/document/parse.ts";
import { standardLibrary } from "../src/nodes/library.ts";
import { table } from "./markdown.ts";

/** The heading of each kind, and where the guide teaches it. */
const KINDS = {
  source: ["Sources", "[Signals](signals.md), [Events](events.md) and [Entities and zones](entities.md)"],
  condition: ["Conditions and flow", "[Signals](signals.md#variables-and-gates)"],
  waiting: ["Waiting", "[Waits](waits.md)"],
  state: ["Variables and events", "[Signals](signals.md#variables-and-gates) and [Events](events.md)"],
  entity: ["Entities", "[Entities and zones](entities.md)"],
  effect: ["Effects and messages", "[What players see and hear](players.md) and [Actions](actions.md)"],
  structure: [
    "States and subgraphs",
    "[States](states.md), [Subgraphs](subgraphs.md) and [From level to level](changing-level.md)",
  ],
} as const;

/** A minor field that so many nodes have is described once. */
const SHARED_BY = 5;

const NOTICE = "<!-- Generated from the definitions by `npm run docs`. -->";

function defaultOf(spec: FieldSpec): string {
  return spec.default === undefined ? (spec.optional ? "optional" : "") : `\`${JSON.stringify(spec.default)}\``;
}

function fieldRow(name: string, spec: FieldSpec): string[] {
  const type =
    spec.choices && spec.choices.length < 9
      ? spec.choices.map((choice) => `\`${choice}\``).join(", ")
      : spec.type + (spec.unit ? ` (${spec.unit})` : "");
  return [name + (spec.mode === "literal" ? " †" : ""), type, defaultOf(spec), spec.help];
}

/** What the card says, and the name in a file where that differs. */
function named(name: string, { label }: { label?: string }): string {
  return label ? `**${label}** (\`${name}\`)` : `\`${name}\``;
}

function added(adds: Readonly<Record<string, AddedType>> = {}): string {
  const values = Object.entries(adds).map(
    ([name, type]) => `\`${name}\`${typeof type === "string" ? ` (${type})` : ""}`,
  );
  return values.length > 0 ? ` Adds ${values.join(", ")}.` : "";
}

function portRows(node: NodeType): string[][] {
  const { inputs, outputs } = plainShape(node);
  const { rows, readouts = {} } = node;
  const ports = [
    ...Array.from(inputs, ([name, { help = "" }]) => [`\`${name}\``, "input", help]),
    ...Array.from(outputs, ([name, spec]) => [
      named(name, spec),
      "output",
      ((spec.help ?? "") + added(spec.adds)).trim(),
    ]),
    ...(rows?.output?.adds ? [["each row", "output", added(rows.output.adds).trim()]] : []),
    ...Object.entries(readouts).map(([name, { type, help }]) => [`\`${name}\``, `${type} readout`, help]),
  ];
  return ports.some(([, , help]) => help) ? ports : [];
}

type Field = readonly [name: string, spec: FieldSpec];

/** The same for fields that differ at most in their default. */
function meaningOf([name, { help }]: Field): string {
  return name + help;
}

function sharedFields(nodes: NodeType[]): Map<string, Field> {
  const minor = nodes.flatMap((node) => [...plainShape(node).fields]).filter(([, { advanced }]) => advanced);
  const common = [...groupBy(minor, meaningOf)].filter(([, same]) => same.length >= SHARED_BY);
  return new Map(common.map(([meaning, same]) => [meaning, same[0]!]));
}

/** A link to a use of each type of node, in the smallest graph file that has one. */
function exampleLinks(): Map<string, string> {
  const files = ["graphs", "../examples"].flatMap((folder) =>
    readdirSync(`docs/${folder}`)
      .sort()
      .map((name) => {
        const document = parseDocument(readFileSync(`docs/${folder}/${name}`, "utf8"));
        return graphsOf(document).flatMap((graph) =>
          (graph.nodes ?? []).map(
            ({ id, type }) =>
              [type, `[${document.name}](${folder}/${name}?node=${fullNameOf(document, graph)}/${id})`] as const,
          ),
        );
      }),
  );
  return new Map(
    files
      .sort((a, b) => a.length - b.length)
      .flat()
      .reverse(),
  );
}

function describeNode(node: NodeType, shared: Map<string, Field>, example: string | undefined): string[] {
  if (!example) throw new Error(`No file in examples or docs/graphs uses the node "${node.type}".`);
  const { rows, presets = [] } = node;
  const fields = groupBy([...plainShape(node).fields], (field) => shared.has(meaningOf(field)));
  const also = fields
    .get(true)
    ?.map(([name, spec]) => named(name, spec) + (spec.default === undefined ? "" : ` = ${defaultOf(spec)}`));
  const notes = [
    node.help,
    rows?.help,
    node.side && `Only in a ${node.side} graph.`,
    presets.length > 0 && `In the palette also as ${presets.map(({ title }) => title).join(", ")}.`,
  ];
  return [
    `### ${node.title}`,
    `\`${node.type}\`. ${notes.filter(Boolean).join(" ")}`,
    `Example: ${example}. Guide: ${KINDS[node.kind][1]}.`,
    ...table(
      ["Field", "Type", "Default", "Meaning"],
      [
        ...(fields.get(false) ?? []).map(([name, spec]) => fieldRow(named(name, spec), spec)),
        ...Object.entries(rows?.fields ?? {}).map(([name, spec]) => fieldRow(`each row's \`${name}\``, spec)),
      ],
    ),
    ...(also ? [`It also has the [shared fields](#shared-fields) ${also.join(", ")}.`] : []),
    ...table(["Port", "Kind", "Meaning"], portRows(node)),
  ];
}

function nodesPage(): string[] {
  const nodes = [...standardLibrary.values()].sort((a, b) => a.title.localeCompare(b.title, "en"));
  const byKind = NODE_KINDS.map((kind) => [KINDS[kind][0], nodes.filter((node) => node.kind === kind)] as const);
  const shared = sharedFields(nodes);
  const examples = exampleLinks();
  const link = ({ title }: NodeType): string => `[${title}](#${title.toLowerCase().replaceAll(" ", "-")})`;
  return [
    "# Nodes",
    "A field marked † takes only a plain value. Any other also takes an [expression](expressions.md) or a data wire. A name in bold is what the card says, and the one after it is its name in a file. Unless its entry lists ports, a node has the input `in` and the output `out`; a source has no input, and a formula has only the data output `value`.",
    ...table(
      ["Kind", "Nodes"],
      byKind.map(([heading, listed]) => [heading, listed.map(link).join(", ")]),
    ),
    ...byKind.flatMap(([heading, listed]) => [
      `## ${heading}`,
      ...listed.flatMap((node) => describeNode(node, shared, examples.get(node.type))),
    ]),
    "## Shared fields",
    "Each node's entry names those that it has, with their defaults.",
    ...table(
      ["Field", "Type", "Meaning"],
      Array.from(shared.values(), ([name, spec]) => fieldRow(named(name, spec), spec).toSpliced(2, 1)),
    ),
  ];
}

function functionsPage(): string[] {
  const call = (name: string, parameters: object): string =>
    `\`${name}(${Object.entries(parameters)
      .map((pair) => pair.filter(Boolean).join(": "))
      .join(", ")})\``;
  const methodTable = (methods: ReadonlyMap<string, Method>): string[] =>
    table(
      ["Method", "Gives"],
      Array.from(methods, ([name, method]) => [call(name, parametersOf(method)), method.help]),
    );
  return [
    "# Functions",
    "What an [expression](expressions.md) can call. A parameter with `?` may be left out, and one with `...` repeats. A `number` is an int or a float, and the result is an int if all of them are. A query with the name of a function hides that function.",
    ...table(
      ["Function", "Gives"],
      Array.from(FUNCTIONS, ([name, called]) => [call(name, functionParameters(called)), called.help]),
    ),
    "## On lists",
    "`x => …` is an arrow function of a member and, if wanted, its index: `players().filter(p => p.hp > 0)`. `sortBy`, `minBy` and `maxBy` order numbers by size, text by its character codes, and an enum's values or a table's rows as they are listed.",
    ...methodTable(LIST_METHODS),
    "## On text",
    'These go by whole characters, so a flag, an emoji or a letter with its accents is never cut or matched in part. `length` counts UTF-16 units; for characters, write `text.split("").length`.',
    ...methodTable(TEXT_METHODS),
  ];
}

/** The pages that are generated, by path. */
export function referencePages(): Record<string, string> {
  const page = (parts: string[]): string => `${[NOTICE, ...parts].join("\n\n")}\n`;
  return { "docs/nodes.md": page(nodesPage()), "docs/functions.md": page(functionsPage()) };
}
