import { readFileSync } from "node:fs";
import { type AnyNode, type ObjectExpression, parse, type Property } from "acorn";
import type { Plugin } from "vite";
import { nodeLogicName, LOAD_SIDE } from "../src/build/link-names.ts";
import * as registry from "../src/nodes/registry.ts";

/** Marks the id of a node module's stripped copy, which no file holds. */
const STRIPPED = ".logic.ts";

/** The keys of a definition that a running graph never reads. Any other is kept. */
const COMPILER_KEYS = new Set([
  "title",
  "icon",
  "explain",
  "help",
  "keywords",
  "presets",
  "starter",
  "summary",
  "status",
  "check",
  "side",
  "fields",
  "rows",
  "inputs",
  "outputs",
  "shape",
  "link",
  "precache",
  "lasts",
  "holdsSignals",
  "isSingle",
  "source",
  "emit",
]);

/**
 * Gives `cuewire/runtime` the exports that built modules link to: the operations, and a copy of each standard node
 * that holds only its logic.
 */
export function nodeLogic(): Plugin[] {
  return [
    {
      name: "node-logic",
      enforce: "pre",
      async resolveId(source, importer) {
        if (!importer?.endsWith(STRIPPED) && !source.endsWith(STRIPPED)) return null;
        const resolved = await this.resolve(source.replace(STRIPPED, ".ts"), importer?.replace(STRIPPED, ".ts"));
        return resolved?.id.includes("/src/nodes/") ? resolved.id.replace(/\.ts$/, STRIPPED) : resolved;
      },
      load(id) {
        if (id.endsWith(STRIPPED)) return readFileSync(id.replace(STRIPPED, ".ts"), "utf8");
        return id.endsWith("/src/runtime-entry.ts") ? readFileSync(id, "utf8") + linkExports() : null;
      },
    },
    { name: "strip-nodes", enforce: "post", transform: (code, id) => (id.endsWith(STRIPPED) ? strip(code) : null) },
  ];
}

function linkExports(): string {
  const nodes = Object.keys(registry).map((name) => `${name} as ${nodeLogicName(name)}`);
  return `
    export * from "./runtime/operations.ts";
    export { loadSide as ${LOAD_SIDE} } from "./runtime/engine/program.ts";
    export { withClientGraphs, withCodecs, withEarshot } from "./runtime/link.ts";
    export { nodesIn } from "./runtime/engine/node-logic.ts";
    export { hotProgram } from "./runtime/hot.ts";
    export { ${nodes.join(", ")} } from "./nodes/registry${STRIPPED}";`;
}

/**
 * Blanks out what a running graph never reads: help, the compiler's keys in what is given to `defineNode` or another
 * `define…` helper, and what a `describe…` call spreads into a definition. The bundler then drops whatever only they used.
 */
function strip(code: string): string {
  const characters = code.split("");
  const remove = ({ properties, end }: ObjectExpression, unwanted: (key: string) => boolean): void => {
    for (const [i, property] of properties.entries()) {
      if (property.type === "Property" ? unwanted(keyOf(property)) : calleeOf(property.argument).startsWith("describe"))
        characters.fill(" ", property.start, properties[i + 1]?.start ?? end - 1);
    }
  };
  for (const node of descendants(parse(code, { ecmaVersion: "latest", sourceType: "module" }))) {
    if (node.type === "ObjectExpression") remove(node, (key) => key === "help");
    const [definition] = node.type === "CallExpression" ? node.arguments : [];
    if (definition?.type !== "ObjectExpression") continue;
    // All effects share one logic, which needs only their type.
    if (calleeOf(node) === "defineEffect") remove(definition, (key) => key !== "type");
    else if (calleeOf(node).startsWith("define")) remove(definition, (key) => COMPILER_KEYS.has(key));
  }
  return characters.join("");
}

/** The name of the function that an expression calls. Empty if it is no such call. */
function calleeOf(node: AnyNode): string {
  return node.type === "CallExpression" && node.callee.type === "Identifier" ? node.callee.name : "";
}

function keyOf({ key, computed }: Property): string {
  return key.type === "Identifier" && !computed ? key.name : "";
}

function* descendants(node: AnyNode): Generator<AnyNode> {
  yield node;
  for (const child of Object.values(node).flat()) if (typeof child?.type === "string") yield* descendants(child);
}
