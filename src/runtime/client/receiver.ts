import type { Engine } from "../engine/engine.ts";
import type { Tables } from "../engine/program.ts";
import type { Screen } from "../messages/screen/screen.ts";
import type { Entity } from "../values/entity.ts";
import type { Json } from "../values/types.ts";

/** What a client offers the code that reads its payloads. */
export interface ReceiverHost {
  /** Game time in seconds. */
  readonly now: number;
  /** The client side's. Both are replaced when the client fetches newer graphs, so do not keep them. */
  readonly engine: Engine;
  readonly tables: Tables;
  localPlayer(): Entity | null;
  /** Outputs a record, with `at` and `client` added. */
  output(kind: string, record: Readonly<Record<string, unknown>>): void;
}

export interface Receiver {
  readonly screen: Screen;
  /** Changes nothing. Throwing rejects the whole packet. */
  decode(bytes: Uint8Array): Json;
  /** Called in the payload's turn, inside the client's tick. Steps that it offers to nodes run afterwards. */
  apply(decoded: Json): void;
  /** The client has connected again, and will be sent whatever is still on. */
  reset(): void;
  save(): Json;
  load(saved: Json): void;
}

export type ReceiverFactory = (host: ReceiverHost) => Receiver;
