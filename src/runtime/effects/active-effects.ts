import type { EffectRecord, PlayedEffect, RetunedSound, StoppedEffect } from "./records.ts";

/** `effect.at` is when it began. `serial` counts up, and suits as a seed. */
export interface Shown {
  readonly serial: number;
  readonly effect: PlayedEffect;
  /** The client's own graphs played it. */
  readonly isOwn?: boolean;
}

const MOST_ONE_SHOTS = 512;
const MOST_DECALS = 128;
/** An effect with no `life` is taken to be over after this many seconds. */
const LONGEST_SECONDS = 10;

function meansSound({ effect }: Shown, record: RetunedSound | StoppedEffect | PlayedEffect<"sound">): boolean {
  if (effect.name !== record.name || effect.entity !== record.entity) return false;
  if (effect.name !== "sound") return true;
  const sameSound = record.action === "play" || record.sound === undefined || record.sound === effect.sound;
  return effect.channel === record.channel && sameSound;
}

function endOf({ effect: { at, life } }: Shown): number {
  return at + Math.max(LONGEST_SECONDS, typeof life === "number" ? life : 0);
}

function retuned(shown: Shown, { volume, pitch }: RetunedSound): Shown {
  return { ...shown, effect: { ...shown.effect, volume, pitch } as PlayedEffect };
}

/** The effects that may still be seen or heard, so that a picture of any moment can be drawn afresh. */
export class ActiveEffects {
  /** @internal Called after a record with this key has been taken. */
  onKeyChanged: ((key: string) => void) | undefined;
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

  take(record: EffectRecord, isOwn = false): void {
    const { key } = record;
    this.all = undefined;
    if (record.action === "play") {
      if (record.name === "sound" && record.channel !== "auto") this.cutOff(record);
      this.forgetOld(record.at);
      this.add({ serial: this.nextSerial++, effect: record, isOwn });
    } else if (key === null) {
      this.oneShots = this.oneShots.flatMap((shown) =>
        !meansSound(shown, record) ? [shown] : record.action === "retune" ? [retuned(shown, record)] : [],
      );
    } else if (record.action === "stop") this.keyed.delete(key);
    else if (this.keyed.has(key)) this.keyed.set(key, retuned(this.keyed.get(key)!, record));
    if (key !== null) this.onKeyChanged?.(key);
  }

  private add(shown: Shown): void {
    const { key, name } = shown.effect;
    if (key !== null) return void this.keyed.set(key, shown);
    const [list, most] = name === "decal" ? [this.decals, MOST_DECALS] : [this.oneShots, MOST_ONE_SHOTS];
    if (list.push(shown) > most) list.shift();
  }

  /** A channel holds one sound, and most likely a recent one. */
  private cutOff(record: PlayedEffect<"sound">): void {
    const { oneShots } = this;
    for (let i = oneShots.length - 1; i >= 0; i--)
      if (meansSound(oneShots[i]!, record)) return void oneShots.splice(i, 1);
  }

  private forgetOld(now: number): void {
    const { oneShots } = this;
    while (oneShots[0] && now > endOf(oneShots[0])) oneShots.shift();
  }
}
