/** Reads a level in any format, which it tells by the contents. */
import { type Files, inFile, readNamedFile } from "../document/files.ts";
import { isRecord } from "../runtime/values/types.ts";
import { jsonInGlb } from "./gltf/glb.ts";
import { readModel } from "./gltf/read-model.ts";
import { splitFrom } from "./kinds.ts";
import { levelsOf, readLdtkLevel } from "./ldtk/read-level.ts";
import { type LdtkProject, project } from "./ldtk/schema.ts";
import type { Level } from "./model/level.ts";
import { refuse } from "./model/limits.ts";
import { shaped, textOf } from "./model/text.ts";
import { parseTiled } from "./tiled/files.ts";
import { readTiledMap } from "./tiled/read-map.ts";

type Parsed = { format: "ldtk"; project: LdtkProject } | { format: "tiled" | "gltf"; json: unknown };

/** The levels of one world share the work of parsing it. */
const worlds = new WeakMap<Uint8Array, Promise<Parsed>>();

/** Throws a CompileError that names the cause, and the file if it is inside one. `classes` is a Tiled project. */
export async function readLevel(from: string, files: Files, classes?: string): Promise<Level> {
  const [path, part] = splitFrom(from);
  const bytes = await readNamedFile(files, path, "level");
  try {
    const parsed = await parse(bytes);
    if (parsed.format === "ldtk") return await readLdtkLevel(parsed.project, path, part, files);
    if (parsed.format === "gltf") return readModel(parsed.json, path, part);
    if (part !== undefined) refuse('A Tiled map is one level, so nothing can follow a "#".');
    return await readTiledMap(parsed.json, path, files, classes);
  } catch (thrown) {
    throw inFile(path, thrown);
  }
}

/** What can follow the "#", for a designer to choose from. Empty unless the file is an LDtk project. */
export async function levelNames(bytes: Uint8Array): Promise<string[]> {
  const parsed = await parse(bytes);
  if (parsed.format !== "ldtk") return [];
  return levelsOf(parsed.project).map(({ names }) => names[parsed.project.worlds.length > 1 ? 1 : 0] ?? "");
}

function parse(bytes: Uint8Array): Promise<Parsed> {
  const parsing = worlds.get(bytes) ?? parseAfresh(bytes);
  worlds.set(bytes, parsing);
  return parsing.then((parsed) => {
    if (parsed.format !== "ldtk") worlds.delete(bytes);
    return parsed;
  });
}

async function parseAfresh(bytes: Uint8Array): Promise<Parsed> {
  const text = textOf(jsonInGlb(bytes) ?? bytes);
  if (text.startsWith("version https://git-lfs"))
    refuse("This is only Git LFS's note of where the file is.", 'Run "git lfs pull".');
  const json = await parseTiled(text);
  if (isRecord(json)) {
    if ("asset" in json) return { format: "gltf", json };
    if ("defs" in json || "jsonVersion" in json) return { format: "ldtk", project: shaped(project, json) };
    if (json.type === "map" || (json.type === undefined && "layers" in json)) return { format: "tiled", json };
    if ("layerInstances" in json)
      refuse("This is one level of an LDtk project.", "Name the project and the level, as in world.ldtk#Cellar.");
  }
  return refuse("This is not a Tiled map, an LDtk project or a glTF file.");
}
