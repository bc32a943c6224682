import { hasEnding, kindOfFile } from "./kinds.ts";

/** What a `from` could be. */
export interface Offer {
  readonly from: string;
  readonly kind: "level" | "sheet";
  /** Of its file, in bytes. */
  readonly size: number;
}

/** One for each level of an LDtk project, one for any other level or a spreadsheet, and none for the rest. */
export async function offersOf(path: string, size: number, read: () => Uint8Array): Promise<Offer[]> {
  const kind = kindOfFile(path, () => new TextDecoder().decode(read()));
  if (kind !== "level") return kind === "sheet" ? [{ from: path, kind, size }] : [];
  const { levelNames } = await import("./read-level.ts");
  // What is wrong with a damaged file is said once it has been chosen.
  const names = hasEnding(path, [".ldtk", ".json"]) ? await levelNames(read()).catch(() => []) : [];
  return (names.length > 0 ? names.map((name) => `${path}#${name}`) : [path]).map((from) => ({ from, kind, size }));
}
