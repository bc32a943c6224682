import { functionParameters, FUNCTIONS } from "../src/compiler/expression/functions.ts";
import { LIST_METHODS, type Method, parametersOf, TEXT_METHODS } from "../src/compiler/expression/methods.ts";
import { NODE_KINDS, type NodeType } from "../src/definition/node.ts";
import type { AddedType, FieldSpec } from "../src/definition/ports.ts";
import { plainShape } from "../src/definition/shape.ts";
import { standardLibrary } from "../src/nodes/library.ts";

const HEADINGS = {
  source: "Sources",
  condition: "Conditions and flow",
  waiting: "Waiting",
  state: "Variables and events",
  entity: "Entities",
  effect: "Effects and messages",
  structure: "States and subgraphs",
};

const NOTICE = "<!-- Generated from the definitions by `npm run docs`. -->";

function table(head: string[], rows: string[][]): string[] {
  const line = (cells: string[]): string => `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`;
  return rows.length === 0 ? [] : [[head, head.map(() => "---"), ...rows].map(line).join("\n")];
}

function fieldRow(name: string, spec: FieldSpec): string[] {
  const type =
    spec.choices && spec.choices.length < 9
      ? spec.choices.map((choice) => `\`${choice}\``).join(", ")
      : spec.type + (spec.unit ? ` (${spec.unit})` : "");
  const fallback =
    spec.default === undefined ? (spec.optional ? "optional" : "") : `\`${JSON.stringify(spec.default)}\``;
  return [name + (spec.mode === "literal" ? " †" : ""), type, fallback, spec.help];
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

function describeNode(node: NodeType): string[] {
  const { fields, inputs, outputs } = plainShape(node);
  const { rows, readouts = {}, presets = [] } = node;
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
  const notes = [
    node.help,
    rows?.help,
    node.side && `Only in a ${node.side} graph.`,
    presets.length > 0 && `In the palette also as ${presets.map(({ title }) => title).join(", ")}.`,
  ];
  const isPlain = ports.every(([, , help]) => help === "");
  return [
    `### ${node.title}`,
    `\`${node.type}\`. ${notes.filter(Boolean).join(" ")}`,
    ...table(
      ["Field", "Type", "Default", "Meaning"],
      [
        ...Array.from(fields, ([name, spec]) => fieldRow(named(name, spec), spec)),
        ...Object.entries(rows?.fields ?? {}).map(([name, spec]) => fieldRow(`each row's \`${name}\``, spec)),
      ],
    ),
    ...(isPlain ? [] : table(["Port", "Kind", "Meaning"], ports)),
  ];
}

function nodesPage(): string[] {
  const byKind = NODE_KINDS.map(
    (kind) =>
      [
        HEADINGS[kind],
        [...standardLibrary.values()]
          .filter((node) => node.kind === kind)
          .sort((a, b) => a.title.localeCompare(b.title, "en")),
      ] as const,
  );
  const link = ({ title }: NodeType): string => `[${title}](#${title.toLowerCase().replaceAll(" ", "-")})`;
  return [
    "# Nodes",
    "A field marked † takes only a literal. Any other also takes an [expression](expressions.md) or a data wire. Unless its entry lists ports, a node has the input `in` and the output `out`; a source has no input, and a formula has only the data output `value`. [How graphs run](how-graphs-run.md) has the rules that they share.",
    ...table(
      ["Kind", "Nodes"],
      byKind.map(([heading, nodes]) => [heading, nodes.map(link).join(", ")]),
    ),
    ...byKind.flatMap(([heading, nodes]) => [`## ${heading}`, ...nodes.flatMap(describeNode)]),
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
