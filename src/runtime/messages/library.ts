/** Sending and hooking UserMessages from a game's own code. */
import { EventType, RaisedEvent } from "../engine/events.ts";
import { unknownName } from "../engine/host-input.ts";
import { createEntry, NONE } from "../engine/program.ts";
import type { Runtime } from "../engine/runtime.ts";
import { unseal } from "./envelope.ts";
import { MessageError } from "./format/error.ts";
import type { FieldsOf, MessageFields, MessageName } from "./format/fields.ts";
import { MESSAGES, type Outbox } from "./outbox.ts";
import { HOOK_MODES, type HookMode } from "./roles.ts";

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

function outboxFor(runtime: Runtime, name: string): Outbox {
  const outbox = runtime.engine.service(MESSAGES);
  if (!outbox.catalog.names.includes(name)) throw unknownName("message", name, outbox.catalog.names);
  return outbox;
}

/** Does some work as one item: at once, or in its turn if the graph is running. */
function runAsItem(runtime: Runtime, name: string, work: () => void): void {
  const type = new EventType(Infinity, { name, names: [], types: [] });
  type.addHandlers([
    { priority: 0, tag: "", state: NONE, condition: undefined, entry: createEntry(work), layerShape: null },
  ]);
  runtime.raise(new RaisedEvent(type, [], null, null));
}

/** Sends a standard or declared message, given the values on the wire. Throws inside a hook. */
export function sendMessage<Name extends string>(
  runtime: Runtime,
  name: Name,
  fields: FieldsFor<Name>,
  { to, reliable = true, skipHooks = false }: SendOptions = {},
): void {
  const outbox = outboxFor(runtime, name);
  const codec = outbox.catalog.codec(name);
  const open = outbox.prepare({
    name,
    // A checked copy, for the message may wait its turn.
    fields: codec.decode(codec.encode(fields)),
    key: null,
    position: NONE,
    who: null,
    audience: to ? { only: to.map((id) => runtime.input.entity(id)) } : {},
    reliable,
    stops: false,
  });
  runAsItem(runtime, name, () => outbox.send(open, skipHooks));
}

/**
 * Calls `callback` once for each such message, whoever sends it, after the file's own hooks of the same mode. One that
 * throws is reported as a fault, and the message goes on. Returns a function that unhooks it.
 */
export function hookMessage<Name extends string>(
  runtime: Runtime,
  name: Name,
  callback: (message: HookedMessage<Name>) => void,
  { mode = "plain" }: { mode?: HookMode } = {},
): () => void {
  const outbox = outboxFor(runtime, name);
  if (!HOOK_MODES.includes(mode)) throw unknownName("hook mode", mode, HOOK_MODES);
  if (typeof callback !== "function") throw new TypeError("A hook must be a function.");
  const trigger = { description: `a hook on ${name}` };
  const remove = outbox.addHook(name, {
    mode,
    run(open) {
      if (!runtime.codeTriggers.has(trigger)) return;
      const stillOpen = (): typeof open => {
        if (outbox.open !== open) throw new MessageError(`The hook has returned, and this ${name} is no longer open.`);
        return open;
      };
      callback({
        name,
        fields: unseal(outbox.catalog, open.bytes)!.fields as FieldsFor<Name>,
        recipients: [...open.recipients],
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
