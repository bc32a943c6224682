import type { EventScript } from "../effects/event-table.ts";
import { PLAYBACK_LIMITS } from "../effects/limits.ts";
import type { Engine } from "../engine/engine.ts";
import { RaisedEvent } from "../engine/events.ts";
/** What a client may send to the server: JSON text, either a raised event or a request for scripts. */
import { messageOf } from "../engine/fault.ts";
import { HostInput } from "../engine/host-input.ts";
import type { HostArgs } from "../engine/options.ts";
import { sharedList } from "../engine/program.ts";
import { decodeUtf8, encodeUtf8 } from "../messages/format/utf8.ts";
import { MICROS } from "../values/time.ts";
import { isList } from "../values/types.ts";
import { asBytes, type Received, refuse } from "./bytes.ts";
import type { Connection } from "./connection.ts";
import type { RuntimeOptions } from "./options.ts";
import { encodeItem, SCRIPTS } from "./packet.ts";

/** In a fetch, index 0 stands for the client graphs. */
export type Request = ["raise", event: string, args: HostArgs] | ["fetch", indices: number[]];

/** The answer to a fetch. */
export interface Download {
  scripts: [index: number, script: EventScript][];
  graphs?: object;
}

const DEFAULT_LIMIT = { perSecond: 30, burst: 60 };

export function encodeRequest(request: Request): Uint8Array {
  return encodeUtf8(JSON.stringify(request));
}

/** Checks all that clients send. */
export class Uplink {
  private readonly input: HostInput;

  constructor(
    private readonly engine: Engine,
    private readonly table: readonly EventScript[],
  ) {
    this.input = new HostInput(engine);
  }

  /** Gives the event to raise, or the reason for refusing the packet. A refusal is also a warning. */
  receive(connection: Connection, data: Received): RaisedEvent | string | undefined {
    const { allowance } = connection;
    const { warned } = allowance;
    try {
      this.charge(connection);
      const bytes = asBytes(data);
      if (bytes.length > PLAYBACK_LIMITS.bytesFromClient) refuse(`it is over ${PLAYBACK_LIMITS.bytesFromClient} bytes`);
      const request: unknown = JSON.parse(decodeUtf8(bytes));
      const [kind, what, args] = isList(request) ? request : [];
      if (kind === "raise") return this.raise(connection, what, args);
      return kind === "fetch" && isList(what) ? this.fetch(connection, what) : refuse("it is not a request");
    } catch (thrown) {
      const reason = messageOf(thrown).replace(/\.$/, "").slice(0, 200);
      if (!(warned && allowance.warned)) connection.warn(`Refused a packet from the client: ${reason}.`);
      return reason;
    }
  }

  /** Every packet counts, good or bad. A flood is reported once, until the client has its whole burst again. */
  private charge({ allowance }: Connection): void {
    const { perSecond, burst } = (this.engine.options as RuntimeOptions).raiseLimit ?? DEFAULT_LIMIT;
    const { now } = this.engine.scheduler;
    allowance.spent = Math.max(0, allowance.spent - ((now - allowance.micros) * perSecond) / MICROS);
    allowance.micros = now;
    if (allowance.spent === 0) allowance.warned = false;
    if (allowance.spent + 1 > burst) {
      allowance.warned = true;
      refuse("it is sending too fast");
    }
    allowance.spent++;
  }

  private raise({ player }: Connection, name: unknown, args: unknown): RaisedEvent {
    const open = sharedList<string>(this.engine.tables, "openEvents");
    if (typeof name !== "string" || !open.includes(name)) refuse("the event is not open to players");
    if (player === undefined) refuse("the client has no entity");
    const type = this.input.event(name);
    return new RaisedEvent(type, this.input.args(type.signature, args as HostArgs), player, null);
  }

  private fetch(connection: Connection, indices: readonly unknown[]): undefined {
    if ((this.engine.options as RuntimeOptions).allowDownload === false) refuse("downloads are not allowed");
    if (connection.allowance.fetched) refuse("the scripts have been sent already");
    connection.allowance.fetched = true;
    const wanted = new Set(indices);
    const download: Download = {
      scripts: this.table.flatMap((script, i): Download["scripts"] => (wanted.has(i + 1) ? [[i + 1, script]] : [])),
      graphs: wanted.has(0) ? sharedList<object>(this.engine.tables, "clientGraphs")[0] : undefined,
    };
    connection.send([encodeItem(SCRIPTS, encodeUtf8(JSON.stringify(download)))], true);
    return undefined;
  }
}
