import { hasLevelFile, unknownNames } from "../compiler/advice/unknown-names.ts";
import { analyze } from "../compiler/check/analyze.ts";
import { toSource } from "../compiler/check/constants.ts";
import { emitProgram, toDocument } from "../compiler/compile.ts";
import type { EmittedSide } from "../compiler/emit/emit.ts";
import type { NodeType } from "../definition/node.ts";
import type { Diagnostic } from "../document/diagnostics.ts";
import { withoutStandIns } from "../document/stand-ins.ts";
import { createLibrary } from "../nodes/library.ts";
import * as registry from "../nodes/registry.ts";
import { partsFor } from "../runtime/link.ts";
import * as operations from "../runtime/operations.ts";
import { LOAD_SIDE, nodeLogicName } from "./link-names.ts";
import { printClientTypes, printTypes } from "./print-types.ts";

export interface BuildOptions {
  nodes?: readonly NodeType[];
  /** What the built module imports to get `nodes`. */
  nodesImport?: string;
  /** The module takes part in Vite's hot reloading. */
  hot?: boolean;
  /** With `hot`: the address of an editor, which each runtime of the program joins. */
  link?: string;
  /** The module is for players, and holds only the client side. It is not hot reloaded. */
  clientOnly?: boolean;
}

export interface BuiltGraph {
  /** An ES2020 module whose default export is the program. */
  module: string;
  types: string;
  warnings: readonly Diagnostic[];
}

/** The first line of every file that is built. */
export const BANNER = "// Written by Cuewire from a graph file. Edit the graph, not this.\n";
const REGISTRY_NAMES = new Map(Object.entries(registry).map(([name, { type }]) => [type, nodeLogicName(name)]));

/** Turns a graph file, as text or parsed, into a module that needs no eval. Throws a CompileError if the file has errors. */
export function buildGraph(
  file: string | object,
  { nodes, nodesImport, hot, link, clientOnly }: BuildOptions = {},
): BuiltGraph {
  const document = toDocument(file);
  const analysis = analyze(withoutStandIns(document), createLibrary(nodes));
  const { server, client, warnings } = emitProgram(analysis);
  // The game may give these names itself, so they do not stop a build. But saving a level must not break one in silence.
  const lostNames = hasLevelFile(analysis) ? unknownNames(analysis) : [];
  const imports = new Set([`${LOAD_SIDE} as loadSide`]);
  const call = (name: string, args: string): string => {
    imports.add(name);
    return `${name}(${args})`;
  };

  const printSide = ({ tables, source }: EmittedSide): string => {
    // A word inside a text constant may match too, which costs only an import that the bundler drops.
    for (const word of new Set(source.match(/\w+/g))) if (Object.hasOwn(operations, word)) imports.add(word);
    for (const service of tables.services) imports.add(service);
    const logic = new Set<string>();
    for (const type of new Set(tables.activeNodes.map((row) => row.type))) {
      const standard = REGISTRY_NAMES.get(type);
      if (standard) imports.add(standard);
      logic.add(standard ?? `...${call("nodesIn", "customNodes")}`);
    }
    return `loadSide(\nJSON.parse(${quote(toSource(tables))}),\n${source},\n[${[...logic].join(", ")}],\n[${tables.services.join(", ")}],\n)`;
  };

  const printBothSides = (): string[] => {
    const sides = `const server = ${printSide(server)};\nconst client = ${printSide(client)};`;
    const program = partsFor(client.tables).reduce((linked, part) => call(part, linked), "{ server, client }");
    if (!hot) return [sides, `export default ${program};`];
    const reloading = call("hotProgram", `${program}, import.meta.hot`);
    return [
      ...(link ? ['import { linkEach } from "cuewire/debug";'] : []),
      sides,
      `export default ${link ? `linkEach(${reloading}, ${toSource(link)})` : reloading};`,
      "import.meta.hot?.accept();",
    ];
  };

  const lines = clientOnly ? [`export default { client: ${printSide(withoutEventTable(client))} };`] : printBothSides();
  if (imports.has("nodesIn")) lines.unshift(`import * as customNodes from ${toSource(nodesImport)};`);
  lines.unshift(`import { ${[...imports].join(", ")} } from "cuewire/runtime";`);
  return {
    module: `${BANNER}${lines.join("\n")}\n`,
    types: BANNER + (clientOnly ? printClientTypes : printTypes)(document, server.tables, client.tables),
    warnings: [...warnings, ...lostNames.map((each): Diagnostic => ({ ...each, severity: "warning" }))],
  };
}

/** The event table holds the text and node ids of the server's effects. A client that lacks it is sent each script with its first call. */
function withoutEventTable({ tables, source }: EmittedSide): EmittedSide {
  const { playback: _, ...shared } = tables.shared;
  return { tables: { ...tables, shared }, source };
}

/** Tables go in as a string: JSON parses faster than a literal does, and keeps a key such as `__proto__` a key. */
function quote(json: string): string {
  return `'${json.replace(/['\\]/g, "\\$&")}'`;
}
