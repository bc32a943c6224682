import type { EffectHeader, EffectName, PlayedEffect } from "../../../runtime/effects/records.ts";
import { own, type Vec3 } from "../../../runtime/values/types.ts";
import type { Shown } from "../effects/look.ts";

/** What a game shows for an effect, such as a sprite or a particle emitter. */
export interface EffectObject {
  x?: number;
  y?: number;
  destroy(): void;
}

/** By an effect's name. Each is asked once for an effect, and gives nothing to leave it to the standard look or sound. */
export type EffectMakers = {
  readonly [Name in EffectName]?: (effect: PlayedEffect<Name>) => EffectObject | undefined;
} & Readonly<Record<string, ((effect: never) => EffectObject | undefined) | undefined>>;

/** For one that has no `life`. */
const LONGEST_SECONDS = 10;

function isOver({ name, key, at, life }: EffectHeader, now: number): boolean {
  return key === null && name !== "decal" && now >= at + (typeof life === "number" ? life : LONGEST_SECONDS);
}

/** The effects that a game shows with its own assets. Each object follows its effect, and is destroyed when that ends. */
export class OwnEffects {
  /** By serial. Undefined for those that the game left alone. */
  private readonly objects = new Map<number, EffectObject | undefined>();

  constructor(
    private readonly makers: EffectMakers,
    private readonly positionOf: (entity: string) => Vec3 | undefined,
  ) {}

  /** Returns the effects that are left for the standard looks and sounds. */
  update(shown: readonly Shown[], now: number): Shown[] {
    const { objects } = this;
    const serials = new Set(shown.map(({ serial }) => serial));
    for (const [serial, object] of objects) if (!serials.has(serial) && objects.delete(serial)) object?.destroy();
    return shown.filter(({ serial, effect }) => {
      const make = own(this.makers, effect.name) as ((effect: EffectHeader) => EffectObject | undefined) | undefined;
      if (!make || now < effect.at) return !make;
      const hasEnded = isOver(effect, now);
      if (!objects.has(serial) && !hasEnded) objects.set(serial, make(effect));
      const object = objects.get(serial);
      if (!object) return true;
      if (!hasEnded) this.follow(object, effect);
      else if (objects.delete(serial)) object.destroy();
      return false;
    });
  }

  private follow(object: EffectObject, { follow, entity, offset }: EffectHeader): void {
    const position = follow && entity !== null ? this.positionOf(entity) : undefined;
    const [across, down] = (offset as Vec3 | undefined) ?? [0, 0];
    if (position) Object.assign(object, { x: position[0] + across, y: position[1] + down });
  }
}
