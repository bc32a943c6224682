/** The services behind the message nodes, and sending and hooking UserMessages from a game's own code. */
import { PLAYBACK } from "./client/service.ts";
import { EventType, handlerFromCode, RaisedEvent } from "./engine/events.ts";
import { unknownName } from "./engine/host-input.ts";
import { checkOptions } from "./engine/option-checks.ts";
import type { ServiceType } from "./engine/options.ts";
import { createEntry, NONE } from "./engine/program.ts";
import type { Runtime } from "./engine/runtime.ts";
import { programCatalog } from "./messages/catalog.ts";
import { MessageError } from "./messages/format/error.ts";
import type { FieldsOf, MessageFields, MessageName } from "./messages/format/fields.ts";
import { formatOf } from "./messages/formats.ts";
import { MessageHooks } from "./messages/hooks.ts";
import { Outbox } from "./messages/outbox.ts";
import { MessageReceiver } from "./messages/receiver.ts";
import { HOOK_MODES, type HookMode } from "./messages/roles.ts";
import { isList, type Value } from "./values/types.ts";

export const MESSAGES: ServiceType<Outbox> = {
  name: "messages",
  create(engine) {
    const playback = engine.service(PLAYBACK);
    const { cuePlayer } = playback;
    if (cuePlayer) cuePlayer.receiver ??= new MessageReceiver(cuePlayer);
    return new Outbox(playback);
  },
};

export const MESSAGE_HOOKS: ServiceType<MessageHooks> = {
  name: "messageHooks",
  create: (engine) => new MessageHooks(engine, engine.service(MESSAGES)),
};

type FieldsFor<Name> = Name extends MessageName ? FieldsOf<Name> : MessageFields;

export interface SendOptions {
  /** The ids of the players who get it. By default, everyone. */
  to?: readonly string[];
  /** True by default. */
  reliable?: boolean;
  skipHooks?: boolean;
}

export interface HookedMessage<Name extends string = string> {
  readonly name: Name;
  /** A copy of the values on the wire. */
  readonly fields: FieldsFor<Name>;
  readonly recipients: readonly string[];
  readonly reliable: boolean;
  /** Whether it has gone. Only a post hook can find this true. */
  readonly sent: boolean;
  /** In an intercepting hook, replaces the fields given. Throws if the result could not be sent. */
  change(fields: FieldsFor<Name>): void;
  /** In an intercepting hook, keeps it from being sent. Only post hooks run afterwards, unless `keepHooks`. */
  block(options?: { keepHooks?: boolean }): void;
}

function checkName({ engine }: Runtime, name: string): void {
  const { names } = programCatalog(engine.tables);
  if (!names.includes(name)) throw unknownName("message", name, names);
}

/** The index of an event that stands for a call of `sendMessage`. Its arguments are that call's. */
export const SEND_MESSAGE = Infinity;

/** Does some work as one item: at once, or in its turn if the graph is running. */
function runAsItem(runtime: Runtime, name: string, args: unknown[], work: () => void): void {
  const type = new EventType(SEND_MESSAGE, { name, names: [], types: [] });
  type.addHandlers([handlerFromCode(createEntry(work))]);
  runtime.raise(new RaisedEvent(type, args as Value[], null, null));
}

/** Sends a standard or declared message, given the values on the wire. Throws inside a hook. */
export function sendMessage<Name extends string>(
  runtime: Runtime,
  name: Name,
  fields: FieldsFor<Name>,
  options: SendOptions = {},
): void {
  checkName(runtime, name);
  checkOptions(options, { to: undefined, reliable: "boolean", skipHooks: "boolean" }, "sendMessage");
  const { to, reliable = true, skipHooks = false } = options;
  if (!isList(to ?? [])) throw new TypeError(`The option "to" of "sendMessage" must be a list of players' ids.`);
  const outbox = runtime.engine.service(MESSAGES);
  // A checked copy, for the message may wait its turn.
  const checked = formatOf(runtime.engine, name).asReceived(fields);
  const message = outbox.prepare({
    call: { type: "message", name, action: "play", key: null, fields: checked, node: NONE },
    who: null,
    audience: to ? { only: to.map((id) => runtime.input.entity(id)) } : {},
    reliable,
  });
  const args = [name, fields, { to, reliable, skipHooks }];
  runAsItem(runtime, name, args, () => (skipHooks ? outbox.transmit(message) : outbox.send(message)));
}

/**
 * Calls `callback` once for each such message, whoever sends it, after the file's own hooks of the same mode. One that
 * throws is reported as a fault, and the message goes on. Returns a function that unhooks it.
 */
export function hookMessage<Name extends string>(
  runtime: Runtime,
  name: Name,
  callback: (message: HookedMessage<Name>) => void,
  options: { mode?: HookMode } = {},
): () => void {
  checkName(runtime, name);
  checkOptions(options, { mode: "string" }, "hookMessage");
  const { mode = "plain" } = options;
  if (!HOOK_MODES.includes(mode)) throw unknownName("hook mode", mode, HOOK_MODES);
  if (typeof callback !== "function") throw new TypeError("A hook must be a function.");
  const trigger = { description: `a hook on ${name}` };
  const hooks = runtime.engine.service(MESSAGE_HOOKS);
  const remove = hooks.add(name, {
    mode,
    run(open) {
      if (!runtime.codeTriggers.has(trigger)) return;
      const stillOpen = (): typeof open => {
        if (hooks.open !== open) throw new MessageError(`The hook has returned, and this ${name} is no longer open.`);
        return open;
      };
      callback({
        name,
        fields: open.received() as FieldsFor<Name>,
        recipients: open.recipients.map(({ id }) => id),
        reliable: open.message.reliable,
        sent: open.sent,
        change: (fields) => stillOpen().change(fields as MessageFields),
        block: ({ keepHooks = false } = {}) => stillOpen().block(keepHooks),
      });
    },
  });
  runtime.codeTriggers.add(trigger);
  return () => {
    if (runtime.codeTriggers.delete(trigger)) remove();
  };
}
