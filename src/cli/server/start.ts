import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { locateProject, projectAround } from "../../build/project-files.ts";
import { PROJECT_FILE } from "../../project/parts.ts";
import { Failure } from "../shared/failure.ts";
import { EditedFile } from "./edited-file.ts";
import { EditedProject } from "./edited-project.ts";
import { type EditServer, type EditServerOptions, startEditServer } from "./server.ts";

/** This module is as deep in dist when installed as it is in src in a checkout. */
const EDITOR = fileURLToPath(new URL("../../../dist/editor/", import.meta.url));

/** A part stands for its project, even one that is not there yet. */
function toEdit(path: string): EditedFile | EditedProject {
  const { folder, main } = locateProject(path);
  const project = main === PROJECT_FILE && existsSync(folder) ? folder : projectAround(path);
  return project === undefined ? new EditedFile(path) : new EditedProject(project);
}

/** Serves the built editor for a file or a project, or with no path, for files that the browser keeps. */
export function serveEditor(
  path: string | undefined,
  options: Pick<EditServerOptions, "port" | "nodes" | "bundle" | "gameUrl">,
): Promise<EditServer> {
  const file = path === undefined ? undefined : toEdit(path);
  file?.checkUsable();
  if (!existsSync(`${EDITOR}index.html`)) throw new Failure('The editor has not been built. Run "npm run build".');
  return startEditServer({ ...options, editor: EDITOR, file });
}
