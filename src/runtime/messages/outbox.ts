import type { Audience } from "../effects/audience.ts";
import type { Call } from "../effects/call.ts";
import type { Playback } from "../effects/playback.ts";
import type { Service } from "../engine/options.ts";
import type { Entity } from "../values/entity.ts";
import { FADE } from "./format/fields.ts";

/** The keys of lasting fades start with this. */
export const FADE_KEY = "fade ";

export interface OutgoingMessage {
  readonly call: Call;
  readonly who: Entity | null;
  readonly audience: Audience;
  readonly reliable: boolean;
}

/** A message that is known to fit. */
export interface PreparedMessage extends OutgoingMessage {
  readonly packed: unknown;
}

/** What stands between the outbox and playback, in a game that hooks messages. */
export interface Interceptor {
  /** Throws if no message can be sent just now. */
  checkMaySend(name: string): void;
  send(message: PreparedMessage): void;
}

/** The sending end of UserMessages. */
export class Outbox implements Service {
  /** It has nothing to save. */
  declare save: undefined;
  hooks: Interceptor | undefined;

  constructor(readonly playback: Playback) {}

  /** Throws a MessageError inside a hook, or for fields that cannot be sent. */
  prepare(message: OutgoingMessage): PreparedMessage {
    this.hooks?.checkMaySend(message.call.name);
    return { ...message, packed: this.playback.pack(message.call) };
  }

  /** Call it while the graph is running. */
  send(message: PreparedMessage): void {
    if (this.hooks) this.hooks.send(message);
    else this.transmit(message);
  }

  /** Hands it to playback, past any hooks. A purge ends the held fades too, and is reliable if a recipient has one on. */
  transmit({ call, audience, reliable, packed }: PreparedMessage): void {
    const { playback } = this;
    const purges = call.name === "Fade" && call.key === null && (call.fields.flags as number) & FADE.PURGE;
    const isHeldFade = (key: string): boolean =>
      key.startsWith(FADE_KEY) && playback.lasting.callsUnder(key)[0]![0].type === "message";
    const held = purges ? playback.lasting.keys().filter(isHeldFade) : [];
    for (const key of held) {
      reliable ||= playback.recipients(audience).some(({ id }) => playback.lasting.callsFor(key, id)[0]);
      playback.lasting.end(key, playback.clientSetOf(audience));
    }
    playback.send(call, { audience, reliable }, packed);
  }
}
