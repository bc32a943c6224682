import { PLAYBACK } from "../client/service.ts";
import type { Engine } from "../engine/engine.ts";
import type { Service, ServiceType } from "../engine/options.ts";
import { createEntry } from "../engine/program.ts";
import { EMPTY_SIGNAL, signalFor } from "../engine/signal.ts";
import { type Catalog, programCatalog } from "./catalog.ts";
import { seal } from "./envelope.ts";
import { MessageError } from "./format/error.ts";
import { FADE } from "./format/fields.ts";
import { nodesByMessage, playerOf, signalValues } from "./listeners.ts";
import { type Hook, OpenMessage, type Outgoing } from "./open-message.ts";
import { createReceiver } from "./receiver.ts";
import { HOOK_MODES, type HookMode } from "./roles.ts";

/** The keys of lasting fades start with this. */
export const FADE_KEY = "fade ";

/** The sending end of UserMessages: it encodes each once, takes it through its hooks and hands it to the transport. */
export class Outbox implements Service {
  readonly catalog: Catalog;
  /** Each list is replaced rather than changed, so that a hook can unhook itself. */
  private readonly hooks = new Map<string, readonly Hook[]>();
  private latest: OpenMessage | null = null;
  private readonly begin = createEntry((_engine, _entry, _signal, open: OpenMessage) => this.beginHooks(open));
  private readonly next = createEntry((_engine, _entry, _signal, open: OpenMessage) => this.runNextHook(open));

  constructor(private readonly engine: Engine) {
    this.catalog = programCatalog(engine.tables);
    engine.service(PLAYBACK).useReceiver(createReceiver);
    for (const [name, nodes] of nodesByMessage(engine, "hook")) {
      const hooks = nodes.map((node) => ({
        mode: node.fields.mode as HookMode,
        run(open: OpenMessage): void {
          if (node.listening) node.fire("out", hookValues(engine, open), signalFor(open.message.who));
        },
      }));
      this.hooks.set(name, hooks);
    }
  }

  /** The message whose hook is running. The stack has the last word, for a runaway item is dropped without notice. */
  get open(): OpenMessage | null {
    const { latest } = this;
    return latest && this.engine.holds(latest, latest.depth) ? latest : null;
  }

  /** Returns a function that removes the hook. */
  addHook(name: string, hook: Hook): () => void {
    const { hooks } = this;
    hooks.set(name, [...(hooks.get(name) ?? []), hook]);
    return () =>
      void hooks.set(
        name,
        hooks.get(name)!.filter((other) => other !== hook),
      );
  }

  /** Throws a MessageError inside a hook, or for fields that cannot be sent. */
  prepare(message: Outgoing): OpenMessage {
    const hooked = this.open?.message.name;
    if (hooked !== undefined) {
      throw new MessageError(
        `${message.name} cannot be sent inside a hook, while the hooked ${hooked} is still open. Send it after a delay of 0 seconds.`,
      );
    }
    return new OpenMessage(this.catalog, message, seal(this.catalog, message));
  }

  /** Call it while the graph is running. Once there are any hooks, every message takes a turn on the stack. */
  send(open: OpenMessage, skipHooks = false): void {
    if (skipHooks || this.hooks.size === 0) this.transmit(open);
    else this.engine.push(this.begin, EMPTY_SIGNAL, open);
  }

  flush(): void {
    this.latest = null;
  }

  private beginHooks(open: OpenMessage): void {
    const { engine } = this;
    const hooks = this.hooks.get(open.message.name) ?? [];
    if (hooks.length === 0) return this.transmit(open);
    open.hooks = HOOK_MODES.flatMap((mode) => hooks.filter((hook) => hook.mode === mode)).reverse();
    open.recipients = engine.service(PLAYBACK).recipients(open.message.audience);
    open.depth = engine.depth;
    // A hook is no part of the event that is being handled, and must not consume it.
    open.outerEvent = engine.handling;
    engine.handling = null;
    this.latest = open;
    this.runNextHook(open);
  }

  private runNextHook(open: OpenMessage): void {
    const { engine } = this;
    const hook = open.hooks.pop();
    const mode = hook?.mode ?? "post";
    const due = mode === "post" && open.mode !== "post" && !open.blocked;
    engine.steps++;
    open.mode = mode;
    if (hook) engine.push(this.next, EMPTY_SIGNAL, open);
    else engine.handling = open.outerEvent;
    if (due) this.transmit(open);
    if (mode === "post" || !open.silenced) hook?.run(open);
  }

  private transmit({ message, bytes }: OpenMessage): void {
    const { position, name, fields, audience, reliable, key, stops } = message;
    const playback = this.engine.service(PLAYBACK);
    const purges = name === "Fade" && key === null && ((fields.flags as number) & FADE.PURGE) !== 0;
    const endedHeldFades = purges && playback.forgetLasting(FADE_KEY, audience);
    playback.sendPayload(position, {
      bytes,
      name,
      fields,
      audience,
      reliable: reliable || endedHeldFades,
      ...(key !== null && { key, action: stops ? "stop" : "play" }),
    });
  }
}

function hookValues(engine: Engine, { message, recipients, sent }: OpenMessage): ReturnType<typeof signalValues> {
  return {
    ...signalValues(engine, message),
    recipients: recipients.flatMap((id) => playerOf(engine, id) ?? []),
    reliable: message.reliable,
    sent,
  };
}

export const MESSAGES: ServiceType<Outbox> = { name: "messages", create: (engine) => new Outbox(engine) };
