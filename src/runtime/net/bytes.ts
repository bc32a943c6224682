import type { Received } from "../client/client.ts";
import { shortFloat } from "../effects/call.ts";
import { decodeUtf8, encodeUtf8 } from "../messages/format/utf8.ts";

const float = /* @__PURE__ */ new DataView(/* @__PURE__ */ new ArrayBuffer(4));

/** Whole bytes: counts of seven bits a byte, and little-endian floats. */
export class ByteWriter {
  readonly bytes: number[] = [];

  byte(value: number): this {
    this.bytes.push(value);
    return this;
  }

  /** From 0 to 2³² − 1. */
  count(value: number): this {
    for (; value > 127; value >>>= 7) this.byte((value & 127) | 128);
    return this.byte(value);
  }

  int(value: number): this {
    return this.count(((value << 1) ^ (value >> 31)) >>> 0);
  }

  float(value: number): this {
    float.setFloat32(0, value, true);
    for (let i = 0; i < 4; i++) this.byte(float.getUint8(i));
    return this;
  }

  raw(bytes: ArrayLike<number>): this {
    for (let i = 0; i < bytes.length; i++) this.byte(bytes[i]!);
    return this;
  }

  /** The length, then the bytes. */
  block(bytes: ArrayLike<number>): this {
    return this.count(bytes.length).raw(bytes);
  }

  text(value: string): this {
    return this.block(encodeUtf8(value));
  }

  finish(): Uint8Array {
    return new Uint8Array(this.bytes);
  }
}

/** Throws at anything that a ByteWriter could not have written. */
export class ByteReader {
  private at = 0;

  constructor(private readonly bytes: Uint8Array) {}

  get left(): number {
    return this.bytes.length - this.at;
  }

  byte(): number {
    return this.bytes[this.at++] ?? refuse("it ends too soon");
  }

  count(): number {
    let value = 0;
    for (let scale = 1; scale < 2 ** 32; scale *= 128) {
      const byte = this.byte();
      value += (byte & 127) * scale;
      if (byte < 128 && value < 2 ** 32) return value;
    }
    return refuse("a number is too long");
  }

  /** How many things follow. Each takes a byte or more, so a damaged count cannot ask for much memory. */
  length(): number {
    const length = this.count();
    return length <= this.left ? length : refuse("it ends too soon");
  }

  int(): number {
    const bits = this.count();
    return (bits >>> 1) ^ -(bits & 1);
  }

  float(): number {
    for (let i = 0; i < 4; i++) float.setUint8(i, this.byte());
    const value = float.getFloat32(0, true);
    return Number.isFinite(value) ? shortFloat(value) : refuse("a number is not finite");
  }

  block(length = this.length()): Uint8Array {
    return this.bytes.subarray(this.at, (this.at += length));
  }

  text(): string {
    return decodeUtf8(this.block());
  }

  end(): void {
    if (this.left > 0) refuse("it has bytes left over");
  }
}

export function asBytes(data: Received): Uint8Array {
  if (ArrayBuffer.isView(data)) return new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
  return data instanceof ArrayBuffer ? new Uint8Array(data) : refuse("it is not bytes");
}

export function refuse(reason: string): never {
  throw new Error(reason);
}

/** Bytes as a snapshot holds them: one character each. */
export function packBytes(bytes: Uint8Array): string {
  let text = "";
  for (const byte of bytes) text += String.fromCharCode(byte);
  return text;
}

export function unpackBytes(text: string): Uint8Array {
  return Uint8Array.from(text, (character) => character.charCodeAt(0));
}
