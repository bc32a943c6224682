import type { FieldValue } from "../document/schema.ts";
import type { ValueType } from "../runtime/values/types.ts";

export const FIELD_MODES = ["arrival", "literal", "key", "live", "rechecked"] as const;

export interface FieldSpec {
  /** `any` takes the type of whatever is given; `list` does too, but it must be a list. */
  readonly type: ValueType | "any" | "list";
  /** What the editor calls it, where its name in a file is not plain enough. */
  readonly label?: string;
  readonly help: string;
  /** A field with no default must be given, unless it is `optional`. */
  readonly default?: FieldValue;
  readonly optional?: boolean;
  /**
   * When the field is read:
   * - `arrival` (the default): when a signal reaches an input that reads it;
   * - `literal`: never, for it cannot be computed. The node finds it in `node.fields`;
   * - `key`: at every input, to choose which memory and runs the signal touches;
   * - `live`: whenever the node calls `node.read`;
   * - `rechecked`: as `live`, and a run may watch it. It cannot roll dice.
   */
  readonly mode?: (typeof FIELD_MODES)[number];
  /** The field sees the signal as it would leave this output, rather than as it arrives. */
  readonly sees?: string;
  readonly choices?: readonly string[];
  /**
   * The text, or each text of the list, names something, and so follows a rename. The checker knows `event`, `variable`,
   * `action`, `zone`, `subgraph`, `tag` and `entity`.
   */
  readonly refers?: string;
  /** The node gives an entity the tag or the id that this field names. */
  readonly gives?: boolean;
  /** Shown after a number, such as `s`. */
  readonly unit?: string;
  /** Limits on a literal. */
  readonly min?: number;
  readonly max?: number;
  /** Left off the node's face until it is given. */
  readonly advanced?: boolean;
  /** Made by the definition's `shape`, never written in a file. */
  readonly derived?: boolean;
  /** It means something only in a behaviour, so the editor offers it only there. */
  readonly needsSelf?: boolean;
}

export interface InputSpec {
  readonly help?: string;
  /** Left off the node's face until it is wired. */
  readonly advanced?: boolean;
  /** The fields that it reads, now or later. By default, all of them and the rows. */
  readonly reads?: readonly string[];
}

/** The type of an added value: stated, or that of a field or of its members. */
export type AddedType = ValueType | { readonly typeOf: string } | { readonly itemOf: string };

export interface OutputSpec {
  /** What the editor calls it, where its name in a file is not plain enough. */
  readonly label?: string;
  readonly help?: string;
  /** The inputs whose signal it carries. By default `in`, or every input of a node that has no `in`. */
  readonly carries?: readonly string[];
  /** It can also fire with no signal behind it. Always so on a node with no inputs. */
  readonly spontaneous?: boolean;
  /** It fires only after a wait, so a cycle through it is safe. */
  readonly waits?: boolean;
  /** The values that it puts on the signal. One called `who` changes the signal's `who`. */
  readonly adds?: Readonly<Record<string, AddedType>>;
}

export interface RowsSpec {
  /** What one row is, in the singular. */
  readonly label: string;
  readonly help: string;
  /** At most one is not literal. That one takes a data wire into the row. */
  readonly fields: Readonly<Record<string, FieldSpec>>;
  /** Each row is also a signal port, named by its id. */
  readonly input?: InputSpec;
  readonly output?: OutputSpec;
}
