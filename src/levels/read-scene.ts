import { CompileError } from "../document/diagnostics.ts";
import { readNamedFile } from "../document/files.ts";
import type { FromReader } from "../document/from.ts";
import type { SceneDocument } from "../document/schema.ts";

export const readScene: FromReader<SceneDocument, undefined> = async (from, _scene, { cached }) => {
  await cached(from, (files) => readNamedFile(files, from, "level"));
  throw new CompileError([{ severity: "error", code: "unreadable", message: `"${from}" is in no known format.` }]);
};
