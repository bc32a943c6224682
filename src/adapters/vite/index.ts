import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { basename, resolve, sep } from "node:path";
import type { DevEnvironment, EnvironmentModuleNode, Plugin, ResolvedConfig, ViteDevServer } from "vite";
import { buildGraph } from "../../build/build-graph.ts";
import { loadCustomNodes } from "../../build/custom-nodes.ts";
import { filesFrom } from "../../build/graph-file.ts";
import { locateDiagnostic } from "../../build/locate.ts";
import {
  fromHere,
  locateProject,
  openProject,
  partPaths,
  projectAround,
  type ProjectLocation,
  withBundle,
} from "../../build/project-files.ts";
import type { NodeType } from "../../definition/node.ts";
import { CompileError, formatDiagnostic, isError } from "../../document/diagnostics.ts";
import { PROJECT_FILE } from "../../project/parts.ts";
import { Resolver } from "../../project/resolve.ts";
import { checkOptions } from "../../runtime/engine/option-checks.ts";
import { ART_QUERY, ART_TYPES, artModule } from "./art.ts";
import { Editors } from "./editors.ts";
import { importNodes } from "./nodes.ts";

export interface CuewirePluginOptions {
  /** A module that exports the game's own nodes, relative to Vite's root. */
  nodes?: string;
  /** Writes NAME.cuewire.d.json.ts beside each graph that is imported. On by default. */
  types?: boolean;
  /** In development, serves the editor too, and joins the running game to it. On by default. */
  editor?: boolean;
}

const OPTION_TYPES: Record<string, string> = { nodes: "string", types: "boolean", editor: "boolean" };
const GRAPH_FILE = /[./]cuewire\.json$/;
const CLIENT_QUERY = "?client";
/**
 * Only a graph's module leads to these, and Vite would reload the page on finding them. It does not bundle a linked
 * package, but it does bundle what that imports.
 */
const FOUND_LATE = import.meta.url.includes("/node_modules/")
  ? ["cuewire/runtime", "cuewire/debug"]
  : ["cuewire > fflate", "cuewire > ws"];

interface ImportedGraph {
  readonly file: string;
  /** What follows its name in the import, if anything. */
  readonly query: string;
  /** Kept from one load to the next, so that only the levels that have changed are parsed again. */
  resolver?: { folder: string; resolver: Resolver };
  /** Its parts and the files that they name, as of its last load. */
  readonly sources: Set<string>;
}

/** As Vite spells a path. */
function vitePath(...steps: string[]): string {
  return resolve(...steps)
    .split(sep)
    .join("/");
}

/** Whether a file's change, arrival or removal can change the graph. */
function dependsOn({ file, sources }: ImportedGraph, changed: string): boolean {
  if (sources.has(changed)) return true;
  const project = GRAPH_FILE.test(changed) ? projectAround(file) : undefined;
  return project !== undefined && (basename(changed) === PROJECT_FILE || projectAround(changed) === project);
}

/**
 * Makes `import program from "./NAME.cuewire.json"` give a built program, which is hot reloaded. A project's
 * `cuewire.json` gives the whole project. With `?client` after the name, it gives only the client side,
 * and with `?art`, the tiles and sprites of its 2D levels.
 */
