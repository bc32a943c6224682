/** The load on one room: 16 players in the showpiece, who all move on every tick and fire once a second. */
import { readFileSync } from "node:fs";
import { compile } from "../../dist/index.js";
import type { Server, Vec3 } from "../../src/index.ts";

export const PLAYERS = 16;
export const TICKS_PER_SECOND = 20;

export const showpiece = compile(
  readFileSync(new URL("../../examples/showpiece.cuewire.json", import.meta.url), "utf8"),
);

export type Command = { position: Vec3; angles: Vec3; fires: boolean };

/** Each player circles the reactor at their own distance, and turns as they go. */
export function commandOf(player: number, tick: number): Command {
  const turn = player + tick / 60;
  const radius = 70 + player * 14;
  return {
    position: [Math.cos(turn) * radius, Math.sin(turn) * radius, 36],
    angles: [5, (player * 40 + tick * 3) % 360, 0],
    fires: (tick + player) % TICKS_PER_SECOND === 0,
  };
}

export function obey(server: Server, player: string, { position, angles, fires }: Command): void {
  server.set({ position, angles }, player);
  if (fires) server.emit("fire", undefined, { who: player });
}
