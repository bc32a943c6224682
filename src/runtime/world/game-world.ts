import type { Engine } from "../engine/engine.ts";
import type { EngineOptions } from "../engine/options.ts";
import type { SideProgram } from "../engine/program.ts";
import type { Vec3 } from "../values/types.ts";

/** The boxes that a trace can sweep. */
export type Hull = "point" | "standing" | "ducking" | "large";

export interface WorldOptions extends EngineOptions {
  /** The game's own answers to traces, sight and earshot. */
  world?: GameWorld;
  /** @internal For a client, which runs no levels: the one that its server has loaded. */
  serverLevel?: () => string | null | undefined;
}

export function gameWorld({ options }: Engine): GameWorld | undefined {
  return (options as WorldOptions).world;
}

export interface TraceOptions {
  /** The box that is swept along the line. By default, a point. */
  hull?: Hull;
  /** The id of an entity to pass through. */
  ignore?: string | null;
}

export interface Trace {
  hit: boolean;
  /** How much of the way it got, from 0 to 1. */
  fraction: number;
  /** Where the hull's centre stopped. */
  point: Vec3;
  /** Points out of the surface. Zero for a miss. */
  normal: Vec3;
  /** Null for a miss, a wall or the ground. */
  entity: string | null;
  /** Empty for a miss. */
  material: string;
}

/**
 * What graphs can ask about the game's geometry. Whatever a game leaves out is answered from the file's scene and the
 * entities that the side knows.
 */
export interface GameWorld {
  trace?(start: Vec3, end: Vec3, options: Required<TraceOptions>): Trace;
  lineOfSight?(from: Vec3, to: Vec3): boolean;
  /** `ear` is the eye point of the player with this id. Any falsy answer means no. */
  inEarshot?(source: Vec3, ear: Vec3, player: string): boolean;
  viewHeight?(entity: string): number | undefined;
  /** An entity's box, relative to its position. */
  bounds?(entity: string): { min: Vec3; max: Vec3 } | undefined;
  /** 0 for a model that the game does not have. */
  modelIndex?(name: string): number;
}

/** The side of a program whose scene has something that can stop a sound. */
export interface SideWithEarshot extends SideProgram {
  inEarshot?(engine: Engine, source: Vec3, ear: Vec3): boolean;
}

/** The game's own test, or else the scene's. Undefined if everyone hears everything. */
export function earshotTest(engine: Engine): GameWorld["inEarshot"] {
  const world = gameWorld(engine);
  const side: SideWithEarshot = engine.program;
  return world?.inEarshot?.bind(world) ?? side.inEarshot?.bind(side, engine);
}
