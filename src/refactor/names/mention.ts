import type { NameId, Path } from "./declared.ts";

/** One place where a file spells a name. */
export interface Mention {
  /** Leads to the text that holds the name, or with `isKey` to the value whose key it is. */
  readonly path: Path;
  readonly isKey?: boolean;
  /** The part of the text, if not all of it. */
  readonly range?: readonly [start: number, end: number];
  /** The part is a quoted string in an expression. */
  readonly isQuoted?: boolean;
  /** Several, where different paths supply a signal value. None, where the name is a mistake. */
  readonly means: readonly NameId[];
  readonly declares?: boolean;
}
