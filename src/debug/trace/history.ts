import type { FlowNode, Port } from "../../compiler/check/flow.ts";
import type { Call } from "./calls.ts";
import type { Brief } from "./observed-values.ts";
import { latestOf, type TraceEntry } from "./trace-entry.ts";

/** Whether something is about this player, or about none. With null, everything counts. */
export function concerns(player: string | null, about: string | null): boolean {
  return player === null || about === null || about === player;
}

/** The latest of everything that has happened at one node. */
export class NodeHistory {
  /** By port. */
  readonly entries: Map<Port, TraceEntry>;
  /** By field, row or data output. */
  readonly values: Map<string, Brief>;
  /** The arrival or resumption that it is acting on. */
  entered: TraceEntry | undefined;
  stop: TraceEntry | undefined;
  fault: TraceEntry | undefined;
  /** Its last playback call or message, and the last that was lost on its way to someone. */
  call: Call | undefined;
  lost: Call | undefined;
  /** For each port and player, the latest entry that one about another player has replaced. */
  private replaced: Map<string, TraceEntry> | undefined;

  constructor(
    /** Marks the one History that may write to it. */
    readonly owner: symbol,
    before?: NodeHistory,
  ) {
    this.entries = new Map(before?.entries);
    this.values = new Map(before?.values);
    this.entered = before?.entered;
    this.stop = before?.stop;
    this.fault = before?.fault;
    this.call = before?.call;
    this.lost = before?.lost;
    this.replaced = before?.replaced && new Map(before.replaced);
  }

  /** Its latest arrival or firing. */
  get latest(): TraceEntry | undefined {
    return latestOf(this.entries.values());
  }

  latestAt(ports: Iterable<Port>): TraceEntry | undefined {
    return latestOf(Array.from(ports, (port) => this.entries.get(port)));
  }

  /** Notes an arrival or a firing, or with no port, a stop. */
  note(entry: TraceEntry, port?: Port): void {
    const old = port ? this.entries.get(port) : this.stop;
    if (old && old.player !== entry.player)
      (this.replaced ??= new Map()).set(`${old.kind} ${old.name} ${old.player}`, old);
    if (port) this.entries.set(port, entry);
    else this.stop = entry;
  }

  /** The same without what happened for other players. */
  about(player: string): NodeHistory {
    const counts = (entry: TraceEntry | undefined): entry is TraceEntry => !!entry && concerns(player, entry.player);
    const kept = new NodeHistory(this.owner);
    const entries = [...(this.replaced?.values() ?? []), ...this.entries.values(), this.stop].filter(counts);
    for (const entry of entries.sort((a, b) => a.order - b.order)) {
      const { inputs, outputs } = entry.node!;
      kept.note(
        entry,
        entry.kind === "stop" ? undefined : (entry.kind === "arrive" ? inputs : outputs).get(entry.name),
      );
    }
    for (const [name, value] of this.values) kept.values.set(name, value);
    if (counts(this.entered)) Object.assign(kept, { entered: this.entered, call: this.call });
    if (counts(this.fault)) kept.fault = this.fault;
    return Object.assign(kept, { lost: this.lost });
  }
}

/** What has happened in one engine, or one copy of a behaviour. A clone shares each node's history until that changes. */
export class History {
  readonly nodes: Map<FlowNode, NodeHistory>;
  /** The last playing of each playback event, by which a client's hook knows of its own predictions. */
  readonly played: Map<string, TraceEntry>;
  /** The last raising of each event, by its name, and by its name and player. */
  private readonly events: Map<string, TraceEntry>;
  private readonly mark = Symbol();

  /** `before` must not be written to afterwards. */
  constructor(before?: History) {
    this.nodes = new Map(before?.nodes);
    this.events = new Map(before?.events);
    this.played = new Map(before?.played);
  }

  at(port: Port): TraceEntry | undefined {
    return this.nodes.get(port.node)?.entries.get(port);
  }

  /** With a player, it leaves out what happened for the others. */
  of(node: FlowNode, player: string | null): NodeHistory | undefined {
    const history = this.nodes.get(node);
    return player === null ? history : history?.about(player);
  }

  lastEvent(name: string, player: string | null = null): TraceEntry | undefined {
    const keys = player === null ? [name] : [`${name} ${player}`, `${name} `];
    return latestOf(keys.map((key) => this.events.get(key)));
  }

  noteEvent(entry: TraceEntry): void {
    this.events.set(entry.name, entry).set(`${entry.name} ${entry.player ?? ""}`, entry);
  }

  toWrite(node: FlowNode): NodeHistory {
    let history = this.nodes.get(node);
    if (history?.owner !== this.mark) this.nodes.set(node, (history = new NodeHistory(this.mark, history)));
    return history;
  }
}
