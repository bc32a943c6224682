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
  x = 0.5;
  y = 0.5;
  z = 0;
  stepX = 0.5;
  stepY = 0.5;
  stepZ = 0;
  next: Track = this;

  constructor(
    readonly id: string,
    public how: How,
  ) {}
}

class Guesser {
  protected last = new Track("", MOVE);
  private readonly positions = new Map<string, Track>();
  private readonly angles = new Map<string, Track>();
  private stretch = 1;
  private lastStretch = 0;
  private compared = 0;

  beginTick(): void {
    this.stretch = 1;
    this.lastStretch = this.compared = 0;
  }

  protected trackOf(id: string, how: How): Track {
    const tracks = how === TURN ? this.angles : this.positions;
    return tracks.get(id) ?? tracks.set(id, new Track(id, how)).get(id)!;
  }

  protected guess(track: Track): void {
    const { stretch } = this;
    numbers[3] = track.x + track.stepX * stretch;
    numbers[4] = track.y + track.stepY * stretch;
    numbers[5] = track.z + track.stepZ * stretch;
  }

  protected learn(track: Track, how: How): void {
    const x = numbers[0]!;
    const y = numbers[1]!;
    const z = numbers[2]!;
    if (this.compared < MOVES_COMPARED) this.compare((x - track.x + (y - track.y)) / (track.stepX + track.stepY));
    track.stepX = x - track.x;
    track.stepY = y - track.y;
    track.stepZ = z - track.z;
    track.x = x;
    track.y = y;
    track.z = z;
    track.how = how;
    this.last = this.last.next = track;
  }

  /** When ticks are uneven, everything that keeps its speed stretches its step alike. */
  private compare(stretch: number): void {
    const agrees = stretch > 0.01 && stretch < 100 && Math.abs(stretch - this.lastStretch) < 1e-6;
    if (agrees && Math.abs(stretch - 1) > 1e-6) this.stretch = stretch;
    this.compared = agrees ? MOVES_COMPARED : this.compared + 1;
    this.lastStretch = stretch;
  }
}

/** The bytes that a number takes, given the two halves of its difference from the guess. */
function bytesOf(low: number, high: number): number {
  return high === 0 ? 4 - (Math.clz32(low) >> 3) : 8 - (Math.clz32(high) >> 3);
}

export class MoveWriter extends Guesser {
  write(out: BytesOut, id: string, how: How, to: readonly number[]): void {
    const expected = this.last.next;
    const isNamed = expected.id !== id || (expected.how === TURN) !== (how === TURN);
    const track = isNamed ? this.trackOf(id, how) : expected;
    numbers[0] = to[0]!;
    numbers[1] = to[1]!;
    numbers[2] = to.length > 2 ? to[2]! : 0;
    this.guess(track);
    out.reserve(LONGEST_MOVE);
    const { bytes, view, length: first } = out;
    const hasMore = isNamed || how !== track.how || words[4] !== words[10] || words[5] !== words[11];
    let at = first + (hasMore ? 2 : 1);
    let sizes = 0;
    for (let i = 0; i < (hasMore ? 6 : 4); i += 2) {
      const low = words[i]! ^ words[i + 6]!;
      const high = words[i + 1]! ^ words[i + 7]!;
      const size = bytesOf(low, high);
      view.setInt32(at, low, true);
      view.setInt32(at + 4, high, true);
      at += size;
      if (i < 4) sizes = sizes * 9 + size;
      else bytes[first + 1] = size + how * 16 + (isNamed ? IS_NAMED : 0);
    }
    bytes[first] = hasMore ? sizes + HAS_MORE : sizes;
    out.length = at;
    if (isNamed) out.text(id);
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
    const [xSize, ySize, zSize] = [Math.floor((code % HAS_MORE) / 9), (code % HAS_MORE) % 9, (more ?? 0) & 15];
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
