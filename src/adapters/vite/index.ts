import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { basename, resolve, sep } from "node:path";
import type { Plugin } from "vite";
import { buildGraph } from "../../build/build-graph.ts";
import { loadCustomNodes } from "../../build/custom-nodes.ts";
import { readGraphText } from "../../build/graph-file.ts";
import { locateDiagnostic } from "../../build/locate.ts";
import type { NodeType } from "../../definition/node.ts";
import { CompileError, type Diagnostic, formatDiagnostic } from "../../document/diagnostics.ts";

export interface CuewirePluginOptions {
  /** A module that exports the game's own nodes, relative to Vite's root. */
  nodes?: string;
  /** Writes NAME.cuewire.d.json.ts beside each graph that is imported. On by default. */
  types?: boolean;
}

const GRAPH_FILE = /\.cuewire\.json$/;
const CLIENT_QUERY = "?client";

/**
 * Makes `import program from "./NAME.cuewire.json"` give a built program, which is hot reloaded. With `?client` after
 * the name, it gives only the client side.
 */
export default function cuewire({ nodes: nodesOption, types = true }: CuewirePluginOptions = {}): Plugin {
  /** By module id. The id does not end in .json, which keeps Vite's own JSON plug-in away. */
  const graphFiles = new Map<string, { file: string; clientOnly: boolean }>();
  let nodesFile: string | undefined;
  let nodes: Promise<NodeType[]> | undefined;
  /** The module of nodes, and each of the game's files that it has imported. */
  const nodeSources = new Set<string>();
  let root: string;
  let hot = false;

  /** Node would keep the module's imports for good. Vite's runner reads them afresh each time. */
  async function importNodes(path: string): Promise<object> {
    const { runnerImport } = await import("vite");
    const recorder: Plugin = { name: "cuewire:sources", enforce: "pre", load: (id) => void nodeSources.add(id) };
    return (await runnerImport<object>(path, { root, logLevel: "silent", plugins: [recorder] })).module;
  }

  return {
    name: "cuewire",
    enforce: "pre",

    configResolved(config) {
      root = config.root;
      nodesFile = nodesOption && resolve(root, nodesOption).split(sep).join("/");
      if (nodesFile) nodeSources.add(nodesFile);
      hot = config.command === "serve";
    },

    async resolveId(source, importer) {
      const clientOnly = source.endsWith(CLIENT_QUERY);
      const path = clientOnly ? source.slice(0, -CLIENT_QUERY.length) : source;
      const resolved = GRAPH_FILE.test(path) ? await this.resolve(path, importer) : null;
      if (!resolved) return null;
      const id = `\0cuewire:${resolved.id}${clientOnly ? ".client" : ""}.js`;
      graphFiles.set(id, { file: resolved.id, clientOnly });
      return id;
    },

    async load(id) {
      const graph = graphFiles.get(id);
      if (!graph) return null;
      const { file, clientOnly } = graph;
      this.addWatchFile(file);
      let text = "";
      try {
        text = readGraphText(file);
        const built = buildGraph(text, {
          nodes: await (nodes ??= loadCustomNodes(nodesFile, importNodes)),
          nodesImport: nodesFile,
          hot,
          clientOnly,
        });
        for (const warning of built.warnings) this.warn(`${file}: ${formatDiagnostic(warning)}`);
        if (types && !file.includes("/node_modules/")) writeTypes(file, built.types, clientOnly);
        return built.module;
      } catch (thrown) {
        if (thrown instanceof CompileError) throw overlayError(file, text, thrown);
        nodes = undefined;
        throw thrown;
      } finally {
        for (const source of nodeSources) if (existsSync(source)) this.addWatchFile(source);
      }
    },

    watchChange(file) {
      if (nodeSources.has(file)) nodes = undefined;
    },

    handleHotUpdate({ file, modules, server }) {
      const ids = [...graphFiles].filter(([, graph]) => file === graph.file || nodeSources.has(file)).map(([id]) => id);
      const graphs = ids.flatMap((id) => server.moduleGraph.getModuleById(id) ?? []);
      // A graph that has never loaded cannot take an update, and its page has not started.
      if (graphs.some(({ isSelfAccepting }) => !isSelfAccepting)) server.ws.send({ type: "full-reload" });
      return graphs.length > 0 ? [...modules, ...graphs] : undefined;
    },
  };
}

function writeTypes(file: string, types: string, clientOnly: boolean): void {
  if (!clientOnly) return writeIfChanged(file.replace(/\.json$/, ".d.json.ts"), types);
  // TypeScript finds no file for an import with a query, but does match it to a pattern.
  const pattern = JSON.stringify(`*/${basename(file)}${CLIENT_QUERY}`);
  const body = types.replace(/^declare /m, "");
  writeIfChanged(file.replace(/\.json$/, ".client.d.ts"), `declare module ${pattern} {\n${body}}\n`);
}

function writeIfChanged(file: string, text: string): void {
  if (!existsSync(file) || readFileSync(file, "utf8") !== text) writeFileSync(file, text);
}

/** The diagnostics, and the line of the first error. A stack would show only the compiler's insides. */
function overlayError(file: string, text: string, { message, diagnostics }: CompileError): Error {
  const place = locateDiagnostic(text, diagnostics.find(({ severity }) => severity === "error") as Diagnostic);
  const frame = place && `${place.line} | ${text.split("\n")[place.line - 1]!.trim().slice(0, 300)}`;
  return Object.assign(new Error(message), {
    id: file,
    loc: place && { file, ...place },
    frame,
    stack: "",
    plugin: "cuewire",
  });
}
