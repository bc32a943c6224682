import type { FieldData } from "../format/fields.ts";
import type { Shape } from "./shapes.ts";

/** One way for a value to travel. */
export interface Kind<Writer, Reader, Data extends FieldData = FieldData> {
  readonly shape: Shape<Data>;
  /** What travels when the field is not given. */
  readonly absent?: Data;
  /** `value` has passed `shape`. */
  write(writer: Writer, value: Data): void;
  read(reader: Reader): Data;
}

/** A kind whose values are changed into another's for the journey. */
export function converted<Writer, Reader, Inner extends FieldData, Data extends FieldData>(
  inner: Kind<Writer, Reader, Inner>,
  shape: Shape<Data>,
  toInner: (value: Data) => Inner,
  fromInner: (value: Inner) => Data,
): Kind<Writer, Reader, Data> {
  return {
    shape,
    write: (writer, value) => inner.write(writer, toInner(value)),
    read: (reader) => fromInner(inner.read(reader)),
  };
}
