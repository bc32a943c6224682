import type { Call } from "../effects/call.ts";
import type { ActiveNode } from "../engine/active-node.ts";
import type { Engine } from "../engine/engine.ts";
import { seedStream } from "../engine/random.ts";
import { copyJson, type Json } from "../values/types.ts";
import { FADE, type Message, type MessageFields, RUMBLE } from "./format/fields.ts";
import { formatOf } from "./formats.ts";
import { nodesByMessage } from "./roles.ts";
import { applyMessage, createScreen, type Screen } from "./screen/screen.ts";

/** What a client offers the code that takes its messages. */
export interface ReceiverHost {
  /** Game time in seconds. */
  readonly now: number;
  /** The client side's. It is replaced when the client fetches newer graphs. */
  readonly engine: Engine;
  /** Outputs a record, with `at` and `client` added. */
  output(kind: string, record: Readonly<Record<string, unknown>>): void;
  warn(message: string): void;
}

/** A client knows a lasting Fade by this number, and no other message by any key. */
export function fadeKeyHash({ name, key }: Pick<Message, "name" | "key">): number | undefined {
  return name === "Fade" && key !== null ? seedStream(0, key) : undefined;
}

function messageFor(call: Call, fields: MessageFields): Message {
  return { name: call.name, fields, key: fadeKeyHash(call)?.toString() ?? null };
}

/** A client's end of UserMessages: it keeps the screen, reports each message and fires the nodes that await it. */
export class MessageReceiver {
  screen: Screen = createScreen();
  private readonly listeners = new WeakMap<Engine, Map<string, ActiveNode[]>>();

  constructor(private readonly host: ReceiverHost) {}

  /** A message from this engine as it would arrive, had it travelled. Throws a MessageError if it could not. */
  asReceived(engine: Engine, call: Call): Message {
    return messageFor(call, formatOf(engine, call.name).asReceived(call.fields));
  }

  /** The message that ends a held fade or a looping rumble at once. */
  ending(call: Call): Message {
    const changes: MessageFields =
      call.name === "Fade" ? { duration: 1, flags: FADE.IN | FADE.PURGE } : { flags: RUMBLE.STOP };
    return messageFor(call, { ...call.fields, ...changes });
  }

  /** Called in the message's turn, inside the client's tick. Steps that it offers to nodes run afterwards. */
  apply(message: Message | null): void {
    const { host, listeners } = this;
    const { engine } = host;
    if (!message) return host.warn("A message was passed over: this client's file does not declare it.");
    const { name, fields, key } = message;
    const warning = applyMessage(this.screen, name, fields, host.now, key);
    host.output("message", { name, fields: copyJson(fields) });
    if (warning) host.warn(warning);
    if (!listeners.has(engine)) listeners.set(engine, nodesByMessage(engine, "receive"));
    // The stack runs the last one offered first.
    for (const node of [...(listeners.get(engine)!.get(name) ?? [])].reverse())
      if (node.listening) node.offer("received", message);
  }

  reset(): void {
    this.screen = createScreen();
  }

  save(): Json {
    return copyJson(this.screen) as unknown as Json;
  }

  load(saved: Json): void {
    this.screen = copyJson(saved) as unknown as Screen;
  }
}
