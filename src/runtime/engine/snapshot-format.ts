/**
 * A saved game. Everything in it is known by its identity, so it can be restored into an edited graph. Times are
 * microseconds. Format 2 only adds optional keys to format 1, whose names serve as identities.
 */
import { isList, type Json, type ValueType, type Vec3 } from "../values/types.ts";
import { hashOf, scramble } from "./random.ts";
import type { Pause } from "./scheduler.ts";

export const SNAPSHOT_VERSION = 2;

/** JSON in which every object is a tagged reference or container, so that no user's key can be mistaken for one. */
export type Encoded = Json;

/** The variables that have been written. Format 1 has them all. */
export type SavedValues = [uid: string, value: Encoded][];

export interface SavedEntity {
  id: string;
  serial: number;
  /** Each is true if absent. */
  exists?: boolean;
  announced?: boolean;
  tags: readonly string[];
  values: SavedValues;
  size?: Vec3;
  /** For a prop: its identity, and the tags that the file gave it. */
  prop?: [uid: string, tags: readonly string[]];
  /** If the game has moved it since the last tick began: how, and its place as conditions saw it. */
  unseen?: number[];
}

export interface SavedSignal {
  who: Encoded;
  /** The node that added the values, and its output. */
  from?: [node: string, port: string];
  values: [uid: string, type: ValueType, value: Encoded][];
  /** An earlier signal in the list, or NONE. */
  before: number;
}

export interface SavedRun {
  signal: number;
  data: Encoded;
  place: number;
  began: number;
  due: number;
  instant: boolean;
  step: string;
  pause?: Pause;
  /** With `isTimed`, its next check is at the end of a tick. */
  watch?: { field: string; step: string; place: number; faulting: boolean; last: Encoded; isTimed?: boolean };
}

export interface SavedNode {
  path: string;
  type: string;
  /** NONE if it has yet to start. */
  settings: number;
  /** For a state: its bits, of which format 1 has only the first. */
  open: boolean | number;
  /** For an active state. */
  group?: string;
  /** Its state was not active. */
  isIdle?: boolean;
  slots: { key: Encoded; memory: Encoded; runs: SavedRun[] }[];
  /** With slots: the hash of its key, and its rows. */
  key?: number;
  rows?: string[];
}

export interface SavedInstance {
  streams: [node: string, state: number][];
  conditionals: {
    path: string;
    periodMicros: number;
    due: number;
    place: number;
    instant: boolean;
    faulting: boolean;
    isIdle?: boolean;
    pause?: Pause;
  }[];
  nodes: SavedNode[];
}

export interface Snapshot extends SavedInstance {
  cuewireSnapshot: number;
  /** Of all the rest. */
  checksum?: number;
  now: number;
  carry: number;
  nextPlace: number;
  nextSerial: number;
  /** The first tick has run. */
  opened: boolean;
  seed: number | string;
  variables: SavedValues;
  /** In format 1, the ids of the scene's props, whether or not they still exist. */
  props?: string[];
  /** What people called the things whose identities are not their names. */
  names?: [uid: string, name: string][];
  services: [name: string, state: Encoded, holds?: string[]][];
  /** In a form that only their service knows. */
  behaviours?: Json;
  codeTriggers: string[];
  /** Those that exist, the props, and the removed ones that something still holds. */
  entities: SavedEntity[];
  signals: SavedSignal[];
}

const double = /* @__PURE__ */ new Float64Array(1);
const halves = /* @__PURE__ */ new Int32Array(double.buffer);

/** A hash of JSON that does not depend on the order of its keys, which some databases change. */
export function checksumOf(json: unknown): number {
  let sum = 0;
  if (typeof json === "number") {
    double[0] = json + 0;
    sum = Math.imul(halves[0]!, 31) + halves[1]! + 7;
  } else if (typeof json !== "object" || json === null)
    sum = typeof json === "string" ? hashOf(json) : json ? 1 : json === null ? 2 : 3;
  else if (isList(json)) for (const member of json) sum = Math.imul(sum, 31) + checksumOf(member) + 1;
  else {
    for (const key in json) {
      const value = (json as Record<string, unknown>)[key];
      if (value !== undefined) sum = scramble(hashOf(key) ^ checksumOf(value)) + (sum | 0);
    }
  }
  return scramble(sum);
}
