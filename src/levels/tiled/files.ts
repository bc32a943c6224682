/** Reads the files that a Tiled map names. */
import { type Files, folderOf, inFile, pathIn, readNamedFile } from "../../document/files.ts";
import { valueAt } from "../../document/name-ids.ts";
import { refuse } from "../model/limits.ts";
import { isXml, jsonOf, shaped, textOf } from "../model/text.ts";
import { propertyTypes, type TiledPropertyType } from "./schema.ts";

/** How far above a map its Tiled project is looked for. */
const FOLDERS_ABOVE = 4;

export async function parseTiled(text: string): Promise<unknown> {
  return isXml(text) ? (await import("./xml.ts")).jsonOfXml(text) : jsonOf(text);
}

/** Gives a file's JSON to `read`. A problem inside the file names it. */
export async function withTiledFile<Result>(
  files: Files,
  path: string,
  what: "tileset" | "template" | "Tiled project",
  read: (json: unknown) => Result | Promise<Result>,
): Promise<Result> {
  const bytes = await readNamedFile(files, path, what);
  try {
    const json = await parseTiled(textOf(bytes));
    const type = valueAt(json, ["type"]) ?? what;
    if (type !== what) refuse(`This should be a ${what}, but it is a ${JSON.stringify(type).slice(0, 40)}.`);
    return await read(json);
  } catch (thrown) {
    throw inFile(path, thrown);
  }
}

/** The classes and enums of the project that is named, or else of the nearest one. A map does not say which is its own. */
export async function readPropertyTypes(files: Files, map: string, named?: string): Promise<TiledPropertyType[]> {
  let project = named;
  let folder = folderOf(map);
  for (let i = 0; project === undefined && i <= FOLDERS_ABOVE; i++, folder = pathIn(folder, "..")) {
    const [name] = (await files.list?.(folder, ".tiled-project")) ?? [];
    if (name !== undefined) project = pathIn(folder, name);
  }
  if (project === undefined) return [];
  return withTiledFile(files, project, "Tiled project", (json) => shaped(propertyTypes, json));
}
