import type { ReceiverFactory } from "../client/receiver.ts";
import type { HostArgs, Service } from "../engine/options.ts";
/** What effect and message nodes call, on either side. */
import type { Entity } from "../values/entity.ts";
import type { Json, Vec3 } from "../values/types.ts";
import type { EventScript } from "./event-table.ts";
import type { EffectAction } from "./records.ts";

/** The players that a call is for. Every part that is given must hold. */
export interface Audience {
  /** Null stands for the client of a single-player game that has no player entity. */
  readonly only?: readonly (Entity | null)[];
  readonly except?: readonly Entity[];
  /** Left out, if its client predicts. */
  readonly predictor?: Entity;
  /** A lasting effect ignores this, because a player may come into earshot later. */
  readonly earshotOf?: Vec3;
}

export interface Route {
  readonly audience: Audience;
  readonly reliable: boolean;
  /** Replaces an unsent event with the same index and invoker. */
  readonly update?: boolean;
}

/** Bytes that the transport does not look into. */
export interface Payload extends Route {
  readonly bytes: Uint8Array;
  /** What the traffic listener is told. Plain JSON. */
  readonly name: string;
  readonly fields: Readonly<Record<string, unknown>>;
  /** Makes it last. With `stop`, the bytes go to those who have the key on, and it is on no more. */
  readonly key?: string;
  readonly action?: "play" | "stop";
}

/** `node` is the caller's index among the active nodes, or NONE. `linked` is what the compiler gave its `precache`. */
export interface Playback extends Service {
  script(linked: Json | undefined): EventScript;
  play(node: number, linked: Json | undefined, action: EffectAction, values: HostArgs, route: Route): void;
  sendPayload(node: number, payload: Payload): void;
  /** Silently forgets, for an audience, the lasting payloads whose keys start with this. True if there were any. */
  forgetLasting(keyPrefix: string, audience: Audience): boolean;
  /** The ids of the clients that a call would reach now. */
  recipients(audience: Audience): string[];
  /** Says what reads payloads on a client in this process. */
  useReceiver(create: ReceiverFactory): void;
}

/** Carries bytes one way. Reliable ones must arrive once and in order; the others may be lost. */
export interface Transport {
  /** `calls` holds the traffic ids of what is in the packet, for a transport that reports their fate. */
  send(bytes: Uint8Array, reliable: boolean, calls?: readonly number[]): void;
}
