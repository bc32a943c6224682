import { MARK, type Marks } from "../../../debug/replay/marks.ts";

export const LANES = [
  { name: "inputs", marks: MARK.input },
  { name: "firings", marks: MARK.firing },
  { name: "waits", marks: MARK.wait },
  { name: "effects", marks: MARK.effect },
  { name: "faults", marks: MARK.fault },
] as const;

/** The timeline is drawn this many units wide. */
export const WIDTH = 500;

const SHORTEST_SPAN = 10e6;

/** The time that the whole width stands for. It grows in jumps, so that marks stay still while the game plays. */
export function spanOf(end: number): number {
  return SHORTEST_SPAN * 1.5 ** Math.max(0, Math.ceil(Math.log(end / SHORTEST_SPAN) / Math.log(1.5)));
}

/** An SVG path of the stretches in which a lane has marks. */
export function lanePath({ cells, cellMicros }: Marks, lane: number, span: number): string {
  const scale = (cellMicros / span) * WIDTH;
  let path = "";
  let from = 0;
  let to = -1;
  const draw = (): void => void (path += to < 0 ? "" : `M${from} 0H${to}`);
  for (let cell = 0; cell < cells.length; cell++) {
    if (!(cells[cell]! & lane)) continue;
    const x = Math.round(cell * scale);
    if (x > to) {
      draw();
      from = x;
    }
    to = Math.max(x + 2, Math.round((cell + 1) * scale));
  }
  draw();
  return path;
}
