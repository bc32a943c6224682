import { cueFor, type Delayed } from "../client/cues.ts";
import { type EventScript, eventScript, eventTable, graphsHash } from "../effects/event-table.ts";
import { PLAYBACK_LIMITS } from "../effects/limits.ts";
import { messageOf } from "../engine/fault.ts";
import { RUN_LIMITS } from "../engine/limits.ts";
import type { Program } from "../engine/program.ts";
import { decodeUtf8 } from "../messages/format/utf8.ts";
import type { Json } from "../values/types.ts";
import { type ByteReader, packBytes, refuse, unpackBytes } from "./bytes.ts";
import { checkScript } from "./check-script.ts";
import {
  decodeCall,
  decodeEntities,
  decodeHello,
  ENTITIES,
  type Hello,
  HELLO,
  type Item,
  PAYLOAD,
  SCRIPTS,
  splitPacket,
} from "./packet.ts";
import type { Download, Request } from "./uplink.ts";

/** What reading packets needs of its client. */
export interface DownlinkHost {
  readonly program: Pick<Program, "client">;
  /** Whether it has a transport to ask by, and a compiler for graphs. */
  readonly canFetch: { scripts: boolean; graphs: boolean };
  greeted(id: string): void;
  request(request: Request): void;
  /** Checks, compiles and switches to downloaded graphs. Throws if they have mistakes. */
  install(graphs: object): void;
  decodePayload(bytes: Uint8Array): Json;
  warn(message: string): void;
}

export interface DownlinkState {
  /** Null until the server has sent it. A number is an index into the client's own table, and null a missing script. */
  table: (EventScript | number | null)[] | null;
  fetching: boolean;
  /** Packets that came before the client could read them, packed. */
  held: string[];
  /** The version of the graphs that were downloaded, or are being. */
  graphsHash: number | null;
  /** The version that the server last named. */
  serverGraphs: number;
  entityList: number;
}

/** Turns a server's packets into cues, fetching the scripts that the client lacks. */
export class Downlink {
  private state: DownlinkState;
  private readonly own: readonly EventScript[];
  private readonly ownGraphs: number;

  constructor(
    private readonly host: DownlinkHost,
    saved: DownlinkState = { table: null, fetching: false, held: [], graphsHash: null, serverGraphs: 0, entityList: 0 },
  ) {
    this.state = { ...saved, held: [...saved.held] };
    this.own = eventTable(host.program);
    this.ownGraphs = graphsHash(host.program);
  }

  /** Throws, having changed nothing, if any part of the packet is malformed. */
  read(packet: Uint8Array): Delayed[] {
    const items = splitPacket(packet);
    const { state } = this;
    const { head, body } = items[0]!;
    if (items.length === 1 && head === HELLO) return this.greet(decodeHello(body));
    if (items.length === 1 && head === SCRIPTS) return this.download(body);
    if (state.table && !state.fetching) return this.decode(items);
    if (state.held.length >= PLAYBACK_LIMITS.held) refuse(`${state.held.length} are already waiting for scripts`);
    state.held.push(packBytes(packet));
    return [];
  }

  save(): DownlinkState {
    return { ...this.state, held: [...this.state.held] };
  }

  private greet({ id, allowsDownload, events, graphsHash: serverGraphs }: Hello): Delayed[] {
    const { host, own, state } = this;
    if (events.length > PLAYBACK_LIMITS.events) refuse("the event table is too long");
    const byHash = new Map(own.map(({ hash }, i) => [hash, i]));
    const table = events.map(({ name, hash }, i) =>
      hash === 0 ? eventScript(name) : own[i]?.hash === hash ? i : (byHash.get(hash) ?? null),
    );
    const missing = table.flatMap((script, i) => (script === null ? [i + 1] : []));
    const mayFetch = allowsDownload && host.canFetch.scripts;
    const isOld = serverGraphs !== 0 && serverGraphs !== (state.graphsHash ?? this.ownGraphs);
    const wantsGraphs = isOld && mayFetch && host.canFetch.graphs;
    const wanted = [...(wantsGraphs ? [0] : []), ...(mayFetch ? missing : [])];
    const again = state.table !== null;
    host.greeted(id);
    this.state = {
      table,
      fetching: wanted.length > 0,
      held: again ? [] : state.held,
      graphsHash: wantsGraphs ? serverGraphs : state.graphsHash,
      serverGraphs,
      entityList: 0,
    };
    const why = !allowsDownload ? "the server allows no downloads" : `it has no ${mayFetch ? "compiler" : "transport"}`;
    if (isOld && !wantsGraphs) host.warn(`The client's graphs are not the server's, and ${why}.`);
    if (missing.length > 0 && !mayFetch)
      host.warn(`The client lacks ${missing.length} of the event scripts, and ${why}.`);
    const reset: Delayed[] = again
      ? [{ cue: { type: "reset", graphsChanged: serverGraphs !== state.serverGraphs }, seconds: 0 }]
      : [];
    if (wanted.length === 0) return [...reset, ...this.release()];
    host.request(["fetch", wanted]);
    return reset;
  }

  private download(body: ByteReader): Delayed[] {
    const { host, state } = this;
    if (!state.fetching) refuse("no scripts were asked for");
    const { scripts, graphs } = JSON.parse(decodeUtf8(body.block(body.left))) as Download;
    const fetched = new Map(scripts.map(([index, script]) => [index - 1, checkScript(script)]));
    state.table = state.table!.map((script, i) => script ?? fetched.get(i) ?? null);
    state.fetching = false;
    if (state.table.includes(null)) host.warn("Some of the server's scripts were refused, and will not play.");
    try {
      if (graphs !== undefined) host.install(graphs);
    } catch (thrown) {
      host.warn(`The server's client graphs were refused: ${messageOf(thrown)}`);
    }
    return this.release();
  }

  private release(): Delayed[] {
    return this.state.held.splice(0).flatMap((packet) => {
      try {
        return this.decode(splitPacket(unpackBytes(packet)));
      } catch (thrown) {
        this.host.warn(rejection(thrown));
        return [];
      }
    });
  }

  private decode(items: readonly Item[]): Delayed[] {
    const { state } = this;
    let { entityList } = state;
    const cues = items.flatMap((item): Delayed[] => {
      const { head, body } = item;
      if (head === PAYLOAD)
        return [{ cue: { type: "message", decoded: this.host.decodePayload(body.block(body.left)) }, seconds: 0 }];
      if (head !== ENTITIES) return this.decodeCall(item);
      const { serial, entities } = decodeEntities(body);
      if (serial <= entityList) return [];
      entityList = serial;
      return [{ cue: { type: "entities", entities }, seconds: 0 }];
    });
    state.entityList = entityList;
    return cues;
  }

  private decodeCall(item: Item): Delayed[] {
    const index = Math.floor(item.head / 4);
    const entry = this.state.table![index - 1];
    const script = typeof entry === "number" ? this.own[entry] : entry;
    if (script === undefined) refuse(`no event has the index ${index}`);
    // The lack was reported on connecting.
    if (script === null) return [];
    const { action, values } = decodeCall(item, script);
    const delayed = cueFor(script, action, values);
    if (!script.effect && action !== "play") refuse(`an event cannot ${action}`);
    return delayed.seconds >= 0 && delayed.seconds <= RUN_LIMITS.secondsPerWait
      ? [delayed]
      : refuse("a delay is impossible");
  }
}

export function rejection(thrown: unknown): string {
  return `Rejected a packet: ${messageOf(thrown).replace(/\.$/, "")}.`;
}
