/** The numbers and values that a recording is written in. Nothing is rounded. */
import { asBytes, refuse } from "../../runtime/net/bytes.ts";
import { isList } from "../../runtime/values/types.ts";

/** The first byte of a value. The constants come first, in this order. */
const CONSTANTS = [undefined, null, false, true];
const [WHOLE, NEGATIVE, DOUBLE, TEXT, LIST, OBJECT, BYTES, OTHER] = [4, 5, 6, 7, 8, 9, 10, 11];

/** How deep the reader goes. */
const DEEPEST = 200;
/**
 * How deep the writer goes into what a game passes. Objects stop sooner than lists, since no right call has one further
 * down, and a wrong call may hold a whole scene.
 */
const GIVEN = { lists: 6, objects: 3 };
export const WHOLE_DEPTH = { lists: DEEPEST, objects: DEEPEST };

/** Stands for what cannot be written. The runtime refuses it, as it did the original. */
const UNWRITABLE = Symbol("a value that a recording cannot hold");

export class BytesOut {
  bytes = new Uint8Array(256);
  view = new DataView(this.bytes.buffer);
  length = 0;
  /** Each text is spelt out once, and goes by its number from then on. */
  readonly texts = new Map<string, number>();

  /** Makes room for so many more bytes. */
  reserve(count: number): void {
    if (this.length + count <= this.bytes.length) return;
    const larger = new Uint8Array(2 * (this.length + count));
    larger.set(this.bytes);
    this.bytes = larger;
    this.view = new DataView(larger.buffer);
  }

  /** A whole number from 0, at seven bits a byte. */
  count(value: number): this {
    this.reserve(8);
    for (; value > 127; value = Math.floor(value / 128)) this.bytes[this.length++] = (value % 128) | 128;
    this.bytes[this.length++] = value;
    return this;
  }

  signed(value: number): this {
    return this.count(value < 0 ? -2 * value - 1 : 2 * value);
  }

  hash(value: number): this {
    this.reserve(4);
    this.view.setInt32(this.length, value, true);
    this.length += 4;
    return this;
  }

  raw(bytes: Uint8Array): this {
    this.reserve(bytes.length);
    this.bytes.set(bytes, this.length);
    this.length += bytes.length;
    return this;
  }

  text(value: string): this {
    const known = this.texts.get(value);
    if (known !== undefined) return this.count(known + 1);
    this.texts.set(value, this.texts.size);
    this.count(0).count(value.length);
    for (let i = 0; i < value.length; i++) this.count(value.charCodeAt(i));
    return this;
  }

  value(value: unknown, limits = GIVEN, depth = 0): this {
    if (typeof value === "number") return this.number(value);
    if (typeof value === "string") return this.count(TEXT).text(value);
    if (CONSTANTS.includes(value as boolean)) return this.count(CONSTANTS.indexOf(value as boolean));
    if (ArrayBuffer.isView(value) || value instanceof ArrayBuffer)
      return this.count(BYTES)
        .count(value.byteLength)
        .raw(asBytes(value as Uint8Array));
    if (typeof value !== "object" || depth >= (isList(value) ? limits.lists : limits.objects)) return this.count(OTHER);
    if (isList(value)) {
      this.count(LIST).count(value.length);
      for (const member of value) this.value(member, limits, depth + 1);
    } else {
      const keys = Object.keys(value!);
      this.count(OBJECT).count(keys.length);
      for (const key of keys) this.text(key).value((value as Record<string, unknown>)[key], limits, depth + 1);
    }
    return this;
  }

  /** Empties it, and keeps its texts. */
  take(): Uint8Array {
    const taken = this.bytes.slice(0, this.length);
    this.length = 0;
    return taken;
  }

  private number(value: number): this {
    if (Number.isSafeInteger(value) && !Object.is(value, -0))
      return this.count(value < 0 ? NEGATIVE : WHOLE).count(Math.abs(value));
    this.count(DOUBLE).reserve(8);
    this.view.setFloat64(this.length, value, true);
    this.length += 8;
    return this;
  }
}

/** Throws at anything that a BytesOut could not have written. */
export class BytesIn {
  at = 0;
  readonly view: DataView;

  constructor(
    readonly bytes: Uint8Array,
    private readonly texts: string[] = [],
    /** Called for each value, so that the caller can set a limit. */
    private readonly onValue?: () => void,
  ) {
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  }

  get left(): number {
    return this.bytes.length - this.at;
  }

  /** Passes over so many bytes, and returns where they began. */
  skip(count: number): number {
    if (count > this.left) refuse("a part ends too soon");
    return (this.at += count) - count;
  }

  byte(): number {
    return this.bytes[this.skip(1)]!;
  }

  count(): number {
    let value = 0;
    for (let scale = 1; scale < 2 ** 56; scale *= 128) {
      const byte = this.byte();
      value += (byte & 127) * scale;
      if (byte < 128) return value;
    }
    return refuse("a number is too long");
  }

  signed(): number {
    const value = this.count();
    return value % 2 === 1 ? -(value + 1) / 2 : value / 2;
  }

  hash(): number {
    return this.view.getInt32(this.skip(4), true);
  }

  raw(length: number): Uint8Array {
    return this.bytes.subarray(this.skip(length), this.at);
  }

  text(): string {
    const known = this.count();
    if (known > 0) return this.texts[known - 1] ?? refuse("it refers to a text that it does not hold");
    const text = this.list(() => String.fromCharCode(this.count())).join("");
    this.texts.push(text);
    return text;
  }

  value(depth = 0): unknown {
    if (depth > DEEPEST) refuse("a value is nested too deeply");
    const kind = this.byte();
    if (kind < CONSTANTS.length) return CONSTANTS[kind];
    if (kind === WHOLE) return this.count();
    if (kind === NEGATIVE) return -this.count();
    if (kind === DOUBLE) return this.view.getFloat64(this.skip(8), true);
    if (kind === TEXT) return this.text();
    if (kind === LIST) return this.list(() => this.value(depth + 1));
    if (kind === OBJECT) return Object.fromEntries(this.list(() => [this.text(), this.value(depth + 1)]));
    if (kind === BYTES) return this.raw(this.count());
    return kind === OTHER ? UNWRITABLE : refuse("a value is of no known kind");
  }

  private list<Member>(read: () => Member): Member[] {
    const members: Member[] = [];
    for (let left = this.count(); left > 0; left--) {
      this.onValue?.();
      members.push(read());
    }
    return members;
  }
}
