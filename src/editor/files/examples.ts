import { parseDocument } from "../../document/parse.ts";
import type { CuewireDocument } from "../../document/schema.ts";

const FIRST = "showpiece";

const loaders = new Map(
  Object.entries(
    import.meta.glob<string>("../../../examples/*.cuewire.json", { query: "?raw", import: "default" }),
  ).map(([path, load]) => [/([^/]+)\.cuewire\.json$/.exec(path)![1]!, load]),
);

/** The example that a first visit opens comes first. */
export const EXAMPLE_NAMES = [...loaders.keys()].sort((a, b) => Number(b === FIRST) - Number(a === FIRST));

export async function loadExample(name: string): Promise<CuewireDocument> {
  const load = loaders.get(name);
  if (!load) throw new Error("There is no such example.");
  return parseDocument(await load());
}
