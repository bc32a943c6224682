import { cueFor, type DelayedCue } from "../client/cues.ts";
import { scriptCall } from "../effects/call.ts";
import {
  EVENT_ARGUMENTS,
  type EventScript,
  eventScript,
  eventTable,
  graphsHash,
  PLAYBACK_LIMITS,
} from "../effects/event-table.ts";
import { reasonOf } from "../effects/playback.ts";
import { messageOf } from "../engine/fault.ts";
import { RUN_LIMITS } from "../engine/limits.ts";
import { NONE, type Program } from "../engine/program.ts";
import type { Message } from "../messages/format/fields.ts";
import { isList, isValueType } from "../values/types.ts";
import { packBytes, refuse, unpackBytes } from "./bytes.ts";
import {
  decodeCall,
  decodeEntities,
  decodeHello,
  decodeNotice,
  ENTITIES,
  type Hello,
  HELLO,
  type Item,
  NETWORK_LIMITS,
  NOTICE,
  type Notice,
  PAYLOAD,
  type Request,
  splitPacket,
} from "./packet.ts";

/** What reading packets needs of its client. */
export interface DownlinkHost {
  readonly program: Pick<Program, "client">;
  /** Whether it has a transport to ask by, and a compiler for graphs. */
  readonly canFetch: { scripts: boolean; graphs: boolean };
  greeted(id: string): void;
  request(request: Request): void;
  /** Checks, compiles and switches to downloaded graphs. Throws if they have mistakes. */
  install(graphs: object): void;
  decodeMessage(bytes: Uint8Array): Message | null;
  warn(message: string): void;
}

/** The server's event table. A number is an index into the client's own table, and null a missing script. */
type Table = (EventScript | number | null)[];
type Scripts = NonNullable<Notice["scripts"]>;

export interface DownlinkState {
  /** Null until the server has sent it. */
  table: Table | null;
  fetching: boolean;
  /** Packets that came before the client could read them, packed. */
  held: string[];
  /** The version of the graphs that were downloaded, or are being. */
  graphsHash: number | null;
  entityList: number;
  level?: string | null;
}

/** Turns a server's packets into cues, fetching the scripts that the client lacks. */
export class Downlink {
  private state: DownlinkState;
  private readonly own: readonly EventScript[];
  private readonly ownGraphs: number;

  constructor(
    private readonly host: DownlinkHost,
    saved: DownlinkState = { table: null, fetching: false, held: [], graphsHash: null, entityList: 0 },
  ) {
    this.state = { ...saved, held: [...saved.held] };
    this.own = eventTable(host.program);
    this.ownGraphs = graphsHash(host.program);
  }

  /** The level that the server has loaded, as far as the client has heard. */
  get level(): string | null {
    return this.state.level ?? null;
  }

  /** Throws, having changed nothing, if any part of the packet is malformed. */
  read(packet: Uint8Array): DelayedCue[] {
    const items = splitPacket(packet);
    const { state } = this;
    const { head, body } = items[0]!;
    if (items.length === 1 && head === HELLO) return this.greet(decodeHello(body));
    if (items.length === 1 && head === NOTICE) return this.takeNotice(decodeNotice(body));
    if (state.table && !state.fetching) return this.decode(items);
    if (state.held.length >= NETWORK_LIMITS.held) refuse(`${state.held.length} are already waiting for scripts`);
    state.held.push(packBytes(packet));
    return [];
  }

  save(): DownlinkState {
    return { ...this.state, held: [...this.state.held] };
  }

