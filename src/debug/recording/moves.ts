/**
 * Moves are nearly all of a recording. The writer and the reader both guess that an entity goes on as it was going, and
 * that entities move in the order they did before. Only the bytes of each number that differ from the guess are written.
 */
import { refuse } from "../../runtime/net/bytes.ts";
import type { BytesIn, BytesOut } from "./bytes.ts";

/** `move`, and `set` of a position or of angles. */
export const MOVE = 0;
export const JUMP = 1;
export const TURN = 2;
export type How = typeof MOVE | typeof JUMP | typeof TURN;

/** The first byte of a move holds how many bytes x and y take, each from 0 to 8. */
export const MOVE_CODES = 81;
/** Added to that when a second byte follows: the bytes of z, then `how` times 16, then whether the entity is named. */
const HAS_MORE = 128;
const IS_NAMED = 64;
const LONGEST_MOVE = 2 + 3 * 8;

export function isMove(code: number): boolean {
  return code % HAS_MORE < MOVE_CODES;
}

/** How many moves of each tick are compared, to find how much longer its steps are than those of the last. */
const MOVES_COMPARED = 8;

/** Three numbers, and then the guesses at them. */
const numbers = new Float64Array(6);
const words = new Int32Array(numbers.buffer);

/** The position or the angles of one entity. */
class Track {
  next: Track = this;

  constructor(
    readonly id: string,
    public how: How,
    /** Where its numbers are in the guesser's `known`. */
    readonly at: number,
  ) {}
}

/** Each list has a member for each track, and `next` and `last` are places in those lists. */
export interface SavedGuesser {
  readonly ids: readonly string[];
  readonly hows: Uint8Array;
  readonly next: Int32Array;
  readonly known: Float64Array;
  readonly last: number;
  readonly stretching: readonly [stretch: number, lastStretch: number, compared: number];
}

class Guesser {
  protected last = new Track("", MOVE, 0);
  private readonly tracks = [this.last];
  private readonly positions = new Map<string, Track>();
  private readonly angles = new Map<string, Track>();
  /** For each track, its last three numbers and then their last steps. */
  private known = new Float64Array(6);
  private stretch = 1;
  private lastStretch = 0;
  private compared = 0;

  constructor(saved?: SavedGuesser) {
    if (!saved) return;
    const { ids, hows, next, known } = saved;
    const { tracks } = this;
    for (let i = 1; i < ids.length; i++) this.addTrack(ids[i]!, hows[i] as How);
    for (const [i, track] of tracks.entries()) track.next = tracks[next[i]!]!;
    this.known.set(known);
    this.last = tracks[saved.last]!;
    [this.stretch, this.lastStretch, this.compared] = saved.stretching;
  }

  save(): SavedGuesser {
    const { tracks } = this;
    return {
      ids: tracks.map(({ id }) => id),
      hows: Uint8Array.from(tracks, ({ how }) => how),
      next: Int32Array.from(tracks, ({ next }) => next.at / 6),
      known: this.known.slice(0, 6 * tracks.length),
      last: this.last.at / 6,
      stretching: [this.stretch, this.lastStretch, this.compared],
    };
  }

  beginTick(): void {
    this.stretch = 1;
    this.lastStretch = this.compared = 0;
  }

  protected trackOf(id: string, how: How): Track {
    return (how === TURN ? this.angles : this.positions).get(id) ?? this.addTrack(id, how);
  }

  private addTrack(id: string, how: How): Track {
    const track = new Track(id, how, 6 * this.tracks.length);
    if (track.at === this.known.length) {
      const { known } = this;
      (this.known = new Float64Array(2 * known.length)).set(known);
    }
    (how === TURN ? this.angles : this.positions).set(id, track);
    this.tracks.push(track);
    return track;
  }

  protected guess({ at }: Track): void {
    const { known, stretch } = this;
    numbers[3] = known[at]! + known[at + 3]! * stretch;
    numbers[4] = known[at + 1]! + known[at + 4]! * stretch;
    numbers[5] = known[at + 2]! + known[at + 5]! * stretch;
  }

