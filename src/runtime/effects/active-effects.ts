import { MultiMap } from "../values/multi-map.ts";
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
  private readonly keyed = new Map<string, Shown>();
  private readonly keysByEntity = new MultiMap<string | null, string>();
  /** The serial with which each key came on. */
  private readonly firstSerials = new Map<string, number>();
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

  /** The lasting effects whose records name these entities, in the order that their keys came on. */
  lastingOf(entities: readonly string[]): Shown[] {
    const keys = entities.flatMap((entity) => this.keysByEntity.get(entity));
    return keys
      .sort((a, b) => this.firstSerials.get(a)! - this.firstSerials.get(b)!)
      .map((key) => this.keyed.get(key)!);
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
    } else if (record.action === "stop") {
      this.unindex(key);
      this.keyed.delete(key);
      this.firstSerials.delete(key);
    } else if (this.keyed.has(key)) this.keyed.set(key, retuned(this.keyed.get(key)!, record));
  }

  private add(shown: Shown): void {
    const { key, name, entity } = shown.effect;
    if (key !== null) {
      this.unindex(key);
      if (!this.keyed.has(key)) this.firstSerials.set(key, shown.serial);
      this.keysByEntity.add(entity, key);
      return void this.keyed.set(key, shown);
    }
    const [list, most] = name === "decal" ? [this.decals, MOST_DECALS] : [this.oneShots, MOST_ONE_SHOTS];
    if (list.push(shown) > most) list.shift();
  }

  private unindex(key: string): void {
    this.keysByEntity.delete(this.keyed.get(key)?.effect.entity ?? null, key);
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
