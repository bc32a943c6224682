import type { Vec3 } from "../../values/types.ts";
import { MessageError } from "../format/error.ts";
import { encodeUtf8 } from "../format/utf8.ts";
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

const { abs, fround, trunc } = Math;
const SMALLEST_COORD = 1 / COORD_STEPS;
const SMALLEST_NORMAL = 1 / NORMAL_STEPS;

/**
 * Source's `bf_write`, bit for bit: lowest bit first, with no padding. It grows as needed. Like the original, it
 * keeps the low bits of a number that is out of range.
 */
export class BitWriter {
  bitLength = 0;
  private buffer = new Uint8Array(64);

  /** A copy of what has been written. The unused bits of the last byte are zero. */
  finish(): Uint8Array {
    return this.buffer.slice(0, Math.ceil(this.bitLength / 8));
  }

  writeUBits(value: number, width: number): this {
    checkWidth(width);
    if (this.bitLength + width > this.buffer.length * 8) {
      const grown = new Uint8Array(this.buffer.length * 2);
      grown.set(this.buffer);
      this.buffer = grown;
    }
    for (let done = 0; done < width;) {
      const offset = this.bitLength & 7;
      const count = Math.min(8 - offset, width - done);
      this.buffer[this.bitLength >>> 3]! |= ((value >>> done) & ((1 << count) - 1)) << offset;
      this.bitLength += count;
      done += count;
    }
    return this;
  }

  /** The top bit is the sign itself, so a number out of range keeps its sign rather than wrapping. */
  writeSBits(value: number, width: number): this {
    checkWidth(width);
    if (width > 1) this.writeUBits(value, width - 1);
    return this.writeBool(value <= -1);
  }

  writeBool(value: boolean): this {
    return this.writeUBits(value ? 1 : 0, 1);
  }

  writeByte(value: number): this {
    return this.writeUBits(value, 8);
  }

  writeChar(value: number): this {
    return this.writeSBits(value, 8);
  }

  writeWord(value: number): this {
    return this.writeUBits(value, 16);
  }

  writeShort(value: number): this {
    return this.writeSBits(value, 16);
  }

  writeLong(value: number): this {
    return this.writeSBits(value, 32);
  }

  writeFloat(value: number): this {
    floatBits.setFloat32(0, value);
    return this.writeUBits(floatBits.getUint32(0), 32);
  }

  writeBytes(bytes: Iterable<number>): this {
    for (const byte of bytes) this.writeByte(byte);
    return this;
  }

  /** UTF-8, then a zero byte. Throws for text that holds a zero itself, which a reader would cut short. */
  writeString(text: string): this {
    if (text.includes("\0")) throw new MessageError("the text holds a zero character, which would end it early");
    return this.writeBytes(encodeUtf8(text)).writeByte(0);
  }

  /** Degrees, as a fraction of a turn. */
  writeAngle(degrees: number, width = 8): this {
    return this.writeUBits(trunc((fround(degrees) / 360) * 2 ** width), width);
  }

  /** A distance of up to 16384, in steps of 1/32. */
  writeCoord(value: number): this {
    const single = fround(value);
    const whole = trunc(abs(single));
    const fraction = trunc(abs(single) * COORD_STEPS) % COORD_STEPS;
    this.writeBool(whole > 0).writeBool(fraction > 0);
    if (whole > 0 || fraction > 0) this.writeBool(single < 0);
    if (whole > 0) this.writeUBits(whole - 1, COORD_INTEGER_BITS);
    if (fraction > 0) this.writeUBits(fraction, COORD_FRACTION_BITS);
    return this;
  }

  writeVecCoord(vector: Vec3): this {
    for (const part of this.writePresence(vector, SMALLEST_COORD)) this.writeCoord(part);
    return this;
  }

  /** Pitch, yaw and roll. They travel as coordinates, and do not wrap. */
  writeAngles(angles: Vec3): this {
    return this.writeVecCoord(angles);
  }

  /** A number from -1 to 1. */
  writeNormal(value: number): this {
    const steps = abs(trunc(fround(fround(value) * NORMAL_STEPS)));
    return this.writeBool(fround(value) <= -SMALLEST_NORMAL).writeUBits(Math.min(NORMAL_STEPS, steps), NORMAL_BITS);
  }

  /** A unit vector. Only the sign of z travels. */
  writeVecNormal([x, y, z]: Vec3): this {
    for (const part of this.writePresence([x, y], SMALLEST_NORMAL)) this.writeNormal(part);
    return this.writeBool(fround(z) <= -SMALLEST_NORMAL);
  }

  writeEntity(index: number): this {
    return this.writeShort(index);
  }

  writeEHandle(handle: EntityHandle | null): this {
    return this.writeLong(handle ? handle.index + ((handle.serial & 1023) << HANDLE_INDEX_BITS) : NO_HANDLE);
  }

  /** Writes a bit for each part, set if it is large enough to travel, and returns those that are. */
  private writePresence(parts: readonly number[], smallest: number): number[] {
    const travels = (part: number): boolean => abs(fround(part)) >= smallest;
    for (const part of parts) this.writeBool(travels(part));
    return parts.filter(travels);
  }
}
