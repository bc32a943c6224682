/** Each game as a graph, and as a programmer would write it. All count how often something becomes true. */
import { record } from "../../dist/debug/index.js";
import { compile, createRuntime } from "../../dist/index.js";
import { BODY, type Crowd, type Game, PLAYERS, TICK, type Walker, ZONE_WIDTH } from "./crowd.ts";

export interface Frames {
  readonly title: string;
  readonly contenders: Record<string, (crowd: Crowd) => Game | Promise<Game>>;
}

const TALLY = { id: "tally", type: "set", fields: { variable: "count", value: { expr: "count + 1" } } };
const BOMB_EVERY = 20;

/** `sources` are nodes, each with the output that is counted. */
export function runtimeFor(
  crowd: Crowd,
  sources: [node: object & { id: string }, output: string][],
  more = {},
  options = {},
) {
  const { graph, ...rest } = more as { graph?: object };
  const program = compile({
    cuewire: 2,
    variables: [
      { name: "count", type: "int" },
      { name: "hp", type: "int", per: "entity", value: 3 },
    ],
    ...rest,
    graphs: [
      {
        name: "main",
        ...graph,
        nodes: [...sources.map(([node]) => node), TALLY],
        wires: sources.map(([{ id }, output]) => [`${id}.${output}`, "tally.in"]),
      },
    ],
  });
  const runtime = createRuntime(program, options);
  for (const { id, index, position } of crowd.walkers) {
    const tags = [index < PLAYERS ? "player" : "enemy", ...(index % BOMB_EVERY === 0 ? ["bomb"] : [])];
    runtime.add(id, { tags, values: { position }, size: BODY });
  }
  return runtime;
}

function played(crowd: Crowd, runtime: ReturnType<typeof runtimeFor>): Game {
  const { walkers } = crowd;
  return {
    frame() {
      crowd.walk();
      for (let i = 0; i < walkers.length; i++) runtime.set("position", walkers[i]!.position, walkers[i]!.id);
      runtime.tick(TICK);
    },
    count: () => runtime.get("count") as number,
    record: () => record(runtime),
  };
}

function watching(expr: string, more = {}, optionsFor = (_crowd: Crowd): object => ({})) {
  const watch = { id: "eye", type: "watch", fields: { if: { expr }, ...(!("graph" in more) && { each: "enemy" }) } };
  return (crowd: Crowd): Game => played(crowd, runtimeFor(crowd, [[watch, "rose"]], more, optionsFor(crowd)));
}

/** A game in which `look` gives how many things have become true. It looks once at the start, as Cuewire does. */
function counting(crowd: Crowd, look: () => number): Game {
  let count = look();
  return {
    frame() {
      crowd.walk();
      count += look();
    },
    count: () => count,
  };
}

/** Counts each time that the test becomes true for an enemy. */
function byHand(testFor: (crowd: Crowd) => (enemy: Walker) => boolean, prepareFor?: (crowd: Crowd) => () => void) {
  return (crowd: Crowd): Game => {
    const { walkers } = crowd;
    const test = testFor(crowd);
    const prepare = prepareFor?.(crowd);
    const was = new Uint8Array(walkers.length);
    return counting(crowd, () => {
      let count = 0;
      prepare?.();
      for (let i = PLAYERS; i < walkers.length; i++) {
        const is = test(walkers[i]!) ? 1 : 0;
        if (is > was[i]!) count++;
        was[i] = is;
      }
      return count;
    });
  };
}

function isWithin({ position: a }: Walker, { position: b }: Walker, reach: number): boolean {
  const dx = a[0] - b[0];
  const dy = a[1] - b[1];
  const dz = a[2] - b[2];
  return dx * dx + dy * dy + dz * dz < reach * reach;
}

function isNearAPlayer({ walkers }: Crowd): (enemy: Walker) => boolean {
  return (enemy) => {
    for (let i = 0; i < PLAYERS; i++) if (isWithin(walkers[i]!, enemy, 300)) return true;
    return false;
  };
}

const isLit = ({ position }: Walker): boolean => position[0] % 512 < 256;

export function zoneGraph(crowd: Crowd): Parameters<typeof runtimeFor> {
  const zones = crowd.zones.map(([x, y], i) => ({
    name: `z${i}`,
    min: [x, y, 0],
    max: [x + ZONE_WIDTH, y + ZONE_WIDTH, 100],
  }));
  return [
    crowd,
    zones.map(({ name }) => [{ id: name, type: "zone", fields: { zone: name, for: "" } }, "enter"]),
    { scene: { zones } },
  ];
}

