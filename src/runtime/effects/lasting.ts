import { fail } from "../engine/fault.ts";
import type { Entity } from "../values/entity.ts";
import { PLAYBACK_LIMITS } from "./limits.ts";
import type { CallSubject } from "./traffic.ts";

/** Some clients by their ids, or all but some. Ids, not entities, so that a screen outlives a respawn. */
export interface Crowd {
  readonly allBut: boolean;
  readonly ids: readonly string[];
}

/** A call that is kept for the players who join later. */
export interface Kept {
  readonly subject: CallSubject;
  readonly key: string | null;
  /** The encoded item, packed. */
  readonly item: string;
  readonly crowd: Crowd;
  /** For a lasting effect: the entity whose removal ends it, and the item that does so. */
  readonly owner?: { entity: Entity; stop: string };
}

export function isIn({ allBut, ids }: Crowd, id: string): boolean {
  return ids.includes(id) !== allBut;
}

function without(crowd: Crowd, taken: Crowd): Crowd {
  const allBut = crowd.allBut && !taken.allBut;
  const named = new Set(crowd.allBut ? [...crowd.ids, ...taken.ids] : crowd.ids);
  return { allBut, ids: [...named].filter((id) => (isIn(crowd, id) && !isIn(taken, id)) !== allBut) };
}

/** The lasting calls that are still on. One key can stand for different calls on different clients. */
export class LastingCalls {
  private readonly byKey = new Map<string, Kept[]>();

  /** A retune follows the call that it changes. */
  all(): Kept[] {
    return [...this.byKey.values()].flat();
  }

  isOn(key: string, client: string): boolean {
    return this.byKey.get(key)?.some(({ subject, crowd }) => subject.action === "play" && isIn(crowd, client)) ?? false;
  }

  /** A play replaces all that its crowd had under the key, and a retune only an earlier retune. */
  keep(kept: Kept): void {
    const key = kept.key!;
    const isPlay = kept.subject.action === "play";
    if (isPlay && !this.byKey.has(key) && this.byKey.size >= PLAYBACK_LIMITS.lasting)
      fail(`At most ${PLAYBACK_LIMITS.lasting} lasting effects can be on at once. Is one never stopped?`);
    this.narrow(
      key,
      ({ subject, crowd }) => (isPlay || subject.action !== "play" ? without(crowd, kept.crowd) : crowd),
      kept,
    );
  }

  end(key: string, taken: Crowd): void {
    this.narrow(key, ({ crowd }) => without(crowd, taken));
  }

  /** Forgets the clients that have gone for good, so that a newcomer with the same id inherits nothing. */
  forgetAllBut(isPresent: (id: string) => boolean): void {
    for (const key of this.byKey.keys())
      this.narrow(key, ({ crowd }) => ({ ...crowd, ids: crowd.ids.filter(isPresent) }));
  }

  private narrow(key: string, crowdOf: (kept: Kept) => Crowd, ...added: Kept[]): void {
    const narrowed = (this.byKey.get(key) ?? []).map((kept) => ({ ...kept, crowd: crowdOf(kept) }));
    const left = [...narrowed, ...added].filter(({ crowd }) => crowd.allBut || crowd.ids.length > 0);
    if (left.some(({ subject }) => subject.action === "play")) this.byKey.set(key, left);
    else this.byKey.delete(key);
  }
}
