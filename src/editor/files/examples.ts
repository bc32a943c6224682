import { parseDocument } from "../../document/parse.ts";
import type { CuewireDocument } from "../../document/schema.ts";
import type { GivenFile } from "./backend.ts";
import { readGraphFiles } from "./read.ts";

const FIRST = "showpiece";
/** The project of the Phaser host. */
const ADVENTURE = { name: "adventure", folder: "../../../hosts/phaser/game/" };

const singles = import.meta.glob<string>("../../../examples/*.cuewire.json", { query: "?raw", import: "default" });
const lessons = import.meta.glob<string>("../../../docs/graphs/*.cuewire.json", { query: "?raw", import: "default" });
const parts = import.meta.glob<string>("../../../hosts/phaser/game/**/*cuewire.json", {
  query: "?raw",
  import: "default",
});
const named = import.meta.glob<string>("../../../hosts/phaser/game/**/*.{tmj,tsj,tiled-project,png,csv}", {
  query: "?url&no-inline",
  import: "default",
  eager: true,
});

/** The name of the example that a path leads to, if it is one of `examples` or of the manual's `graphs`. */
export function exampleAt(path: string): string | undefined {
  const [, folder, name] = /\b(examples|graphs)\/([^/]+)\.cuewire\.json$/.exec(path) ?? [];
  return folder === "graphs" ? `guide-${name}` : name;
}

const loaders = new Map<string, () => Promise<CuewireDocument>>([
  ...Object.entries({ ...singles, ...lessons }).map(
    ([path, load]) => [exampleAt(path)!, async () => parseDocument(await load())] as const,
  ),
  [ADVENTURE.name, async () => (await readGraphFiles(await filesOf(parts, (load) => load()))).document],
]);

/** Those in the gallery. The one that a first visit opens comes first. */
export const EXAMPLE_NAMES = [
  ...new Set([FIRST, ADVENTURE.name, ...Object.keys(singles).map((path) => exampleAt(path)!)]),
];

export async function loadExample(name: string): Promise<CuewireDocument> {
  const load = loaders.get(name);
  if (!load) throw new Error("There is no such example.");
  return load();
}

/** Its level files, tilesets, pictures and spreadsheets. */
export function filesOfExample(name: string): Promise<GivenFile[]> {
  return filesOf(name === ADVENTURE.name ? named : {}, async (url) => {
    const response = await fetch(url);
    if (!response.ok) throw new Error(`${url} could not be fetched.`);
    return response.blob();
  });
}

function filesOf<Source>(
  sources: Record<string, Source>,
  load: (source: Source) => Promise<BlobPart>,
): Promise<GivenFile[]> {
  return Promise.all(
    Object.entries(sources).map(async ([whole, source]) => {
      const path = whole.slice(ADVENTURE.folder.length);
      return { path, file: new File([await load(source)], path) };
    }),
  );
}