/** A grid of the zones, each grown by half a body, and for each walker the zones that it is in. */
function zonesByHand(crowd: Crowd): Game {
  const { walkers, zones } = crowd;
  const cell = ZONE_WIDTH * 2;
  const columns = Math.ceil(crowd.width / cell) + 2;
  const cellAt = (x: number, y: number): number => Math.floor(x / cell + 1) * columns + Math.floor(y / cell + 1);
  const grid = Array.from({ length: columns * columns }, (): number[] => []);
  const [low, high] = [-BODY[0] / 2, ZONE_WIDTH + BODY[0] / 2];
  for (const [i, [x, y]] of zones.entries())
    for (const key of new Set([low, high].flatMap((dx) => [low, high].map((dy) => cellAt(x + dx, y + dy)))))
      grid[key]!.push(i);
  const inside = walkers.map((): number[] => []);
  const holds = (zone: number, x: number, y: number): boolean => {
    const corner = zones[zone]!;
    return x >= corner[0] + low && x <= corner[0] + high && y >= corner[1] + low && y <= corner[1] + high;
  };
  return counting(crowd, () => {
    let count = 0;
    for (let i = 0; i < walkers.length; i++) {
      const { position } = walkers[i]!;
      const own = inside[i]!;
      for (let k = own.length - 1; k >= 0; k--) if (!holds(own[k]!, position[0], position[1])) own.splice(k, 1);
      const near = grid[cellAt(position[0], position[1])]!;
      for (let k = 0; k < near.length; k++)
        if (holds(near[k]!, position[0], position[1]) && !own.includes(near[k]!))
          count += Math.sign(own.push(near[k]!));
    }
    return count;
  });
}

/** For each enemy, a bit for each player that its body overlaps. */
function touchesByHand(crowd: Crowd): Game {
  const { walkers } = crowd;
  const was = new Uint8Array(walkers.length);
  return counting(crowd, () => {
    let count = 0;
    for (let i = PLAYERS; i < walkers.length; i++) {
      const a = walkers[i]!.position;
      let touches = 0;
      for (let k = 0; k < PLAYERS; k++) {
        const b = walkers[k]!.position;
        if (Math.abs(a[0] - b[0]) > BODY[0] || Math.abs(a[1] - b[1]) > BODY[1] || Math.abs(a[2] - b[2]) > BODY[2])
          continue;
        touches |= 1 << k;
        if (!(was[i]! & (1 << k))) count++;
      }
      was[i] = touches;
    }
    return count;
  });
}

async function zonesByRapier(crowd: Crowd): Promise<Game> {
  const { default: rapier } = await import("@dimforge/rapier3d-compat");
  await rapier.init();
  const world = new rapier.World({ x: 0, y: 0, z: 0 });
  const events = new rapier.EventQueue(true);
  const half = ZONE_WIDTH / 2;
  for (const [x, y] of crowd.zones) {
    const sensor = rapier.ColliderDesc.cuboid(half, half, 50)
      .setTranslation(x + half, y + half, 50)
      .setSensor(true);
    sensor
      .setActiveEvents(rapier.ActiveEvents.COLLISION_EVENTS)
      .setActiveCollisionTypes(rapier.ActiveCollisionTypes.KINEMATIC_FIXED);
    world.createCollider(sensor);
  }
  const bodies = crowd.walkers.map(({ position }) => {
    const body = world.createRigidBody(rapier.RigidBodyDesc.kinematicPositionBased().setTranslation(...position));
    world.createCollider(rapier.ColliderDesc.cuboid(BODY[0] / 2, BODY[1] / 2, BODY[2] / 2), body);
    return body;
  });
  let count = 0;
  const tally = (_a: number, _b: number, started: boolean): void => void (count += Number(started));
  const step = (): void => {
    world.step(events);
    events.drainCollisionEvents(tally);
  };
  const place = { x: 0, y: 0, z: 0 };
  step();
  return {
    frame() {
      crowd.walk();
      for (const { position, index } of crowd.walkers) {
        [place.x, place.y, place.z] = position;
        bodies[index]!.setTranslation(place, true);
      }
      step();
    },
    count: () => count,
  };
}

