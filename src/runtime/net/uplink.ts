import type { Received } from "../client/client.ts";
import { openEvent, refusalOf, warnOfRefusal } from "../client/open-events.ts";
import type { RaisedEvent } from "../engine/events.ts";
import { Interrupt } from "../engine/fault.ts";
import { sharedList } from "../engine/program.ts";
import type { Runtime } from "../engine/runtime.ts";
import { decodeUtf8 } from "../messages/format/utf8.ts";
import { isList } from "../values/types.ts";
import { asBytes, packBytes, refuse, unpackBytes } from "./bytes.ts";
import type { Connection } from "./connection.ts";
import { MORE_FOLLOWS, NETWORK_LIMITS } from "./packet.ts";
import type { RateLimit } from "./rate-limit.ts";

const FETCH_START = '["fetch"';
const TOO_FAST = "it is sending too fast";

/** Whether this is the whole of a fetch, or its last part. */
function isFetch(parts: string, data: Received): boolean {
  const isBytes = ArrayBuffer.isView(data) || data instanceof ArrayBuffer;
  const start = isBytes ? asBytes(data).subarray(0, FETCH_START.length) : undefined;
  return start !== undefined && start[0] !== MORE_FOLLOWS && (parts + packBytes(start)).startsWith(FETCH_START);
}

/** Checks all that clients send. */
export class Uplink {
  constructor(
    private readonly server: Runtime,
    private readonly limit: RateLimit,
    private readonly allowsDownload: boolean,
  ) {}

  /**
   * Gives the event to raise, or the reason for refusing the packet. Every packet counts against the limit, good or
   * bad, except a client's one fetch, without which it could show nothing.
   */
  receive(connection: Connection, data: Received): RaisedEvent | string | undefined {
    const { allowance, parts } = connection;
    connection.parts = "";
    const isFirstFetch = !allowance.fetched && isFetch(parts, data);
    allowance.fetched ||= isFirstFetch;
    if (!isFirstFetch && !this.limit.admit(allowance, this.server.engine.scheduler.now)) {
      if (allowance.warned) return TOO_FAST;
      allowance.warned = true;
      return this.report(connection, TOO_FAST);
    }
    try {
      const bytes = asBytes(data).subarray(0, NETWORK_LIMITS.bytesFromClient + 1);
      if (bytes[0] !== MORE_FOLLOWS)
        return this.read(connection, parts ? unpackBytes(parts + packBytes(bytes)) : bytes, isFirstFetch);
      connection.parts = (parts + packBytes(bytes.subarray(1))).slice(0, NETWORK_LIMITS.bytesFromClient);
      return undefined;
    } catch (thrown) {
      if (thrown instanceof Interrupt) throw thrown;
      return this.report(connection, refusalOf(thrown));
    }
  }

  private read(connection: Connection, bytes: Uint8Array, mayFetch: boolean): RaisedEvent | undefined {
    const { engine, input } = this.server;
    if (bytes.length > NETWORK_LIMITS.bytesFromClient) refuse(`it is over ${NETWORK_LIMITS.bytesFromClient} bytes`);
    const request: unknown = JSON.parse(decodeUtf8(bytes));
    const [kind, what, args] = isList(request) ? request : [];
    if (kind === "raise") return openEvent(engine, input, connection.player, what, args);
    if (kind !== "fetch" || !isList(what)) refuse("it is not a request");
    if (!this.allowsDownload) refuse("downloads are not allowed");
    if (!mayFetch) refuse("the scripts have been sent already");
    connection.answerFetch(what, what.includes(0) ? sharedList<object>(engine.tables, "clientGraphs")[0] : undefined);
    return undefined;
  }

  /** Both ends warn of a refusal. */
  private report(connection: Connection, reason: string): string {
    warnOfRefusal(this.server.engine, connection.id, reason);
    connection.notify({ refused: reason });
    return reason;
  }
}
