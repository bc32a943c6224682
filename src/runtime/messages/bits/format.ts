/** What the bit reader and writer agree on. */

export const COORD_INTEGER_BITS = 14;
export const COORD_FRACTION_BITS = 5;
export const COORD_STEPS = 32;
export const NORMAL_BITS = 11;
export const NORMAL_STEPS = 2047;
export const HANDLE_INDEX_BITS = 11;
export const NO_HANDLE = 0x1fffff;

/** An entity's index (0 to 2047), and the serial number (0 to 1023) that tells it from earlier holders of the index. */
export interface EntityHandle {
  index: number;
  serial: number;
}

/** For moving between a float and its bits. */
export const floatBits = /* @__PURE__ */ new DataView(/* @__PURE__ */ new ArrayBuffer(4));

export function checkWidth(width: number): void {
  if (!Number.isInteger(width) || width < 1 || width > 32)
    throw new RangeError(`A width must be from 1 to 32 bits, not ${width}.`);
}
