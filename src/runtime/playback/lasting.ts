import type { Entity } from "../engine/entity.ts";
import { fail } from "../engine/fault.ts";
import { PLAYBACK_LIMITS } from "./limits.ts";
import type { Audience } from "./outlet.ts";
import type { CallSubject } from "./traffic.ts";

/** A call that is kept for the players who join later. */
export interface Kept {
  readonly subject: CallSubject;
  readonly key: string | null;
  /** The encoded item, packed. */
  readonly item: string;
  audience: Audience;
  /** For a lasting effect: the entity whose removal ends it, and the item that does so. */
  readonly owner?: { entity: Entity; stop: string };
}

/** Those in `audience` who are not in `taken`, or undefined if nobody ever could be. Entities that are gone are dropped. */
function without(audience: Audience, taken: Audience): Audience | undefined {
  const present = (entity: Entity | null): boolean => entity?.exists ?? true;
  if (!audience.only && taken.only) {
    const newlyOut = taken.only.filter((entity): entity is Entity => entity !== null && includes(taken, entity));
    // Null is the one client of a single-player game, so nobody else is left.
    if (taken.only.includes(null)) return undefined;
    return { except: [...new Set([...(audience.except ?? []), ...newlyOut])].filter(present) };
  }
  const candidates = audience.only ?? taken.except ?? [];
  const only = candidates.filter((entity) => present(entity) && includes(audience, entity) && !includes(taken, entity));
  return only.length > 0 ? { only } : undefined;
}

function includes({ only, except }: Audience, entity: Entity | null | undefined): boolean {
  return (only?.includes(entity as Entity) ?? true) && !except?.includes(entity as Entity);
}

/** The lasting calls that are still on. One key can stand for different calls on different clients. */
export class LastingCalls {
  private readonly byKey = new Map<string, Kept[]>();

  /** A retune follows the call that it changes. */
  all(): Kept[] {
    return [...this.byKey.values()].flat();
  }

  isOn(key: string, player: Entity | null | undefined): boolean {
    return this.byKey.get(key)?.some(({ audience }) => includes(audience, player)) ?? false;
  }

  /** A play replaces all that its audience had under the key, and a retune only an earlier retune. */
  keep(kept: Kept): void {
    const key = kept.key!;
    const retunes = kept.subject.action === "retune";
    if (!this.byKey.has(key)) {
      if (retunes) return;
      this.makeRoom();
    }
    this.end(key, kept.audience, retunes);
    this.restore(kept);
  }

  restore(kept: Kept): void {
    this.byKey.set(kept.key!, [...(this.byKey.get(kept.key!) ?? []), kept]);
  }

  end(key: string, audience: Audience, onlyRetunes = false): void {
    const left = (this.byKey.get(key) ?? []).flatMap((kept) => {
      if (onlyRetunes && kept.subject.action !== "retune") return [kept];
      const rest = without(kept.audience, audience);
      return rest ? [{ ...kept, audience: rest }] : [];
    });
    if (left.some(({ subject }) => subject.action === "play")) this.byKey.set(key, left);
    else this.byKey.delete(key);
  }

  /** Forgets the calls whose players have all left. */
  tidy(): void {
    for (const key of this.byKey.keys()) this.end(key, { only: [] });
  }

  private makeRoom(): void {
    if (this.byKey.size >= PLAYBACK_LIMITS.lasting)
      fail(`At most ${PLAYBACK_LIMITS.lasting} lasting effects can be on at once. Is one never stopped?`);
  }
}
