import { dirname, relative, resolve } from "node:path";
import { glob } from "tinyglobby";
import type { ViteDevServer } from "vite";
import { projectAround } from "../../build/project-files.ts";
import type { EditServer } from "../../cli/server/server.ts";
import { serveEditor } from "../../cli/server/start.ts";
import { PROJECT_FILE } from "../../project/parts.ts";
import { messageOf } from "../../runtime/engine/fault.ts";
import { bundleForEditor } from "./nodes.ts";

/** A project's folder, or a file that is in none. */
function documentOf(file: string): string {
  return resolve(file.endsWith(`/${PROJECT_FILE}`) ? dirname(file) : (projectAround(file) ?? file));
}

/**
 * The editors that run beside Vite's server, one for each project. Each has a port of its own on loopback, so it stays
 * private when the game is served to a network, and a browser gives the two pages a thread each.
 */
export class Editors {
  private readonly started = new Map<string, Promise<EditServer | undefined>>();

  constructor(
    private readonly vite: ViteDevServer,
    private readonly nodes: string | undefined,
  ) {
    vite.httpServer?.once("listening", () => void this.startTheOnlyOne());
    vite.httpServer?.once("close", () => {
      for (const editor of this.started.values()) void editor.then((each) => each?.close());
    });
  }

  /** What a game that runs this graph joins. Undefined where Vite has no page of its own, as under a test runner. */
  async linkFor(file: string): Promise<string | undefined> {
    if (!this.vite.httpServer?.listening || file.includes("/node_modules/")) return undefined;
    const path = documentOf(file);
    return (await (this.started.get(path) ?? this.started.set(path, this.start(path)).get(path)))?.linkUrl;
  }

  /** Where there are several, each waits until the game imports it. */
  private async startTheOnlyOne(): Promise<void> {
    const { root, build } = this.vite.config;
    const ignore = ["**/node_modules", build.outDir];
    const files = await glob([`**/${PROJECT_FILE}`, "**/*.cuewire.json"], { cwd: root, ignore, absolute: true });
    if (new Set(files.map(documentOf)).size === 1) await this.linkFor(files[0]!);
  }

  private async start(path: string): Promise<EditServer | undefined> {
    const { config, resolvedUrls } = this.vite;
    const name = relative(config.root, path) || ".";
    try {
      const editor = await serveEditor(path, {
        nodes: this.nodes,
        bundle: (entry) => bundleForEditor(entry, config),
        gameUrl: resolvedUrls?.local[0],
      });
      config.logger.info(`  ➜  Cuewire: ${editor.url} (${name})`);
      return editor;
    } catch (thrown) {
      config.logger.warn(`Cuewire's editor is not being served for ${name}. ${messageOf(thrown)}`);
      return undefined;
    }
  }
}
