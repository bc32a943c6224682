import type { EffectRecord, PlayedEffect, RetunedSound, StoppedEffect } from "./effects.ts";

/** `effect.at` is when it began. `serial` counts up, and suits as a seed. */
export interface Shown {
  readonly serial: number;
  readonly effect: PlayedEffect;
}

const ONE_SHOTS_KEPT = 512;
const DECALS_KEPT = 128;
/** An effect with no `life` is taken to be over after this many seconds. */
const LONGEST_SECONDS = 10;

function meansSound({ effect }: Shown, record: RetunedSound | StoppedEffect | PlayedEffect<"sound">): boolean {
  if (effect.name !== record.name || effect.entity !== record.entity) return false;
  if (effect.name !== "sound") return true;
  const sameSound = record.action === "play" || record.sound === undefined || record.sound === effect.sound;
  return effect.channel === record.channel && sameSound;
}

function retuned({ serial, effect }: Shown, { volume, pitch }: RetunedSound): Shown {
  return { serial, effect: { ...effect, volume, pitch } as PlayedEffect };
}

/** The effects that may still be seen or heard, so that a picture of any moment can be drawn afresh. */
export class Showing {
  private readonly keyed = new Map<string, Shown>();
  private oneShots: Shown[] = [];
  private readonly decals: Shown[] = [];
  private all: readonly Shown[] | undefined;

  constructor(
    saved: readonly Shown[] = [],
    public nextSerial = 0,
  ) {
    for (const shown of saved) this.add(shown);
  }

  /** Oldest first. A change gives a new array. */
  get effects(): readonly Shown[] {
    return (this.all ??= [...this.keyed.values(), ...this.oneShots, ...this.decals].sort(
      (a, b) => a.serial - b.serial,
    ));
  }

  get lasting(): ReadonlyMap<string, Shown> {
    return this.keyed;
  }

  take(record: EffectRecord): void {
    const { key } = record;
    this.all = undefined;
    if (record.action === "play") {
      if (record.name === "sound" && record.channel !== "auto")
        this.oneShots = this.oneShots.filter((shown) => !meansSound(shown, record));
      this.forgetOld(record.at);
      this.add({ serial: this.nextSerial++, effect: record });
    } else if (key === null) {
      this.oneShots = this.oneShots.flatMap((shown) =>
        !meansSound(shown, record) ? [shown] : record.action === "retune" ? [retuned(shown, record)] : [],
      );
    } else if (record.action === "stop") this.keyed.delete(key);
    else if (this.keyed.has(key)) this.keyed.set(key, retuned(this.keyed.get(key)!, record));
  }

  private add(shown: Shown): void {
    const { key, name } = shown.effect;
    if (key !== null) return void this.keyed.set(key, shown);
    const [list, most] = name === "decal" ? [this.decals, DECALS_KEPT] : [this.oneShots, ONE_SHOTS_KEPT];
    if (list.push(shown) > most) list.shift();
  }

  private forgetOld(now: number): void {
    const isOver = ({ effect }: Shown): boolean =>
      now - effect.at > Math.max(LONGEST_SECONDS, typeof effect.life === "number" ? effect.life : 0);
    if (this.oneShots[0] && isOver(this.oneShots[0])) this.oneShots = this.oneShots.filter((shown) => !isOver(shown));
  }
}
