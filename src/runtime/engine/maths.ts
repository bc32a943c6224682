/**
 * JavaScript engines disagree on the last bit of `Math.sin`, `Math.cos` and `**`, which is enough to make two runs of
 * one game part ways. These use only arithmetic that every engine must round alike.
 */

/** π/2 in two parts. The first has 33 bits, so that its product with a count of quarter turns is exact. */
const QUARTER_TURN = [1.5707963267341256, 6.077100506506192e-11] as const;

/** The sine, some quarter turns further on. */
function wave(radians: number, extraQuarters: number): number {
  const angle = Math.abs(radians) < 1e6 ? radians : radians % (2 * Math.PI);
  const quarters = Math.round(angle / (Math.PI / 2));
  const rest = angle - quarters * QUARTER_TURN[0] - quarters * QUARTER_TURN[1];
  const quadrant = (quarters + extraQuarters) & 3;
  const isCosine = quadrant % 2;
  let series = 1;
  for (let n = 18 - isCosine; n > 0; n -= 2) series = 1 - (rest * rest * series) / (n * (n + 1));
  return (quadrant < 2 ? 1 : -1) * (isCosine ? series : rest * series);
}

export function sin(radians: number): number {
  return wave(radians, 0);
}

export function cos(radians: number): number {
  return wave(radians, 1);
}

function wholePower(base: number, exponent: number): number {
  let result = 1;
  for (let left = Math.abs(exponent), square = base; left > 0; left = Math.floor(left / 2), square *= square) {
    if (left % 2) result *= square;
  }
  return exponent < 0 ? 1 / result : result;
}

export function power(base: number, exponent: number): number {
  if (!Number.isFinite(base) || !Number.isFinite(exponent)) return NaN;
  const whole = Math.trunc(exponent);
  let result = wholePower(base, whole);
  if (whole === exponent) return result;
  // Each binary digit of the fraction stands for one more square root.
  let root = base;
  for (let fraction = Math.abs(exponent - whole); fraction > 0 && root !== 1; fraction %= 1) {
    root = Math.sqrt(root);
    if ((fraction *= 2) >= 1) result = exponent < 0 ? result / root : result * root;
  }
  // Without the rounding, 8 ** (1 / 3) would be just under 2.
  return Number(result.toPrecision(14));
}