export default function cuewire(given: CuewirePluginOptions = {}): Plugin {
  checkOptions(given, OPTION_TYPES, "cuewire");
  const { nodes: nodesOption, types = true, editor = true } = given;
  /** By module id. The id does not end in .json, which keeps Vite's own JSON plug-in away. */
  const graphFiles = new Map<string, ImportedGraph>();
  let nodesFile: string | undefined;
  let nodes: Promise<NodeType[]> | undefined;
  /** The module of nodes, and each of the game's files that it has imported. */
  const nodeSources = new Set<string>();
  let config: ResolvedConfig;
  let server: ViteDevServer | undefined;
  let editors: Editors | undefined;

  /** The modules that a file's change, arrival or removal has put out of date. */
  function graphsAfter(file: string, { moduleGraph }: DevEnvironment): EnvironmentModuleNode[] {
    const stale = [...graphFiles].filter(([, graph]) => nodeSources.has(file) || dependsOn(graph, file));
    return stale.flatMap(([id]) => moduleGraph.getModuleById(id) ?? []);
  }

  return {
    name: "cuewire",
    enforce: "pre",

    config: () => ({
      // A production build gives workers none of the page's plug-ins.
      worker: { plugins: () => [cuewire({ nodes: nodesOption, types })] },
      optimizeDeps: { include: FOUND_LATE },
    }),

    configResolved(resolved) {
      config = resolved;
      nodesFile = nodesOption && vitePath(config.root, nodesOption);
      if (nodesFile) nodeSources.add(nodesFile);
    },

    configureServer(started) {
      server = started;
      if (editor) editors = new Editors(started, nodesFile);
    },

    async resolveId(source, importer) {
      const query = [CLIENT_QUERY, ART_QUERY].find((each) => source.endsWith(each)) ?? "";
      const path = source.slice(0, source.length - query.length);
      const resolved = GRAPH_FILE.test(path) ? await this.resolve(path, importer) : null;
      if (!resolved) return null;
      const id = `\0cuewire:${resolved.id}${query.replace("?", ".")}.js`;
      if (!graphFiles.has(id)) graphFiles.set(id, { file: resolved.id, query, sources: new Set() });
      return id;
    },

    async load(id) {
      const graph = graphFiles.get(id);
      if (!graph) return null;
      const { file, query, sources } = graph;
      const clientOnly = query === CLIENT_QUERY;
      const writesTypes = types && !file.includes("/node_modules/");
      const location = locateProject(file);
      const { folder } = location;
      if (graph.resolver?.folder !== folder) graph.resolver = { folder, resolver: new Resolver(filesFrom(folder)) };
      const watch = (paths: readonly string[]): void => {
        for (const path of paths.map((each) => vitePath(folder, each))) {
          sources.add(path);
          // The server would take a watched file for an import, which one that is missing or public cannot be.
          if (server) server.watcher.add(path);
          else this.addWatchFile(path);
        }
      };
      try {
        watch(partPaths(location));
        // For the parts that are yet to be made.
        if (location.main === PROJECT_FILE) server?.watcher.add(folder);
        const project = await openProject(location, graph.resolver.resolver);
        watch(project.resolved.files);
        if (query === ART_QUERY) {
          // This throws while a level cannot be read, so the game keeps the art that it has.
          withBundle(project, () => ({ warnings: [] }));
          const art = artModule(project.resolved, folder, this.environment.config.publicDir);
          watch(art.pictures);
          if (writesTypes) writeIfChanged(file.replace(/\.json$/, ".art.d.ts"), ART_TYPES);
          return art.module;
        }
        const options = {
          nodes: await (nodes ??= loadCustomNodes(nodesFile, (path) => importNodes(path, config, nodeSources))),
          nodesImport: nodesFile,
          hot: server !== undefined,
          link: this.environment.config.consumer === "client" ? await editors?.linkFor(file) : undefined,
          clientOnly,
        };
        const built = withBundle(project, (bundle) => buildGraph(bundle, options));
        for (const warning of fromHere(location, built.warnings)) this.warn(formatDiagnostic(warning));
        if (writesTypes) writeTypes(file, built.types, clientOnly);
        return built.module;
      } catch (thrown) {
        if (thrown instanceof CompileError) throw overlayError(location, thrown);
        nodes = undefined;
        throw thrown;
      } finally {
        for (const source of nodeSources) if (existsSync(source)) this.addWatchFile(source);
      }
    },

    watchChange(file) {
      if (nodeSources.has(file)) nodes = undefined;
      // With hot reloading turned off, nothing else would.
      for (const environment of Object.values(server?.environments ?? {}))
        for (const graph of graphsAfter(file, environment)) environment.moduleGraph.invalidateModule(graph);
    },

    hotUpdate({ file, modules }) {
      const graphs = graphsAfter(file, this.environment);
      // A graph that has never loaded cannot take an update, and its page has not started.
      if (graphs.some(({ isSelfAccepting }) => !isSelfAccepting)) this.environment.hot.send({ type: "full-reload" });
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
function overlayError(location: ProjectLocation, { message, diagnostics }: CompileError): Error {
  const first = diagnostics.find(isError)!;
  const file = vitePath(location.folder, first.file!);
  const hasPlace = first.line !== undefined || first.graph !== undefined;
  const text = hasPlace && existsSync(file) ? readFileSync(file, "utf8") : "";
  const place = locateDiagnostic(text, first);
  const frame = place && `${place.line} | ${text.split("\n")[place.line - 1]?.trim().slice(0, 300) ?? ""}`;
  return Object.assign(new Error(message), {
    id: file,
    loc: place && { file, ...place },
    frame,
    stack: "",
    plugin: "cuewire",
  });
}
