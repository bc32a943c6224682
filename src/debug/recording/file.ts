/** A `.cuerec` file is "CUEREC", a byte for its format, and its blocks deflated together. An empty block is the last. */
import { deflateSync, Inflate } from "fflate";
import { messageOf } from "../../runtime/engine/fault.ts";
import { packBytes, refuse, unpackBytes } from "../../runtime/net/bytes.ts";
import { BytesIn, BytesOut } from "./bytes.ts";
import { type Block, BLOCK_OVERHEAD } from "./steps.ts";

export const RECORDING_ENDING = ".cuerec";
export const RECORDING_FORMAT = 1;
/** The most that a recording may hold, before it is deflated. */
export const MOST_RECORDING_BYTES = 256 * 2 ** 20;

const SIGNATURE = "CUEREC";
/** The length and the checksum of the rest. */
const BLOCK_HEAD = 8;
/** Inflating makes at most about a thousand times as much, so a limit is passed by no more than some 16 MB. */
const INFLATED_AT_ONCE = 16_384;

/** FNV-1a. */
function checksum(bytes: Uint8Array): number {
  let sum = 0x81_1c_9d_c5 | 0;
  for (let i = 0; i < bytes.length; i++) sum = Math.imul(sum ^ bytes[i]!, 0x01_00_01_93);
  return sum;
}

function framed(content: Uint8Array): Uint8Array {
  return new BytesOut().hash(content.length).hash(checksum(content)).raw(content).take();
}

/** A block as it is written in a file, or sent to the editor. */
export function packBlock({ firstStep, steps, micros, isReload, bytes }: Block): Uint8Array {
  return framed(new BytesOut().count(firstStep).count(steps).count(micros).count(Number(isReload)).raw(bytes).take());
}

export function unpackBlock(packed: Uint8Array): Block {
  const input = new BytesIn(packed);
  if (input.hash() !== packed.length - BLOCK_HEAD || input.hash() !== checksum(packed.subarray(BLOCK_HEAD)))
    refuse("a part has been changed since it was written");
  const [firstStep, steps, micros] = [input.count(), input.count(), input.count()];
  return { firstStep, steps, micros, isReload: input.count() > 0, bytes: input.raw(input.left) };
}

export function packFile(blocks: readonly Block[]): Uint8Array {
  const content = new BytesOut();
  for (const block of blocks) content.raw(packBlock(block));
  const deflated = deflateSync(content.raw(framed(new Uint8Array())).take(), { level: 3 });
  return new BytesOut().raw(unpackBytes(SIGNATURE)).count(RECORDING_FORMAT).raw(deflated).take();
}

export function damaged(thrown: unknown): Error {
  return new Error(`This recording is damaged: ${messageOf(thrown).replace(/\.$/, "")}.`);
}

export function orDamaged<Result>(read: () => Result): Result {
  try {
    return read();
  } catch (thrown) {
    throw damaged(thrown);
  }
}

/** Call before reading a file into memory. */
export function checkFileSize(bytes: number): void {
  if (bytes > MOST_RECORDING_BYTES)
    throw new Error(`This recording holds more than ${MOST_RECORDING_BYTES / 2 ** 20} MB, which is the limit.`);
}

/** The blocks that are there whole, still packed. Throws the cause if the file is not a recording that can be read. */
export function unpackFile(file: Uint8Array): { blocks: Uint8Array[]; isTruncated: boolean } {
  if (packBytes(file.subarray(0, SIGNATURE.length)) !== SIGNATURE) throw new Error("This is not a Cuewire recording.");
  const format = file[SIGNATURE.length] ?? RECORDING_FORMAT;
  if (format > RECORDING_FORMAT) throw new Error(`This recording has format ${format}, so it needs a newer Cuewire.`);
  const input = new BytesIn(inflate(file.subarray(SIGNATURE.length + 1)));
  const blocks: Uint8Array[] = [];
  while (input.left >= BLOCK_HEAD) {
    const length = input.view.getUint32(input.at, true);
    if (length === 0) return { blocks, isTruncated: false };
    if (BLOCK_HEAD + length > input.left) break;
    blocks.push(input.raw(BLOCK_HEAD + length));
    checkFileSize(blocks.length * BLOCK_OVERHEAD);
  }
  return { blocks, isTruncated: true };
}

/** As much as there is, since the file may have been cut short. */
function inflate(deflated: Uint8Array): Uint8Array {
  const content = new BytesOut();
  const inflater = new Inflate((chunk) => content.raw(chunk));
  for (let at = 0; at < deflated.length; at += INFLATED_AT_ONCE) {
    try {
      inflater.push(deflated.subarray(at, at + INFLATED_AT_ONCE));
    } catch (thrown) {
      throw damaged(thrown);
    }
    checkFileSize(Math.max(content.length, at));
  }
  return content.bytes.subarray(0, content.length);
}
