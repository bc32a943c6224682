/** Tells level files and what goes with them from other files, without reading them through. */

export const LEVEL_ENDINGS = [".tmj", ".tmx", ".ldtk", ".gltf", ".glb"];
export const SHEET_ENDINGS = [".csv", ".tsv"];

const PICTURE_ENDINGS = [".png", ".jpg", ".jpeg", ".gif", ".webp", ".avif", ".bmp", ".svg", ".ktx2"];
const COMPANION_ENDINGS = [".tsj", ".tx", ".tj", ".tiled-project", ".ldtkl", ".bin", ...PICTURE_ENDINGS];

/** These find the formats that share their endings with other things: `.json`, `.xml` and `.tsx`. */
const LEVEL_TEXT = /^\s*(\{[^]*"(tilewidth|jsonVersion|scenes)"\s*:|(<[?!][^>]*>\s*)*<map\s)/;
const COMPANION_TEXT = /^\s*(\{[^]*"type"\s*:\s*"(tileset|template)"|(<[?!][^>]*>\s*)*<(tileset|template)[\s>])/;

export function hasEnding(path: string, endings: readonly string[]): boolean {
  return endings.some((ending) => path.toLowerCase().endsWith(ending));
}

/** A companion is a tileset, a template, a picture or the like. `text` is asked for only if the name does not say. */
export function kindOfFile(path: string, text: () => string): "level" | "sheet" | "companion" | undefined {
  if (hasEnding(path, LEVEL_ENDINGS)) return "level";
  if (hasEnding(path, SHEET_ENDINGS)) return "sheet";
  if (hasEnding(path, COMPANION_ENDINGS)) return "companion";
  const contents = text();
  if (!LEVEL_TEXT.test(contents)) return COMPANION_TEXT.test(contents) ? "companion" : undefined;
  return /"tilewidth"/.test(contents) && !/"layers"\s*:/.test(contents) ? "companion" : "level";
}

/** A file's path, and the level or glTF scene that is named after its "#". */
export function splitFrom(from: string): [file: string, part?: string] {
  const match = /^(.*?\.(?:ldtk|json|gltf|glb))#(.+)$/is.exec(from);
  return match ? [match[1]!, match[2]] : [from];
}
