import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe } from "vitest";

const folder = process.env.CUEWIRE_MESSAGE_DATA ?? join(import.meta.dirname, "../../../shared/data/usermessages");

/** Tests on data that is not ours to ship. Without the file they are skipped, and say so. */
export function describeWithData(file: string, body: (entries) => void) {
  const path = join(folder, file);
  if (existsSync(path)) return describe(file, () => body(JSON.parse(readFileSync(path, "utf8"))));
  console.warn(`Skipping the tests on ${file}: it is not in ${folder}. CUEWIRE_MESSAGE_DATA names another folder.`);
  describe.skip(`${file} is absent`, () => body([]));
}

export const hex = (bytes) => Buffer.from(bytes).toString("hex");
export const bytesOf = (text) => Uint8Array.from(Buffer.from(text.replaceAll(" ", ""), "hex"));
