import type { EntityState } from "../../runtime/client/cues.ts";
import type { Vec3 } from "../../runtime/values/types.ts";
import { DUCKING, viewHeight } from "../../runtime/world/body.ts";

const COLORS = new Map([
  ["A", "#4fb3ff"],
  ["B", "#ff9142"],
  ["C", "#6fdc8c"],
  ["D", "#f07ad8"],
]);

export function playerColor(id: string): string {
  return COLORS.get(id) ?? "#c9cedb";
}

/** A keeps "Player 1" whoever else leaves. When a test has players of other names, they are numbered in order. */
export function playerTitle(id: string, players: readonly string[]): string {
  const order = players.every((player) => COLORS.has(player)) ? [...COLORS.keys()] : players;
  return `Player ${order.indexOf(id) + 1}`;
}

export function eyeOf({ position: [x, y, z], tags }: EntityState): Vec3 {
  return [x, y, z + viewHeight(tags.includes(DUCKING))];
}

/** Where a player stands in a scene with no spawn points: apart from the others, facing the origin. */
export function placeWithoutSpawn(id: string): { position: Vec3; angles: Vec3 } {
  const [x, y] = [
    [-192, 0],
    [96, 144],
    [96, -144],
    [-96, 168],
  ][Math.max(0, [...COLORS.keys()].indexOf(id))]!;
  return { position: [x!, y!, 36], angles: [0, Math.round((Math.atan2(y!, x!) * 180) / Math.PI + 180) % 360, 0] };
}
