import { analyze } from "../../compiler/check/analyze.ts";
import type { NodeLibrary } from "../../definition/node.ts";
import type { Diagnostic } from "../../document/diagnostics.ts";
import { valueAt } from "../../document/name-ids.ts";
import type { CuewireDocument } from "../../document/schema.ts";
import type { Renaming } from "./rename.ts";

/** Whether the problem is an expression that reads this per-entity variable without saying whose. */
export function lacksWhose({ code, subject }: Diagnostic, variable: string): boolean {
  return code === "per-entity" && subject?.name === variable;
}

/** Plans to put `who.` before each such reading. */
export function planSayingWhose(document: CuewireDocument, library: NodeLibrary, variable: string): Renaming {
  const { diagnostics, references } = analyze(document, library, { references: true });
  const faulty = new Set(
    diagnostics.filter((each) => lacksWhose(each, variable)).map(({ subject }) => String(subject!.at?.path)),
  );
  const replacements = references
    .filter(({ kind, name, path, range }) => {
      if (kind !== "variable" || name !== variable || !range || !faulty.has(String(path))) return false;
      return !(valueAt(document, path) as string).slice(0, range[0]).trimEnd().endsWith(".");
    })
    .map(({ path, range }) => ({ at: { path, range }, text: `who.${variable}` }));
  return { replacements, identities: [] };
}
