import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";
import openInBrowser from "open";
import { loadCustomNodes } from "../build/custom-nodes.ts";
import { locateProject, projectAround } from "../build/project-files.ts";
import { PROJECT_FILE } from "../project/parts.ts";
import { EditedFile } from "./server/edited-file.ts";
import { EditedProject } from "./server/edited-project.ts";
import { bundleNodes } from "./server/nodes-bundle.ts";
import { startEditServer } from "./server/server.ts";
import { Failure } from "./shared/failure.ts";
import { plain, print } from "./shared/terminal.ts";

export interface EditOptions {
  readonly port?: number;
  readonly open: boolean;
  readonly nodes?: string;
}

/** This module is in dist/cli when installed, and in src/cli in a checkout. */
const EDITOR = fileURLToPath(new URL("../../dist/editor/", import.meta.url));

/** A part stands for its project, even one that is not there yet. */
function toEdit(path: string): EditedFile | EditedProject {
  const { folder, main } = locateProject(path);
  const project = main === PROJECT_FILE && existsSync(folder) ? folder : projectAround(path);
  return project === undefined ? new EditedFile(path) : new EditedProject(project);
}

/** Serves the editor until the process is stopped. */
export async function edit(path: string | undefined, { port, open, nodes }: EditOptions): Promise<void> {
  const file = path === undefined ? undefined : toEdit(path);
  file?.checkUsable();
  await loadCustomNodes(nodes);
  if (nodes !== undefined) bundleNodes(nodes);
  if (!existsSync(`${EDITOR}index.html`)) throw new Failure('The editor has not been built. Run "npm run build".');

  const { url } = await startEditServer({ editor: EDITOR, file, nodes, port });
  print(url);
  print(`${path === undefined ? "Files are kept in the browser" : `Saving to ${plain(path)}`}. Press Ctrl+C to stop.`);
  if (open) await openInBrowser(url).catch(() => print("No browser could be opened, so open that address yourself."));
}