/** The bombs in a grid, made afresh in each frame. */
function bombsByHand(): (crowd: Crowd) => Game {
  const reach = 250;
  let columns = 0;
  let grid: Walker[][] = [];
  const column = (at: number): number => Math.floor(at / reach) + 2;
  return byHand(
    (crowd) => {
      columns = column(crowd.width) + 3;
      grid = Array.from({ length: columns * columns }, () => []);
      return (enemy) => {
        let near = 0;
        const [x, y] = [column(enemy.position[0]), column(enemy.position[1])];
        for (let i = x - 1; i <= x + 1; i++)
          for (let k = y - 1; k <= y + 1; k++)
            for (const bomb of grid[i * columns + k]!) if (isWithin(bomb, enemy, reach)) near++;
        return near >= 2;
      };
    },
    ({ walkers }) =>
      () => {
        for (const cell of grid) if (cell.length > 0) cell.length = 0;
        for (let i = 0; i < walkers.length; i += BOMB_EVERY) {
          const { position } = walkers[i]!;
          grid[column(position[0]) * columns + column(position[1])]!.push(walkers[i]!);
        }
      },
  );
}

export const GAMES: Record<string, Frames> = {
  empty: {
    title: "No trigger",
    contenders: {
      Cuewire: (crowd) => played(crowd, runtimeFor(crowd, [])),
      "by hand"(crowd) {
        const kept = new Map(crowd.walkers.map(({ id }) => [id, [0.5, 0, 0]]));
        const keep = ({ id, position }: Walker): void => {
          const copy = kept.get(id)!;
          for (let axis = 0; axis < 3; axis++) copy[axis] = position[axis]!;
        };
        return {
          frame() {
            crowd.walk();
            crowd.walkers.forEach(keep);
          },
          count: () => 0,
        };
      },
    },
  },
  zones: {
    title: "A Zone for every ten",
    contenders: {
      Cuewire: (crowd) => played(crowd, runtimeFor(...zoneGraph(crowd))),
      "by hand": zonesByHand,
      Rapier: zonesByRapier,
    },
  },
  near: {
    title: "Each enemy near a player",
    contenders: { Cuewire: watching("players().some(p => distance(p, who) < 300)"), "by hand": byHand(isNearAPlayer) },
  },
  copies: {
    title: "The same, as a behaviour",
    contenders: {
      Cuewire: watching("players().some(p => distance(p, self) < 300)", { graph: { for: "enemy" } }),
      "by hand": byHand(isNearAPlayer),
    },
  },
  touching: {
    title: "Each touches a player, by a Zone on its body",
    contenders: {
      Cuewire: (crowd) =>
        played(crowd, runtimeFor(crowd, [[{ id: "body", type: "zone" }, "enter"]], { graph: { for: "enemy" } })),
      "by hand": touchesByHand,
    },
  },
  query: {
    title: "Each asks the game",
    contenders: {
      Cuewire: watching(
        "isLit(who)",
        { queries: [{ name: "isLit", args: { e: "entity" }, returns: "bool" }] },
        ({ walkers }) => {
          const byId = new Map(walkers.map((walker) => [walker.id, walker]));
          return { queries: { isLit: ({ e }: { e: string }) => isLit(byId.get(e)!) } };
        },
      ),
      "by hand": byHand(({ walkers }) => {
        const byId = new Map(walkers.map((walker) => [walker.id, walker]));
        return ({ id }) => isLit(byId.get(id)!);
      }),
    },
  },
  facing: {
    title: "Each ahead of a player",
    contenders: {
      Cuewire: watching('who.hp > 0 && dot(normalize(who.position - entity("walker0").position), vec3(1, 0, 0)) > 0.9'),
      "by hand": byHand(({ walkers: [player] }) => ({ position: a, hp }) => {
        if (hp <= 0) return false;
        const b = player!.position;
        const dx = a[0] - b[0];
        const dy = a[1] - b[1];
        const dz = a[2] - b[2];
        return dx / Math.sqrt(dx * dx + dy * dy + dz * dz) > 0.9;
      }),
    },
  },
  bombs: {
    title: "Each near two of many bombs",
    contenders: {
      Cuewire: watching('tagged("bomb").filter(b => distance(b, who) < 250).length >= 2'),
      "by hand": bombsByHand(),
    },
  },
};
