import { type CuewireDocument, FORMAT_VERSION } from "./schema.ts";

/** The kinds of output that a format 1 graph can make now, and did not then. */
const KINDS_SINCE_FORMAT_1 = ["added", "removed"];

/** The document in today's format. It shares its parts with the original, and is the original if that is up to date. */
export function migrate(document: CuewireDocument): CuewireDocument {
  if (document.cuewire === FORMAT_VERSION) return document;
  const scenarios = document.scenarios?.map((each) => (each.exact ? { ...each, ignore: KINDS_SINCE_FORMAT_1 } : each));
  return { ...document, cuewire: FORMAT_VERSION, ...(scenarios && { scenarios }) };
}
