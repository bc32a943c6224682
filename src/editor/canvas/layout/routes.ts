/** Bends for the wires that would otherwise pass behind a card, and look as if they ended there. */
import { between, grown, holds, overlaps, type Point, type Rect } from "../geometry/rect.ts";
import { samplesOf } from "../model/route.ts";

/** From a port to the bend beside it, which lies in the gap between two columns. */
const STEP_OUT = 44;
/** Between a channel and a card, and between two channels. */
const CLEARANCE = 12;
/** Only this many long wires are routed, since each needs a search of all the cards. */
const MOST_LONG_WIRES = 400;

/** For each wire, none, or the two ends of the nearest free horizontal channel. */
export function routeAround(cards: readonly Rect[], wires: readonly (readonly [Point, Point])[]): Point[][] {
  const channels: Rect[] = [];
  let long = 0;
  return wires.map(([start, end]) => {
    const across = end[0] - start[0];
    if ((across > 0 && across < 4 * STEP_OUT) || ++long > MOST_LONG_WIRES) return [];
    const step = across > 0 ? STEP_OUT : STEP_OUT / 4;
    const [first, last] = [start[0] + step, end[0] - step];
    const reach = grown(between([first, start[1]], [last, end[1]]), 600);
    const near = cards.filter((card) => overlaps(card, reach));
    const samples = samplesOf([start, end]).flat().slice(1, -1);
    if (across > 0 && !near.some((card) => samples.some((point) => holds(card, point)))) return [];

    const heights = near.flatMap(({ y, height }) =>
      [1, 2, 3].flatMap((n) => [y - 6 - n * CLEARANCE, y + height + 24 + n * CLEARANCE]),
    );
    const detour = (y: number): number => Math.abs(y - start[1]) + Math.abs(y - end[1]) + Math.abs(y - end[1]) / 100;
    const channelAt = (y: number): Rect => grown(between([first, y], [last, y]), CLEARANCE - 1);
    const y = [...new Set([start[1], end[1], ...heights])]
      .sort((a, b) => detour(a) - detour(b))
      .find(
        (candidate) => ![near, channels].some((taken) => taken.some((rect) => overlaps(rect, channelAt(candidate)))),
      );
    if (y === undefined) return [];
    channels.push(between([first, y], [last, y]));
    const bends: Point[] = [
      [first, y],
      [last, y],
    ];
    return bends.filter((_, index) => across < 0 || y !== [start, end][index]![1]);
  });
}