  protected learn(track: Track, how: How): void {
    const { known, last } = this;
    const { at } = track;
    if (this.compared < MOVES_COMPARED)
      this.compare((numbers[0]! - known[at]! + (numbers[1]! - known[at + 1]!)) / (known[at + 3]! + known[at + 4]!));
    known[at + 3] = numbers[0]! - known[at]!;
    known[at + 4] = numbers[1]! - known[at + 1]!;
    known[at + 5] = numbers[2]! - known[at + 2]!;
    known[at] = numbers[0]!;
    known[at + 1] = numbers[1]!;
    known[at + 2] = numbers[2]!;
    track.how = how;
    if (last.next !== track) last.next = track;
    this.last = track;
  }

  /** When ticks are uneven, everything that keeps its speed stretches its step alike. */
  private compare(stretch: number): void {
    const agrees = stretch > 0.01 && stretch < 100 && Math.abs(stretch - this.lastStretch) < 1e-6;
    if (agrees && Math.abs(stretch - 1) > 1e-6) this.stretch = stretch;
    this.compared = agrees ? MOVES_COMPARED : this.compared + 1;
    this.lastStretch = stretch;
  }
}

/** Writes how the number at this word differs from its guess, and returns how many of those bytes count. */
function writeDifference(view: DataView, at: number, word: number): number {
  const low = words[word]! ^ words[word + 6]!;
  const high = words[word + 1]! ^ words[word + 7]!;
  if ((low | high) === 0) return 0;
  view.setInt32(at, low, true);
  view.setInt32(at + 4, high, true);
  return high === 0 ? 4 - (Math.clz32(low) >> 3) : 8 - (Math.clz32(high) >> 3);
}

export class MoveWriter extends Guesser {
  write(out: BytesOut, id: string, how: How, to: readonly number[]): void {
    const expected = this.last.next;
    const isUsual = expected.id === id && expected.how === how;
    const track = isUsual ? expected : this.trackOf(id, how);
    numbers[0] = to[0]!;
    numbers[1] = to[1]!;
    numbers[2] = to.length > 2 ? to[2]! : 0;
    this.guess(track);
    out.reserve(LONGEST_MOVE);
    const { bytes, view, length: first } = out;
    const hasMore = !isUsual || words[4] !== words[10] || words[5] !== words[11];
    const at = first + (hasMore ? 2 : 1);
    const xSize = writeDifference(view, at, 0);
    const ySize = writeDifference(view, at + xSize, 2);
    bytes[first] = xSize * 9 + ySize + (hasMore ? HAS_MORE : 0);
    out.length = at + xSize + ySize;
    if (hasMore) {
      const zSize = writeDifference(view, out.length, 4);
      bytes[first + 1] = zSize + how * 16 + (track === expected ? 0 : IS_NAMED);
      out.length += zSize;
      if (track !== expected) out.text(id);
    }
    this.learn(track, how);
  }
}

/** Moves that were made one after another. Each has three coordinates. */
export interface Moves {
  readonly kind: "moves";
  readonly ids: string[];
  readonly hows: How[];
  readonly coordinates: number[];
}

export class MoveReader extends Guesser {
  /** `code` is the move's first byte, which has been read. */
  read(input: BytesIn, code: number, into: Moves): void {
    const more = code < HAS_MORE ? undefined : input.byte();
    const xSize = Math.floor((code % HAS_MORE) / 9);
    const ySize = (code % HAS_MORE) % 9;
    const zSize = (more ?? 0) & 15;
    let at = input.skip(xSize + ySize + zSize);
    const how = (more === undefined ? this.last.next.how : (more >> 4) & 3) as How;
    if (how > TURN || zSize > 8) refuse("a move is of no known kind");
    const track = (more ?? 0) & IS_NAMED ? this.trackOf(input.text(), how) : this.last.next;
    this.guess(track);
    for (let i = 0; i < 3; i++) {
      const size = i === 0 ? xSize : i === 1 ? ySize : zSize;
      numbers[i] = numbers[i + 3]!;
      for (let byte = 0; byte < size; byte++) words[2 * i + (byte >> 2)]! ^= input.bytes[at++]! << (8 * (byte & 3));
      into.coordinates.push(numbers[i]!);
    }
    into.ids.push(track.id);
    into.hows.push(how);
    this.learn(track, how);
  }
}
