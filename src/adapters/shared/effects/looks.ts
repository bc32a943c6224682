import type { EffectHeader } from "../../../runtime/effects/records.ts";
import { own } from "../../../runtime/values/types.ts";
import { diceFor } from "../paint/random.ts";
import { beam, tracer } from "./beams.ts";
import { decal } from "./decals.ts";
import { light, muzzleFlash, sprite } from "./glows.ts";
import type { Look, Moment, Shown } from "./look.ts";
import { particles } from "./particles.ts";
import { tempModel } from "./temp-models.ts";

/** How each standard effect is drawn, by its name. */
export const standardLooks = { particles, sprite, beam, tracer, light, decal, tempModel, muzzleFlash };

/** Paints effects as they are at a game time, each by the game's look for it or else the standard one. */
export function paintEffects<Tools extends Pick<Moment, "paint" | "space">>(
  shown: readonly Shown[],
  now: number,
  tools: Tools,
  looks: Readonly<Record<string, Look<never, Tools & Moment>>> | undefined,
): void {
  // Newest first, so that it is the oldest that are left out of a full picture.
  for (const { serial, effect } of shown.toReversed()) {
    const look = (own(looks, effect.name) ?? own(standardLooks, effect.name)) as Look<EffectHeader> | undefined;
    if (now >= effect.at) look?.(effect, { ...tools, age: now - effect.at, dice: diceFor(serial) });
  }
}
