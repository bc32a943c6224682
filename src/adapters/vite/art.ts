/** The module that `cuewire.json?art` gives: the tiles and sprites of each 2D level, for a game to draw. */
import { existsSync } from "node:fs";
import { isAbsolute, relative, resolve, sep } from "node:path";
import { BANNER } from "../../build/build-graph.ts";
import type { TileDrawing } from "../../levels/model/drawing.ts";
import type { Resolved } from "../../project/resolve.ts";

export const ART_QUERY = "?art";

export const ART_TYPES = `${BANNER}declare module "*cuewire.json${ART_QUERY}" {
  const art: import("cuewire/flat").Art;
  export default art;
}
`;

/** Vite serves a public file by its path from that folder. */
function importPath(file: string, publicDir: string): string {
  const inPublic = publicDir ? relative(publicDir, file) : "..";
  const path = inPublic.startsWith("..") || isAbsolute(inPublic) ? file : `/${inPublic}`;
  return `${path.split(sep).join("/")}?url`;
}

/** `pictures` are the files that it would show, from the project's folder, even those that are missing. */
export function artModule(
  { document, readings }: Resolved,
  folder: string,
  publicDir: string,
): { module: string; pictures: string[] } {
  const drawings = readings.flatMap(({ kind, path, details }): [string, TileDrawing & { files: readonly string[] }][] =>
    kind === "scene" && details.drawing.kind === "tiles"
      ? [[path[0] === "levels" ? document.levels![path[1] as number]!.name : "", details.drawing]]
      : [],
  );
  const pictures = [...new Set(drawings.flatMap(([, { files }]) => files))];
  const present = pictures.filter((picture) => existsSync(resolve(folder, picture)));
  const json = JSON.stringify(drawings, (_key, value: unknown) => (value instanceof Float32Array ? [...value] : value));
  const lines = [
    ...present.map((file, i) => `import url${i} from ${JSON.stringify(importPath(resolve(folder, file), publicDir))};`),
    `const drawings = new Map(JSON.parse(${JSON.stringify(json)}));`,
    "for (const { layers } of drawings.values()) for (const layer of layers) layer.cells = new Float32Array(layer.cells);",
    `const urls = new Map([${present.map((file, i) => `[${JSON.stringify(file)}, url${i}]`).join(", ")}]);`,
    // The game holds the first version's object, so each later one fills that.
    "export default Object.assign(import.meta.hot ? (import.meta.hot.data.art ??= {}) : {}, { drawings, urls });",
    "import.meta.hot?.accept();",
  ];
  return { module: `${BANNER}${lines.join("\n")}\n`, pictures };
}
