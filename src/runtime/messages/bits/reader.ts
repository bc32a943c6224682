import type { Vec3 } from "../../values/types.ts";
import { MessageError } from "../format/error.ts";
import { decodeUtf8 } from "../format/utf8.ts";
import {
  checkWidth,
  COORD_FRACTION_BITS,
  COORD_INTEGER_BITS,
  COORD_STEPS,
  type EntityHandle,
  floatBits,
  HANDLE_INDEX_BITS,
  NO_HANDLE,
  NORMAL_BITS,
  NORMAL_STEPS,
} from "./format.ts";

/** Source's `bf_read`, except that reading past the end throws a MessageError where the original gives zeroes. */
export class BitReader {
  /** How many bits have been read. */
  position = 0;

  constructor(
    private readonly bytes: Uint8Array,
    readonly bitLength = bytes.length * 8,
  ) {
    if (!(bitLength >= 0 && bitLength <= bytes.length * 8))
      throw new RangeError(`${bytes.length} bytes do not hold ${bitLength} bits.`);
  }

  get bitsLeft(): number {
    return this.bitLength - this.position;
  }

  readUBits(width: number): number {
    checkWidth(width);
    this.need(width);
    let value = 0;
    for (let done = 0; done < width;) {
      const offset = this.position & 7;
      const count = Math.min(8 - offset, width - done);
      value |= ((this.bytes[this.position >>> 3]! >>> offset) & ((1 << count) - 1)) << done;
      this.position += count;
      done += count;
    }
    return value >>> 0;
  }

  readSBits(width: number): number {
    return (this.readUBits(width) << (32 - width)) >> (32 - width);
  }

  readBool(): boolean {
    return this.readUBits(1) === 1;
  }

  readByte(): number {
    return this.readUBits(8);
  }

  readChar(): number {
    return this.readSBits(8);
  }

  readWord(): number {
    return this.readUBits(16);
  }

  readShort(): number {
    return this.readSBits(16);
  }

  readLong(): number {
    return this.readSBits(32);
  }

  readFloat(): number {
    floatBits.setUint32(0, this.readUBits(32));
    return floatBits.getFloat32(0);
  }

  readBytes(count: number): Uint8Array {
    this.need(count * 8);
    return new Uint8Array(count).map(() => this.readByte());
  }

  readString(): string {
    const bytes: number[] = [];
    for (let byte = this.readByte(); byte !== 0; byte = this.readByte()) bytes.push(byte);
    return decodeUtf8(Uint8Array.from(bytes));
  }

  readAngle(width = 8): number {
    return Math.fround((this.readUBits(width) * 360) / 2 ** width);
  }

  readCoord(): number {
    const hasWhole = this.readBool();
    const hasFraction = this.readBool();
    if (!hasWhole && !hasFraction) return 0;
    const negative = this.readBool();
    const whole = hasWhole ? this.readUBits(COORD_INTEGER_BITS) + 1 : 0;
    return signed(negative, whole + (hasFraction ? this.readUBits(COORD_FRACTION_BITS) / COORD_STEPS : 0));
  }

  readVecCoord(): Vec3 {
    const [x, y, z] = [this.readBool(), this.readBool(), this.readBool()];
    return [x ? this.readCoord() : 0, y ? this.readCoord() : 0, z ? this.readCoord() : 0];
  }

  readAngles(): Vec3 {
    return this.readVecCoord();
  }

  readNormal(): number {
    return signed(this.readBool(), Math.fround(this.readUBits(NORMAL_BITS) / NORMAL_STEPS));
  }

  readVecNormal(): Vec3 {
    const { fround } = Math;
    const [hasX, hasY] = [this.readBool(), this.readBool()];
    const x = hasX ? this.readNormal() : 0;
    const y = hasY ? this.readNormal() : 0;
    const flat = fround(fround(x * x) + fround(y * y));
    return [x, y, signed(this.readBool(), flat < 1 ? fround(Math.sqrt(1 - flat)) : 0)];
  }

  readEntity(): number {
    return this.readShort();
  }

  readEHandle(): EntityHandle | null {
    const handle = this.readLong();
    if (handle === NO_HANDLE) return null;
    return { index: handle & ((1 << HANDLE_INDEX_BITS) - 1), serial: handle >>> HANDLE_INDEX_BITS };
  }

  private need(bits: number): void {
    if (bits > this.bitsLeft) throw new MessageError("the data ends too soon");
  }
}

/** Never gives -0, which JSON would lose. */
function signed(negative: boolean, size: number): number {
  return negative ? 0 - size : size;
}
