import type { ActiveNode } from "../engine/active-node.ts";
import type { Entity } from "../engine/entity.ts";
import type { Json, Tables } from "../engine/program.ts";
import type { Runtime } from "../engine/runtime.ts";
import { signalFor } from "../engine/signal.ts";
import { programCatalog } from "./catalog.ts";
import { type Message, unseal } from "./envelope.ts";
import { nodesByMessage, runAsItem, signalValues } from "./listeners.ts";
import { applyMessage, createScreen, type Screen } from "./screen/screen.ts";

interface ReceiverHost {
  readonly now: number;
  readonly tables: Tables;
  readonly runtime?: Runtime;
  readonly localPlayer?: Entity | null;
  output(kind: string, record: Record<string, unknown>): void;
}

/** Screens go in and out of snapshots as copies, so that a saved one never changes. */
function copy<Data>(data: unknown): Data {
  return JSON.parse(JSON.stringify(data)) as Data;
}

/** A client's end of UserMessages: it keeps the screen, reports each message and fires the nodes that await it. */
export class MessageReceiver {
  screen: Screen = createScreen();
  private listeners: Map<string, ActiveNode[]> | undefined;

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
    host.output("message", { name, fields: copy(fields) });
    if (warning) host.output("warning", { message: warning });
    if (host.runtime) this.fireListeners(host.runtime, message);
  }

  reset(): void {
    this.screen = createScreen();
  }

  save(): Json {
    return copy(this.screen);
  }

  load(saved: Json): void {
    this.screen = copy(saved);
  }

  private fireListeners(runtime: Runtime, message: Message): void {
    const { engine } = runtime;
    const nodes = (this.listeners ??= nodesByMessage(engine, "receive")).get(message.name);
    if (!nodes) return;
    runAsItem(runtime, message.name, () => {
      const base = engine.depth;
      const values = signalValues(engine, message);
      for (const node of nodes) if (node.listening) node.fire("out", values, signalFor(this.host.localPlayer ?? null));
      engine.reverseFrom(base);
    });
  }
}

export function createReceiver(host: ReceiverHost): MessageReceiver {
  return new MessageReceiver(host);
}
