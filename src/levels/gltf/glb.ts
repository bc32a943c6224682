import { refuse } from "../model/limits.ts";

const MAGIC = 0x46_54_6c_67;
const JSON_CHUNK = 0x4e_4f_53_4a;
const HEADER_BYTES = 20;

/** The bytes of a binary glTF file's JSON, or undefined for any other file. */
export function jsonInGlb(bytes: Uint8Array): Uint8Array | undefined {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const word = (i: number): number => view.getUint32(i * 4, true);
  if (bytes.length < 4 || word(0) !== MAGIC) return undefined;
  if (bytes.length < HEADER_BYTES || bytes.length < Math.max(word(2), HEADER_BYTES + word(3)))
    refuse("The file ends too soon.", "It may have been cut short while being saved or copied.");
  if (word(1) !== 2) refuse(`This is version ${word(1)} of glTF, and only version 2 is read.`);
  if (word(4) !== JSON_CHUNK) refuse("The file is damaged: it does not begin with its JSON.");
  let end = HEADER_BYTES + word(3);
  // Some exporters pad with zeroes where there should be spaces.
  while (end > HEADER_BYTES && bytes[end - 1] === 0) end--;
  return bytes.subarray(HEADER_BYTES, end);
}
