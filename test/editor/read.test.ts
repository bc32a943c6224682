import { expect, test } from "vitest";
import { FILE_LIMITS } from "../../src/document/limits.ts";
import { readDocument } from "../../src/editor/files/read.ts";

test("a file is limited by its characters, as on the command line, and not by its bytes", async () => {
  const description = "門".repeat(FILE_LIMITS.characters / 3 + 1);
  const file = new Blob([JSON.stringify({ cuewire: 2, description, graphs: [] })]);
  expect(file.size).toBeGreaterThan(FILE_LIMITS.characters);
  expect((await readDocument(file)).document.description).toHaveLength(description.length);
  await expect(readDocument(new Blob([file, file, file]))).rejects.toThrow(/longer than/);
});
