/** The game that every contender is given: a crowd that walks about a square field, the same in each. */
import { seededInts } from "../../test/runtime/seeded.ts";

export const TICK = 1 / 60;
export const PLAYERS = 4;
export const ZONE_WIDTH = 120;
export const BODY: [number, number, number] = [32, 32, 72];

export interface Walker {
  readonly id: string;
  readonly index: number;
  readonly position: [number, number, number];
  hp: number;
  dx: number;
  dy: number;
}

export class Crowd {
  /** The first few are players, and the rest enemies. */
  readonly walkers: Walker[];
  /** One for every ten walkers: the low corner of each. */
  readonly zones: [x: number, y: number][];
  /** It grows with the crowd, which stays as dense. */
  readonly width: number;

  constructor(count: number) {
    const below = seededInts("crowd");
    const width = (this.width = Math.round(Math.sqrt(count) * 125));
    const pace = (): number => (below(2000) - 1000) / 256;
    this.walkers = Array.from({ length: count }, (_, index) => ({
      id: `walker${index}`,
      index,
      position: [below(width) + 0.3, below(width) + 0.3, 36],
      hp: 3,
      dx: pace(),
      dy: pace(),
    }));
    this.zones = Array.from({ length: count / 10 }, () => [below(width - ZONE_WIDTH), below(width - ZONE_WIDTH)]);
  }

  walk(): void {
    const { walkers, width } = this;
    for (let i = 0; i < walkers.length; i++) {
      const walker = walkers[i]!;
      const { position } = walker;
      if ((position[0] += walker.dx) < 0 || position[0] > width) walker.dx = -walker.dx;
      if ((position[1] += walker.dy) < 0 || position[1] > width) walker.dy = -walker.dy;
    }
  }
}

/** One frame of a game, and how many times its trigger has fired. */
export interface Game {
  frame(): void;
  count(): number;
  /** Cuewire alone can. */
  record?(): unknown;
}
