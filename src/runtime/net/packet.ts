/**
 * What a server sends. A packet is a count, then that many items, each with its length. An item starts with
 * `index * 4 + action` and a bit for each value that it sends. Index 0 has the four kinds of item that are not calls.
 */
import type { EntityState } from "../client/cues.ts";
import { asSent, sentValues } from "../effects/call.ts";
import type { EventScript } from "../effects/event-table.ts";
import type { EffectAction } from "../effects/records.ts";
import type { HostArgs } from "../engine/options.ts";
import { decodeUtf8, encodeUtf8 } from "../messages/format/utf8.ts";
import { own, type Vec3 } from "../values/types.ts";
import { ByteReader, ByteWriter, refuse } from "./bytes.ts";
import { readValue, writeValue } from "./wire-values.ts";

export const NETWORK_LIMITS = {
  /** Packets that a client keeps while it waits for the event table or a script. */
  held: 4096,
  /** Calls at the start of the game that are sent again to the players who join at time 0. */
  opening: 4096,
  /** Calls are bundled up to this many bytes, which fits one datagram. A larger call goes alone. */
  packetBytes: 1200,
  bytesFromClient: 8192,
  /** A longer request goes in parts, since some transports close a connection that sends over 4,096 bytes at once. */
  bytesInPart: 4000,
} as const;

/** Begins each part of a request but the last. JSON never holds this byte. */
export const MORE_FOLLOWS = 1;

export const PAYLOAD = 0;
export const HELLO = 1;
export const NOTICE = 2;
export const ENTITIES = 3;

const ACTIONS: readonly EffectAction[] = ["play", "retune", "stop"];

export interface Item {
  /** `index * 4 + action`, or one of the kinds above. */
  head: number;
  body: ByteReader;
}

export function encodeItem(head: number, body: ArrayLike<number>): Uint8Array {
  return new ByteWriter().block(new ByteWriter().count(head).raw(body).bytes).finish();
}

export function encodePacket(items: readonly Uint8Array[]): Uint8Array {
  const count = new ByteWriter().count(items.length).bytes;
  const packet = new Uint8Array(items.reduce((size, item) => size + item.length, count.length));
  packet.set(count);
  let at = count.length;
  for (const item of items) {
    packet.set(item, at);
    at += item.length;
  }
  return packet;
}

export function readItem(reader: ByteReader): Item {
  const body = new ByteReader(reader.block());
  return { head: body.count(), body };
}

export function splitPacket(packet: Uint8Array): Item[] {
  const reader = new ByteReader(packet);
  const items = Array.from({ length: reader.length() }, () => readItem(reader));
  reader.end();
  return items.length > 0 ? items : refuse("it is empty");
}

/** Values that are absent, or that the script already holds, are left out. Throws for one that does not fit. */
export function encodeCall(index: number, script: EventScript, action: EffectAction, fields: HostArgs): Uint8Array {
  const values = sentValues(script, fields);
  const writer = new ByteWriter();
  for (let i = 0; i < script.sent.length; i += 8) writer.byte(0);
  for (const [i, [name, type]] of script.sent.entries()) {
    const value = own(values, name);
    if (value === undefined) continue;
    writer.bytes[i >> 3]! |= 1 << (i & 7);
    writeValue(writer, type, value);
  }
  return encodeItem(index * 4 + ACTIONS.indexOf(action), writer.bytes);
}

export function decodeCall({ head, body }: Item, { sent }: EventScript): { action: EffectAction; values: HostArgs } {
  const action = ACTIONS[head & 3] ?? refuse("a call has an unknown action");
  const present = Array.from({ length: Math.ceil(sent.length / 8) }, () => body.byte());
  const values = sent
    .filter((_, i) => present[i >> 3]! & (1 << (i & 7)))
    .map(([name, type]) => [name, readValue(body, type)] as const);
  body.end();
  return { action, values: Object.fromEntries(values) };
}

/** The first thing that a client is sent. */
export interface Hello {
  id: string;
  allowsDownload: boolean;
  graphsHash: number;
  /** An effect's name is empty, for its hash says all. */
  events: Pick<EventScript, "name" | "hash">[];
}

export function encodeHello({ id, allowsDownload, graphsHash, events }: Hello): Uint8Array {
  const writer = new ByteWriter().text(id).byte(Number(allowsDownload)).int(graphsHash).count(events.length);
  for (const { name, hash } of events) writer.text(name).int(hash);
  return encodeItem(HELLO, writer.bytes);
}

export function decodeHello(body: ByteReader): Hello {
  const hello: Hello = {
    id: body.text(),
    allowsDownload: readValue(body, "bool") as boolean,
    graphsHash: body.int(),
    events: Array.from({ length: body.length() }, () => ({ name: body.text(), hash: body.int() })),
  };
  body.end();
  return hello;
}

/** What a server tells one client, as JSON. The answer to a fetch, a refusal and a level each have a packet of their own. */
export interface Notice {
  /** Scripts that the client has asked for, and may now have. */
  scripts?: [index: number, script: EventScript][];
  graphs?: object;
  /** Why a packet of its own was refused. */
  refused?: string;
  /** The level that is now loaded. */
  level?: string | null;
}

export function encodeNotice(notice: Notice): Uint8Array {
  return encodeItem(NOTICE, encodeUtf8(JSON.stringify(notice)));
}

export function decodeNotice(body: ByteReader): Notice {
  return JSON.parse(decodeUtf8(body.block(body.left))) as Notice;
}

/** What a client sends, as JSON. A fetch lists the indices that it lacks, and 0 stands for the client graphs. */
export type Request = ["raise", event: string, args: HostArgs] | ["fetch", indices: number[]];

export function encodeRequest(request: Request): Uint8Array {
  return encodeUtf8(JSON.stringify(request));
}

/** `serial` counts up, so that a client can pass over a list that was overtaken. */
export function encodeEntities(serial: number, entities: readonly EntityState[]): Uint8Array {
  const writer = new ByteWriter().count(serial).count(entities.length);
  for (const { id, tags, position, angles } of entities)
    writeValue(writeValue(writer.text(id), "text[]", tags), "vec3[]", asSent("vec3[]", [position, angles]));
  return encodeItem(ENTITIES, writer.bytes);
}

export function decodeEntities(body: ByteReader): { serial: number; entities: EntityState[] } {
  const serial = body.count();
  const entities = Array.from({ length: body.length() }, (): EntityState => {
    const id = body.text();
    const tags = readValue(body, "text[]") as string[];
    const [position, angles] = readValue(body, "vec3[]") as Vec3[];
    return position && angles ? { id, tags, position, angles } : refuse("an entity has no place");
  });
  body.end();
  return { serial, entities };
}