  private greet({ id, allowsDownload, events, graphsHash: serverGraphs }: Hello): DelayedCue[] {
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
      entityList: 0,
    };
    const why = !allowsDownload ? "the server allows no downloads" : `it has no ${mayFetch ? "compiler" : "transport"}`;
    if (isOld && !wantsGraphs) host.warn(`The client's graphs are not the server's, and ${why}.`);
    if (missing.length > 0 && !mayFetch)
      host.warn(`The client lacks ${missing.length} of the event scripts, and ${why}.`);
    const reset: DelayedCue[] = again ? [{ cue: { type: "reset" }, seconds: 0 }] : [];
    if (wanted.length === 0) return [...reset, ...this.release()];
    host.request(["fetch", wanted]);
    return reset;
  }

  private takeNotice({ scripts = [], graphs, refused, level }: Notice): DelayedCue[] {
    const { host, state } = this;
    if (typeof level === "string" || level === null) {
      state.level = level;
      return [];
    }
    if (typeof refused === "string") {
      host.warn(`The server refused a packet: ${refused}.`);
      return [];
    }
    if (!state.fetching) refuse("no scripts were asked for");
    this.adopt(withScripts(state.table!, scripts), scripts);
    state.fetching = false;
    try {
      if (graphs !== undefined) host.install(graphs);
    } catch (thrown) {
      host.warn(`The server's client graphs were refused: ${messageOf(thrown)}`);
    }
    return this.release();
  }

  private release(): DelayedCue[] {
    return this.state.held.splice(0).flatMap((packet) => {
      try {
        return this.decode(splitPacket(unpackBytes(packet)));
      } catch (thrown) {
        this.host.warn(rejection(thrown));
        return [];
      }
    });
  }

  private decode(items: readonly Item[]): DelayedCue[] {
    const { state } = this;
    let { entityList, table } = state;
    const sent: Scripts = [];
    const cues = items.flatMap((item): DelayedCue[] => {
      const { head, body } = item;
      if (head === PAYLOAD)
        return [{ cue: { type: "message", decoded: this.host.decodeMessage(body.block(body.left)) }, seconds: 0 }];
      if (head === NOTICE) {
        const { scripts = [] } = decodeNotice(body);
        table = withScripts(table!, scripts);
        sent.push(...scripts);
        return [];
      }
      if (head !== ENTITIES) return this.decodeCall(item, table!);
      const { serial, entities } = decodeEntities(body);
      if (serial <= entityList) return [];
      entityList = serial;
      return [{ cue: { type: "entities", entities }, seconds: 0 }];
    });
    state.entityList = entityList;
    this.adopt(table!, sent);
    return cues;
  }

  private adopt(table: Table, sent: Scripts): void {
    this.state.table = table;
    if (sent.some(([index]) => table[index - 1] === null))
      this.host.warn("Some of the server's scripts were refused, and will not play.");
  }

  private decodeCall(item: Item, table: Table): DelayedCue[] {
    const index = Math.floor(item.head / 4);
    const entry = table[index - 1];
    const script = typeof entry === "number" ? this.own[entry] : entry;
    if (script === undefined) refuse(`no event has the index ${index}`);
    // The lack has been reported, or else this is an unreliable call that has overtaken its script.
    if (script === null) return [];
    const { action, values } = decodeCall(item, script);
    const delayed = cueFor(scriptCall(NONE, script, action, values));
    if (!script.effect && action !== "play") refuse(`an event cannot ${action}`);
    return delayed.seconds >= 0 && delayed.seconds <= RUN_LIMITS.secondsPerWait
      ? [delayed]
      : refuse("a delay is impossible");
  }
}

export function rejection(thrown: unknown): string {
  return `Rejected a packet: ${reasonOf(thrown)}.`;
}

function withScripts(table: Table, scripts: Scripts): Table {
  const sent = new Map(scripts.map(([index, script]) => [index - 1, checkScript(script)]));
  return table.map((script, i) => (typeof script === "number" ? script : (sent.get(i) ?? script)));
}

/** The deepest value is a list of vectors. */
function isPlain(value: unknown, depth: number): boolean {
  return isList(value) ? depth < 2 && value.every((member) => isPlain(member, depth + 1)) : !(value instanceof Object);
}

/** A downloaded script, or null if it is not one. */
function checkScript(downloaded: EventScript | null): EventScript | null {
  if (!downloaded) return null;
  const { name, effect, fields, sent, hash } = downloaded;
  const isSound =
    typeof name === "string" &&
    fields instanceof Object &&
    Object.values(fields).every((value) => isPlain(value, 0)) &&
    isList(sent) &&
    sent.every((field) => isList(field) && typeof field[0] === "string" && isValueType(field[1]));
  if (!isSound) return null;
  return effect ? { name, effect, fields, sent, hash } : eventScript(name, sent.slice(EVENT_ARGUMENTS.length));
}
