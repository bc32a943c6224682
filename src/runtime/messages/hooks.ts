import type { Recipient } from "../effects/audience.ts";
import type { Playback } from "../effects/playback.ts";
import type { Engine } from "../engine/engine.ts";
import type { RaisedEvent } from "../engine/events.ts";
import type { Service } from "../engine/options.ts";
import { createEntry } from "../engine/program.ts";
import { EMPTY_SIGNAL, signalFor } from "../engine/signal.ts";
import type { Value } from "../values/types.ts";
import { withChanges } from "./arguments.ts";
import { signalValues } from "./catalog.ts";
import { MessageError } from "./format/error.ts";
import type { MessageFields } from "./format/fields.ts";
import { formatOf } from "./formats.ts";
import type { Interceptor, Outbox, PreparedMessage } from "./outbox.ts";
import { HOOK_MODES, type HookMode, nodesByMessage } from "./roles.ts";

export interface MessageHook {
  readonly mode: HookMode;
  run(open: OpenMessage): void;
}

/** A message on its way through its hooks. */
export class OpenMessage {
  /** The mode of the hook that is running. */
  mode: HookMode = "intercept";
  recipients: readonly Recipient[] = [];
  blocked = false;
  /** Only the post hooks are still to run. */
  silenced = false;
  hooks: MessageHook[] = [];
  /** Its place on the engine's stack while a hook runs. */
  depth = 0;
  outerEvent: RaisedEvent | null = null;
  /** What hooks see: the fields as they were given, and after a change, as they would arrive. */
  fields: Readonly<MessageFields>;

  constructor(
    private readonly engine: Engine,
    private readonly playback: Playback,
    public message: PreparedMessage,
  ) {
    this.fields = message.call.fields;
  }

  get name(): string {
    return this.message.call.name;
  }

  get sent(): boolean {
    return this.mode === "post" && !this.blocked;
  }

  /** A copy of the fields as they would arrive. */
  received(): MessageFields {
    return formatOf(this.engine, this.name).asReceived(this.message.call.fields);
  }

  /** Changes nothing if the result cannot be sent. */
  change(changes: MessageFields): void {
    this.requireIntercept("change");
    const call = withChanges(this.message.call, changes);
    this.message = { ...this.message, call, packed: this.playback.pack(call) };
    this.fields = this.received();
  }

  block(keepHooks: boolean): void {
    this.requireIntercept("block");
    // Blocking the end of a lasting effect would leave it on the screen for good.
    if (this.message.call.action === "stop") return;
    this.blocked = true;
    this.silenced ||= !keepHooks;
  }

  private requireIntercept(action: string): void {
    if (this.mode !== "intercept")
      throw new MessageError(`Only an intercepting hook can ${action} a message, and this is a ${this.mode} hook.`);
  }
}

/** Takes each message through its hooks, once, however many clients get it. */
export class MessageHooks implements Service, Interceptor {
  /** Each list is replaced rather than changed, so that a hook can unhook itself. */
  private readonly byMessage = new Map<string, readonly MessageHook[]>();
  private latest: OpenMessage | null = null;
  private readonly begin = createEntry((_engine, _entry, _signal, open: OpenMessage) => this.beginHooks(open));
  private readonly next = createEntry((_engine, _entry, _signal, open: OpenMessage) => this.runNextHook(open));

  constructor(
    private readonly engine: Engine,
    private readonly outbox: Outbox,
  ) {
    outbox.hooks = this;
    for (const [name, nodes] of nodesByMessage(engine, "hook")) {
      const hooks = nodes.map((node) => ({
        mode: node.fields.mode as HookMode,
        run(open: OpenMessage): void {
          if (node.listening) node.fire("out", hookValues(engine, open), signalFor(open.message.who));
        },
      }));
      this.byMessage.set(name, hooks);
    }
  }

  /** The message whose hook is running. The stack is checked too, because a runaway item is dropped without notice. */
  get open(): OpenMessage | null {
    const { latest } = this;
    return latest && this.engine.holds(latest, latest.depth) ? latest : null;
  }

  /** Returns a function that removes the hook. */
  add(name: string, hook: MessageHook): () => void {
    const { byMessage } = this;
    byMessage.set(name, [...(byMessage.get(name) ?? []), hook]);
    return () =>
      void byMessage.set(
        name,
        byMessage.get(name)!.filter((other) => other !== hook),
      );
  }

  checkMaySend(name: string): void {
    const { open } = this;
    if (!open) return;
    throw new MessageError(
      `${name} cannot be sent inside a hook, while the hooked ${open.name} is still open. Send it after a delay of 0 seconds.`,
    );
  }

  /** Every message takes a turn on the stack, so that those with hooks and those without stay in order. */
  send(message: PreparedMessage): void {
    this.engine.push(this.begin, EMPTY_SIGNAL, new OpenMessage(this.engine, this.outbox.playback, message));
  }

  flush(): void {
    this.latest = null;
  }

  private beginHooks(open: OpenMessage): void {
    const { engine, outbox } = this;
    const hooks = this.byMessage.get(open.name) ?? [];
    if (hooks.length === 0) return outbox.transmit(open.message);
    open.hooks = HOOK_MODES.flatMap((mode) => hooks.filter((hook) => hook.mode === mode)).reverse();
    open.recipients = outbox.playback.recipients(open.message.audience);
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
    if (due) this.outbox.transmit(open.message);
    if (mode === "post" || !open.silenced) hook?.run(open);
  }
}

function hookValues(engine: Engine, open: OpenMessage): Record<string, Value> {
  return {
    ...signalValues(engine, open),
    recipients: open.recipients.flatMap(({ player }) => player ?? []),
    reliable: open.message.reliable,
    sent: open.sent,
  };
}
