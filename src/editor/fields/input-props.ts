import type { FieldPlace } from "../../compiler/complete.ts";
import type { FieldSpec } from "../../definition/ports.ts";
import type { CuewireDocument, FieldValue } from "../../document/schema.ts";
import type { HostValue } from "../../runtime/values/types.ts";

/** What every input for a literal takes. */
export interface InputProps {
  readonly spec: FieldSpec;
  /** What the file holds, which may not suit the field. */
  readonly value: HostValue | undefined;
  readonly label: string;
  readonly invalid?: boolean;
  readonly compact?: boolean;
  readonly place?: FieldPlace;
  /** `prepare` is another change to the file that the value needs, made in the same undo step. */
  readonly onChange: (value: FieldValue | undefined, prepare?: (draft: CuewireDocument) => void) => void;
}
