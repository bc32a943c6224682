/** The playback call for a named event, as nodes and code both make it. */
import type { Engine } from "../engine/engine.ts";
import { RUN_LIMITS } from "../engine/limits.ts";
import type { HostArgs } from "../engine/options.ts";
import type { Entity } from "../values/entity.ts";
import { fromHost, mustBe } from "../values/host.ts";
import type { HostValue } from "../values/types.ts";
import { eyeOf, isDucking } from "../world/body.ts";
import { scriptCall } from "./call.ts";
import type { EventScript } from "./event-table.ts";
import type { Playback } from "./playback.ts";

/** The flags of a playback call, with Half-Life's values. They combine with `|`. */
export const EVENT_FLAGS = {
  /** Skips the invoker's own client, if it predicts. */
  NOTHOST: 1,
  RELIABLE: 2,
  /** Skips the earshot test. */
  GLOBAL: 4,
  /** Replaces an unsent, unreliable event with the same index and invoker. */
  UPDATE: 8,
  /** Only the invoker's own client. */
  HOSTONLY: 16,
  /** The call does nothing on a client. */
  SERVER: 32,
  /** The call does nothing on the server. */
  CLIENT: 64,
} as const;

export interface EventCall {
  /** The caller's index among the active nodes, or NONE. */
  node: number;
  script: EventScript;
  flags: number;
  invoker: Entity | null;
  /** An origin or angles that is left out is the invoker's. */
  values: HostArgs;
}

export function playEvent(
  engine: Engine,
  playback: Playback,
  { node, script, flags, invoker, values }: EventCall,
): void {
  const has = (flag: keyof typeof EVENT_FLAGS): boolean => (flags & EVENT_FLAGS[flag]) !== 0;
  const onServer = engine.tables.side === "server";
  if (has(onServer ? "CLIENT" : "SERVER")) return;
  const inherited = invoker && {
    invoker: invoker.id,
    origin: engine.world.positionOf(invoker),
    angles: engine.world.anglesOf(invoker),
    ducking: isDucking(invoker),
  };
  const audience = {
    only: has("HOSTONLY") ? [invoker] : undefined,
    predictor: (has("NOTHOST") && invoker) || undefined,
    earshotOf: invoker && !has("GLOBAL") ? eyeOf(engine, invoker) : undefined,
  };
  const delay = Math.max(0, (values.delay as number | undefined) ?? 0);
  if (delay > RUN_LIMITS.secondsPerWait)
    throw new RangeError(`A delay can be at most ${RUN_LIMITS.secondsPerWait} seconds.`);
  playback.send(scriptCall(node, script, "play", { ...inherited, ...values, delay }), {
    audience: onServer ? audience : {},
    reliable: has("RELIABLE"),
    update: has("UPDATE"),
  });
}

/** Checks and copies the arguments of a call from code. Throws if one is not the event's, or has the wrong type. */
export function checkArguments({ name, sent }: EventScript, args: Readonly<Partial<HostArgs>>): HostArgs {
  const types = new Map(sent);
  const given = Object.entries(args).filter(([, value]) => value !== undefined);
  return Object.fromEntries(
    given.map(([field, value]) => {
      const type = field === "invoker" ? undefined : types.get(field);
      if (!type) throw new Error(`The event "${name}" takes no argument "${field}".`);
      const checked = fromHost(type, value, (id) => (typeof id === "string" ? (id as never) : undefined));
      if (checked === undefined) throw new TypeError(`The argument "${field}" ${mustBe(type, value)}.`);
      return [field, checked as HostValue];
    }),
  );
}
