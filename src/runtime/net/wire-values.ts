import { colorFromBytes, colorToBytes } from "../values/host.ts";
import { type HostValue, itemType, type ValueType, type Vec3 } from "../values/types.ts";
import { type ByteReader, type ByteWriter, refuse } from "./bytes.ts";

/** How one part of a vector travels. A byte before the vector holds two bits for each. */
const ZERO = 0;
const WHOLE = 1;
const FLOAT = 2;

function formOf(part: number): number {
  return part === 0 ? ZERO : Number.isInteger(part) && Math.abs(part) < 2 ** 20 ? WHOLE : FLOAT;
}

/** The value must have passed `asSent`. An entity travels as its id. */
export function writeValue(writer: ByteWriter, type: ValueType, value: HostValue): ByteWriter {
  switch (type) {
    case "bool":
      return writer.byte(Number(value));
    case "int":
      return writer.int(value as number);
    case "float":
      return writer.float(value as number);
    case "text":
    case "entity":
      return writer.text((value as string | null) ?? "");
    case "color":
      return writer.raw(colorToBytes(value as string));
    case "vec3": {
      const parts = value as Vec3;
      writer.byte(formOf(parts[0]) | (formOf(parts[1]) << 2) | (formOf(parts[2]) << 4));
      for (const part of parts) if (part !== 0) writeValue(writer, formOf(part) === WHOLE ? "int" : "float", part);
      return writer;
    }
    default:
      writer.count((value as HostValue[]).length);
      for (const member of value as HostValue[]) writeValue(writer, itemType(type)!, member);
      return writer;
  }
}

export function readValue(reader: ByteReader, type: ValueType): HostValue {
  switch (type) {
    case "bool":
      return [false, true][reader.byte()] ?? refuse("a bool is neither 0 nor 1");
    case "int":
      return reader.int();
    case "float":
      return reader.float();
    case "text":
      return reader.text();
    case "entity":
      return reader.text() || null;
    case "color":
      return colorFromBytes([reader.byte(), reader.byte(), reader.byte(), reader.byte()]);
    case "vec3": {
      const forms = reader.byte();
      return [forms & 3, (forms >> 2) & 3, forms >> 4].map((form) => {
        if (form > FLOAT) refuse("a vector is malformed");
        return form === ZERO ? 0 : form === WHOLE ? reader.int() : reader.float();
      });
    }
    default:
      return Array.from({ length: reader.length() }, () => readValue(reader, itemType(type)!));
  }
}
