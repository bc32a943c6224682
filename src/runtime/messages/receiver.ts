import type { Receiver, ReceiverHost } from "../client/receiver.ts";
import type { ActiveNode } from "../engine/active-node.ts";
import type { Engine } from "../engine/engine.ts";
import { copyJson, type Json } from "../values/types.ts";
import { programCatalog } from "./catalog.ts";
import { type Message, unseal } from "./envelope.ts";
import { nodesByMessage, signalValues } from "./listeners.ts";
import { applyMessage, createScreen, type Screen } from "./screen/screen.ts";

/** A client's end of UserMessages: it keeps the screen, reports each message and fires the nodes that await it. */
class MessageReceiver implements Receiver {
  screen: Screen = createScreen();
  /** A client that fetches newer graphs gets a new engine. */
  private readonly listeners = new WeakMap<Engine, Map<string, ActiveNode[]>>();

  constructor(private readonly host: ReceiverHost) {}

  decode(bytes: Uint8Array): Json {
    return unseal(programCatalog(this.host.tables), bytes);
  }

  apply(decoded: Json): void {
    const { host } = this;
    const message = decoded as Message | null;
    if (!message)
      return host.output("warning", { message: "A message was passed over: this client's file does not declare it." });
    const { name, fields, key } = message;
    const warning = applyMessage(this.screen, name, fields, host.now, key);
    host.output("message", { name, fields: copyJson(fields) });
    if (warning) host.output("warning", { message: warning });
    this.offerToNodes(message);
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

  private offerToNodes(message: Message): void {
    const { host, listeners } = this;
    const { engine } = host;
    if (!listeners.has(engine)) listeners.set(engine, nodesByMessage(engine, "receive"));
    const nodes = listeners.get(engine)!.get(message.name);
    if (!nodes) return;
    const values = { ...signalValues(engine, message), who: host.localPlayer() };
    // The stack runs the last one offered first.
    for (const node of [...nodes].reverse()) if (node.listening) node.offer("received", values);
  }
}

export function createReceiver(host: ReceiverHost): Receiver {
  return new MessageReceiver(host);
}
