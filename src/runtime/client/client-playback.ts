import { audienceTest } from "../effects/audience.ts";
import type { EventScript } from "../effects/event-table.ts";
import type { Audience, Payload, Playback, Route } from "../effects/playback.ts";
import type { EffectAction } from "../effects/records.ts";
import type { Engine } from "../engine/engine.ts";
import type { HostArgs } from "../engine/options.ts";
import type { Json } from "../values/types.ts";
import type { Client } from "./client.ts";
import { cueFor } from "./cues.ts";
import type { ReceiverFactory } from "./receiver.ts";

/** Calls from a client's own graphs. They reach that client alone, if its player is in the audience. */
export class ClientPlayback implements Playback {
  constructor(
    private readonly engine: Engine,
    private readonly client: Client,
  ) {}

  script(linked: Json | undefined): EventScript {
    return linked as unknown as EventScript;
  }

  play(_node: number, linked: Json | undefined, action: EffectAction, values: HostArgs, { audience }: Route): void {
    if (this.reaches(audience)) this.client.playLocally(cueFor(this.script(linked), action, values, true));
  }

  sendPayload(_node: number, { bytes, audience }: Payload): void {
    const { client } = this;
    if (this.reaches(audience))
      client.playLocally({ cue: { type: "message", decoded: client.decodePayload(bytes) }, seconds: 0 });
  }

  forgetLasting(): boolean {
    return false;
  }

  recipients(audience: Audience): string[] {
    return this.reaches(audience) ? [this.client.id] : [];
  }

  useReceiver(create: ReceiverFactory): void {
    this.client.useReceiver(create);
  }

  private reaches({ only, except }: Audience): boolean {
    if (!only && !except) return true;
    return !audienceTest(this.engine, { only, except })({ player: this.client.localPlayer(), predicts: false });
  }
}
