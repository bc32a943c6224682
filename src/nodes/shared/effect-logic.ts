/** What every effect node does in a running game. */
import type { NodeContext } from "../../definition/context.ts";
import type { NodeDefinition } from "../../definition/node.ts";
import { PLAYBACK } from "../../runtime/client/service.ts";
import { type Call, scriptCall } from "../../runtime/effects/call.ts";
import type { Precached } from "../../runtime/effects/event-table.ts";
import type { LastingLogic } from "../../runtime/effects/playback.ts";
import type { EffectAction } from "../../runtime/effects/records.ts";
import type { ActiveNode } from "../../runtime/engine/active-node.ts";
import { addVector, clamp } from "../../runtime/engine/operations.ts";
import type { HostArgs } from "../../runtime/engine/options.ts";
import { NONE } from "../../runtime/engine/program.ts";
import type { Entity } from "../../runtime/values/entity.ts";
import { toHost } from "../../runtime/values/host.ts";
import { own, type Value, type Vec3 } from "../../runtime/values/types.ts";
import { audienceOf, checkSetup, lastingKey, type Recipients, setupOf } from "./recipients.ts";

/** What the compiler works out from the specs of an effect's fields, so that a game need not ship them. */
export type EffectSettings = {
  /** Its `position` is by default its entity's. */
  placed?: boolean;
  /** The limits of its computed numbers. */
  ranges: Record<string, { min?: number; max?: number }>;
};

function call(node: NodeContext, action: EffectAction, read: object): void {
  const { engine } = node;
  const given = read as Record<string, Value | undefined>;
  const { to, reliable } = node.fields as { to: Recipients; reliable: boolean };
  const { placed, ranges } = (node.linked as unknown as Precached<EffectSettings>).settings;
  const playback = engine.service(PLAYBACK);
  const script = playback.scriptOf(node);
  const entity = given.entity as Entity | null;
  const isPlaced = placed && action === "play";
  const centre = isPlaced && entity ? engine.world.positionOf(entity) : undefined;
  const position = isPlaced ? ((given.position as Vec3 | undefined) ?? centre) : undefined;
  const values: HostArgs = {};
  for (const [name] of script.sent) {
    let value = placed && name === "position" ? position : own(given, name);
    if (name === "offset") value ??= centre && addVector(position!, centre, -1, NONE);
    if (name === "key" && node.self) value = lastingKey(node, value as string);
    const { min = -Infinity, max = Infinity } = own(ranges, name) ?? {};
    if (value !== undefined) values[name] = typeof value === "number" ? clamp(value, min, max) : toHost(value);
  }
  const made = scriptCall(node.position, script, action, values);
  const owner = made.key !== null && values.entity ? entity! : undefined;
  // A lasting effect ends with its entity, and this one is gone already.
  if (owner?.exists === false) return;
  // Those who have walked out of earshot must still hear it stop.
  const reach = action !== "play" && to === "earshot" ? "everyone" : to;
  const audience = audienceOf({ engine, who: node.who, fields: { to: reach } }, given, position);
  playback.send(made.key === null ? made : { ...made, owner, setup: setupOf(to, script.sent) }, { audience, reliable });
}

/** The literal fields are the node's as it is now, and the computed ones are as they were. */
function revise(node: ActiveNode, { action, fields, setup, owner, excluded }: Call): Call {
  const script = node.engine.service(PLAYBACK).scriptOf(node);
  const now = setupOf(node.fields.to as Recipients, script.sent);
  checkSetup(script.fields.key !== undefined, setup, now);
  const values = Object.fromEntries(
    Object.entries(fields).filter(([name]) => script.sent.some(([sent]) => sent === name)),
  );
  const { position } = script.fields;
  // A literal position that has been moved takes the effect with it, though it follows an entity.
  if (values.offset && !values.position && fields.position && script.fields.offset)
    values.offset = addVector(
      values.offset as Vec3,
      addVector(position as Vec3, fields.position as Vec3, -1, NONE),
      1,
      NONE,
    );
  return {
    ...scriptCall(node.position, script, action, values),
    setup: now,
    owner: values.entity ? owner : undefined,
    excluded,
  };
}

export const EFFECT_LOGIC: Pick<NodeDefinition, "kind" | "services" | "on"> & LastingLogic = {
  kind: "effect",
  services: [PLAYBACK],
  on: {
    in(node, values) {
      call(node, "play", values);
      node.fire("out");
    },
    retune: (node, values) => call(node, "retune", values),
    stop: (node, values) => call(node, "stop", values),
  },
  revise,
};
