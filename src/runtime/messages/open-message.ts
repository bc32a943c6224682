import type { Audience } from "../effects/playback.ts";
import type { RaisedEvent } from "../engine/events.ts";
import type { Entity } from "../values/entity.ts";
import { type Catalog, isStandard } from "./catalog.ts";
import { type Message, seal, unseal } from "./envelope.ts";
import { MessageError } from "./format/error.ts";
import type { MessageFields } from "./format/fields.ts";
import type { HookMode } from "./roles.ts";

export interface Outgoing extends Message {
  /** The active node that sends it, or NONE. */
  readonly position: number;
  readonly who: Entity | null;
  readonly audience: Audience;
  readonly reliable: boolean;
  /** It ends the lasting effect with its key. */
  readonly stops: boolean;
}

export interface Hook {
  readonly mode: HookMode;
  run(open: OpenMessage): void;
}

/** A message on its way through its hooks. */
export class OpenMessage {
  /** The mode of the hook that is running. */
  mode: HookMode = "intercept";
  recipients: readonly string[] = [];
  blocked = false;
  /** Only the post hooks are still to run. */
  silenced = false;
  hooks: Hook[] = [];
  /** Its place on the engine's stack while a hook runs. */
  depth = 0;
  outerEvent: RaisedEvent | null = null;

  constructor(
    private readonly catalog: Catalog,
    public message: Outgoing,
    public bytes: Uint8Array,
  ) {}

  get sent(): boolean {
    return this.mode === "post" && !this.blocked;
  }

  /** Changes nothing if the result cannot be sent. */
  change(fields: MessageFields): void {
    this.requireIntercept("change");
    const { catalog, message } = this;
    // A colour replaces its packed form, and the other way round.
    const kept = Object.entries(message.fields).filter(
      ([name]) => !isStandard(message.name) || !(name.replace("Packed", "") in fields || `${name}Packed` in fields),
    );
    this.bytes = seal(catalog, { ...message, fields: { ...Object.fromEntries(kept), ...fields } });
    this.message = { ...message, fields: unseal(catalog, this.bytes)!.fields };
  }

  block(keepHooks: boolean): void {
    this.requireIntercept("block");
    // Blocking the end of a lasting effect would leave it on the screen for good.
    if (this.message.stops) return;
    this.blocked = true;
    this.silenced ||= !keepHooks;
  }

  private requireIntercept(action: string): void {
    if (this.mode !== "intercept")
      throw new MessageError(`Only an intercepting hook can ${action} a message, and this is a ${this.mode} hook.`);
  }
}
