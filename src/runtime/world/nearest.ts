/** `within` and `nearest`. They give what looking at every member of the tag would. */
import type { Engine } from "../engine/engine.ts";
import { charge } from "../engine/operations.ts";
import { type Entity, SEEN } from "../values/entity.ts";
import type { Vec3 } from "../values/types.ts";
import { LEAST_INDEXED, nearby } from "./nearby.ts";

/** Each search for the nearest reaches this much further than the last, and after these many it looks at everyone. */
const WIDENING = 4;
const SEARCHES = 4;
/** Its results are used at once, so it needs only to differ from the depth of every loop. */
const DEPTH = -1;

function distanceTo(engine: Engine, entity: Entity, point: Vec3): number {
  const place = engine.world.placeOf(entity);
  const at = engine.isChecking ? SEEN : 0;
  const x = place[at]! - point[0];
  const y = place[at + 1]! - point[1];
  const z = place[at + 2]! - point[2];
  return Math.sqrt(x * x + y * y + z * z);
}

/** A list whose first `nearby(engine).count` take in all within the radius, in the order that they were added. */
function narrow(engine: Engine, tag: string, point: Vec3, radius: number, node: number): readonly Entity[] {
  const index = nearby(engine);
  let list = engine.world.members(tag);
  index.count = list.length;
  if (list.length > LEAST_INDEXED) {
    index.search.set(point);
    index.search[3] = radius;
    list = index.among(tag, DEPTH);
  }
  charge(engine, index.count, node);
  return list;
}

export function within(engine: Engine, tag: string, point: Vec3, radius: number, node: number): Entity[] {
  const list = narrow(engine, tag, point, radius, node);
  const found: Entity[] = [];
  for (let i = 0, { count } = nearby(engine); i < count; i++)
    if (distanceTo(engine, list[i]!, point) <= radius) found.push(list[i]!);
  return found;
}

/** By tag: about how far apart its members were when they were last all looked at. It only steers the search. */
const spacings = /* @__PURE__ */ new WeakMap<Engine, Map<string, number>>();

export function nearest(engine: Engine, tag: string, point: Vec3, node: number): Entity | null {
  const members = engine.world.members(tag);
  const known = spacings.get(engine) ?? spacings.set(engine, new Map()).get(engine)!;
  let radius = known.get(tag) ?? Infinity;
  for (let search = 1; ; search++, radius = search > SEARCHES ? Infinity : radius * WIDENING) {
    const list = narrow(engine, tag, point, radius, node);
    let best: Entity | null = null;
    let least = Infinity;
    let most = 0;
    for (let i = 0, { count } = nearby(engine); i < count; i++) {
      const distance = distanceTo(engine, list[i]!, point);
      if (distance > most) most = distance;
      if (best && distance >= least) continue;
      best = list[i]!;
      least = distance;
    }
    if (list === members && members.length > LEAST_INDEXED) known.set(tag, (most - least) / Math.sqrt(members.length));
    if (list === members || least <= radius) return best;
  }
}
