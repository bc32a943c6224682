/** The server's events that a player's client may raise. */
import { Alarm } from "../effects/alarm.ts";
import { reasonOf } from "../effects/playback.ts";
import type { Engine } from "../engine/engine.ts";
import { RaisedEvent } from "../engine/events.ts";
import { HostInput } from "../engine/host-input.ts";
import type { HostArgs, ServiceType } from "../engine/options.ts";
import { sharedList } from "../engine/program.ts";
import type { Entity } from "../values/entity.ts";
import { MICROS } from "../values/time.ts";
import { LOCAL, LocalPlayback } from "./local-playback.ts";
import { PLAYBACK } from "./service.ts";

/** Checks what a client has asked for. Throws the reason for refusing it. */
export function openEvent(
  engine: Engine,
  input: HostInput,
  player: Entity | null | undefined,
  name: unknown,
  args: unknown,
): RaisedEvent {
  if (!sharedList(engine.tables, "openEvents").includes(name)) throw new Error("the event is not open to players");
  if (player === undefined) throw new Error("the client has no entity");
  const type = input.event(name as string);
  return new RaisedEvent(type, input.args(type.signature, args as HostArgs), player, null);
}

export function refusalOf(thrown: unknown): string {
  return reasonOf(thrown).slice(0, 200);
}

export function warnOfRefusal(engine: Engine, client: string, reason: string): void {
  const message = `Refused a packet from the client: ${reason}.`;
  engine.output({ at: engine.scheduler.now / MICROS, kind: "warning", client, message });
}

/**
 * Lets the client of a single-player game raise events, with no limit. They wait for an alarm, where the server can
 * handle events. A request is held as a remote client would send it: JSON in UTF-8, here with a character for each byte.
 */
export const LOCAL_REQUESTS: ServiceType = {
  name: "localRequests",
  create(engine) {
    const playback = engine.service(PLAYBACK);
    if (!(playback instanceof LocalPlayback)) return {};
    const { cuePlayer, requests, destinations } = playback;
    const input = new HostInput(engine);
    const alarm = new Alarm(engine, 2, () => {
      for (const request of requests.splice(0)) {
        try {
          const [, event, args] = JSON.parse(decodeURIComponent(escape(request))) as unknown[];
          engine.queue(openEvent(engine, input, destinations.get(LOCAL)!.player, event, args));
        } catch (thrown) {
          warnOfRefusal(engine, LOCAL, refusalOf(thrown));
        }
      }
    });
    const wake = (): void => alarm.set(requests.length > 0 ? engine.scheduler.now : Infinity);
    cuePlayer.host.raise = (event, args) => {
      requests.push(unescape(encodeURIComponent(JSON.stringify(["raise", event, args]))));
      wake();
    };
    playback.wakeForRequests = wake;
    wake();
    return {};
  },
};
