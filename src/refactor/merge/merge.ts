/** Merges two versions of a document that came from a third. */
import type { NodeLibrary } from "../../definition/node.ts";
import type { CuewireDocument } from "../../document/schema.ts";
import { changeText } from "../compare/diff.ts";
import { titleOf, whereOf } from "../compare/sentences.ts";
import { type Fill, findBreakage } from "./breakage.ts";
import { combine } from "./combine.ts";
import { conflictsFor } from "./conflicts.ts";
import { RESULT, Sides, type Versions } from "./sides.ts";
import { spreadNewNodes } from "./spread.ts";

export interface Merged {
  /** It lists under `conflicts` whatever could not be decided. */
  readonly document: CuewireDocument;
  /** A sentence for each thing that had to give up its name. */
  readonly notes: readonly string[];
}

/** With no conflict, the result is the same whichever side is mine. It shares its parts with the sides. */
export async function mergeDocuments(
  versions: Versions<CuewireDocument>,
  library: NodeLibrary,
  fill: Fill = (document) => Promise.resolve(document),
): Promise<Merged> {
  const sides = new Sides(versions, library);
  const clashes = combine(sides);
  spreadNewNodes(sides);
  const { conflicts: old = [], ...document } = sides.file[RESULT]!.toData() as CuewireDocument;
  const breakage = await findBreakage(sides, document, clashes, fill);
  const conflicts = [...old, ...conflictsFor([...clashes, ...breakage], sides)];
  const notes = [...sides.toldApart].flatMap(([{ [RESULT]: thing }, name]) =>
    thing
      ? changeText({
          where: whereOf(thing),
          text: `${titleOf(thing, name)} is now ${thing.name}, because the other side has another of that name`,
        })
      : [],
  );
  return { document: conflicts.length > 0 ? { ...document, conflicts } : document, notes };
}
