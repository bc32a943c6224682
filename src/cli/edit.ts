import { existsSync } from "node:fs";
import openInBrowser from "open";
import { loadCustomNodes } from "../build/custom-nodes.ts";
import { bundleNodes } from "./server/nodes-bundle.ts";
import { serveEditor } from "./server/start.ts";
import { plain, print } from "./shared/terminal.ts";

export interface EditOptions {
  readonly port?: number;
  readonly open: boolean;
  readonly nodes?: string;
}

/** Serves the editor until the process is stopped. */
export async function edit(path: string | undefined, { port, open, nodes }: EditOptions): Promise<void> {
  await loadCustomNodes(nodes);
  if (nodes !== undefined) await bundleNodes(nodes);
  const { url, linkUrl } = await serveEditor(path, { nodes, port });
  print(url);
  print(`${path === undefined ? "Files are kept in the browser" : `Saving to ${plain(path)}`}. Press Ctrl+C to stop.`);
  if (path !== undefined && !existsSync(path)) print(`There is no ${plain(path)} yet. The first edit makes it.`);
  if (linkUrl) print(`To debug a running game, have it call: link(runtime, "${linkUrl}")`);
  if (open) await openInBrowser(url).catch(() => print("No browser could be opened, so open that address yourself."));
}
