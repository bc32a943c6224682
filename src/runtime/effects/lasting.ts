import { fail } from "../engine/fault.ts";
import { MultiMap } from "../values/multi-map.ts";
import { same } from "../values/types.ts";
import type { Call } from "./call.ts";
import { PLAYBACK_LIMITS } from "./event-table.ts";

/** Some clients by their ids, or all but some. Ids, not entities, so that a screen outlives a respawn. */
export interface ClientSet {
  readonly allBut: boolean;
  readonly ids: readonly string[];
}

export function isIn({ allBut, ids }: ClientSet, id: string): boolean {
  return ids.includes(id) !== allBut;
}

/** What is on under one key. Each list is empty, or a play and perhaps its latest retune. */
interface KeyState {
  readonly key: string;
  /** Counts up in the order that keys came on. */
  readonly serial: number;
  /** That of the latest play. */
  ownerId: string | undefined;
  /** What every client has, present or to come, unless it is named. */
  usual: readonly Call[];
  readonly named: Map<string, readonly Call[]>;
}

/** The lasting calls that are on. One key can stand for different calls on different clients. */
export class LastingCalls {
  private readonly byKey = new Map<string, KeyState>();
  private readonly byOwner = new MultiMap<string | undefined, KeyState>();
  private readonly byClient = new MultiMap<string, KeyState>();
  private nextSerial = 0;

  get isEmpty(): boolean {
    return this.byKey.size === 0;
  }

  keys(): string[] {
    return [...this.byKey.keys()];
  }

  /** The keys of the effects that belong to the entities with these ids, oldest first. */
  keysOwnedBy(ids: Iterable<string>): string[] {
    const states = [...ids].flatMap((id) => this.byOwner.get(id));
    return states.sort((a, b) => a.serial - b.serial).map(({ key }) => key);
  }

  /** What one client has on under a key. */
  callsFor(key: string, id: string): readonly Call[] {
    const state = this.byKey.get(key);
    return state?.named.get(id) ?? state?.usual ?? [];
  }

  /** Each call under a key, with the clients that have it on. A retune follows the call that it changes. */
  callsUnder(key: string): [Call, ClientSet][] {
    const { usual, named } = this.byKey.get(key)!;
    const ids = new Map([usual, ...named.values()].flat().map((call): [Call, string[]] => [call, []]));
    for (const [id, calls] of named)
      for (const call of [...usual, ...calls])
        if (usual.includes(call) !== calls.includes(call)) ids.get(call)!.push(id);
    return [...ids]
      .sort(([a], [b]) => Number(a.action !== "play") - Number(b.action !== "play"))
      .map(([call, each]) => [call, { allBut: usual.includes(call), ids: each }]);
  }

  /** A play replaces all that its clients had under its key, a retune only an earlier retune, and a stop ends both. */
  apply(call: Call, { allBut, ids }: ClientSet): void {
    const { byKey } = this;
    const { action, owner } = call;
    const key = call.key!;
    let state = byKey.get(key);
    if (!state) {
      if (action !== "play") return;
      if (byKey.size >= PLAYBACK_LIMITS.lasting)
        fail(`At most ${PLAYBACK_LIMITS.lasting} lasting effects can be on at once. Is one never stopped?`);
      byKey.set(key, (state = { key, serial: this.nextSerial++, ownerId: owner?.id, usual: [], named: new Map() }));
      this.byOwner.add(state.ownerId, state);
    } else if (action === "play" && owner && owner.id !== state.ownerId) {
      this.byOwner.delete(state.ownerId, state);
      this.byOwner.add((state.ownerId = owner.id), state);
    }
    const after = ([play]: readonly Call[]): Call[] =>
      action === "play" ? [call] : action === "retune" && play ? [play, call] : [];
    const before = Array.from(new Set(allBut ? [...ids, ...state.named.keys()] : ids), (id) => ({
      id,
      calls: this.callsFor(key, id),
    }));
    if (allBut) state.usual = after(state.usual);
    for (const { id, calls } of before) this.name(state, id, allBut && ids.includes(id) ? calls : after(calls));
    this.deleteIfOff(state);
  }

  end(key: string, clients: ClientSet): void {
    this.apply({ key, action: "stop" } as Call, clients);
  }

  /** Call when a client has gone for good, so that a newcomer with the same id inherits nothing. */
  forget(id: string): void {
    for (const state of this.byClient.get(id)) {
      this.name(state, id, state.usual[0]?.excluded?.includes(id) ? [] : state.usual);
      this.deleteIfOff(state);
    }
  }

  private name(state: KeyState, id: string, calls: readonly Call[]): void {
    if (same(calls, state.usual)) {
      state.named.delete(id);
      this.byClient.delete(id, state);
    } else {
      state.named.set(id, calls);
      this.byClient.add(id, state);
    }
  }

  private deleteIfOff(state: KeyState): void {
    if (state.usual.length + state.named.size > 0) return;
    this.byKey.delete(state.key);
    this.byOwner.delete(state.ownerId, state);
  }
}
