import type { FlowNode, Port } from "../../compiler/check/flow.ts";
import type { Call } from "./calls.ts";
import type { Brief } from "./observed-values.ts";
import { latestOf, type TraceEntry } from "./trace-entry.ts";

const MOST_DISPLACED = 24;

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
  /** Steps that a later one about someone else has replaced, oldest first. */
  private displaced: readonly TraceEntry[];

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
    this.displaced = before?.displaced ?? [];
  }

  /** Its latest arrival or firing. */
  get latest(): TraceEntry | undefined {
    return latestOf(this.entries.values());
  }

  /** Notes an arrival or a firing, or with no port, a stop. */
  note(entry: TraceEntry, port?: Port): void {
    const old = port ? this.entries.get(port) : this.stop;
    if (old && old.who !== entry.who) {
      const differs = ({ kind, name, who }: TraceEntry): boolean =>
        kind !== old.kind || name !== old.name || who !== old.who;
      this.displaced = [...this.displaced.filter(differs).slice(1 - MOST_DISPLACED), old];
    }
    if (port) this.entries.set(port, entry);
    else this.stop = entry;
  }

  /** As it would be had only some steps happened. */
  only(counts: (entry: TraceEntry) => boolean): NodeHistory {
    const kept = new NodeHistory(this.owner);
    for (const entry of [...this.displaced, ...this.entries.values(), this.stop]) {
      if (!entry || !counts(entry)) continue;
      const { inputs, outputs } = entry.node!;
      kept.note(
        entry,
        entry.kind === "stop" ? undefined : (entry.kind === "arrive" ? inputs : outputs).get(entry.name),
      );
    }
    for (const [name, value] of this.values) kept.values.set(name, value);
    if (this.entered && !counts(this.entered)) return Object.assign(kept, { lost: this.lost });
    const { entered, fault, call, lost } = this;
    return Object.assign(kept, { entered, fault, call, lost });
  }
}

/** What has happened in one engine. A copy shares each node's history with the original until that node changes. */
export class History {
  readonly nodes: Map<FlowNode, NodeHistory>;
  /** The last raising of each event. */
  readonly events: Map<string, TraceEntry>;
  /** The last playing of each playback event, by which a client's hook knows of its own predictions. */
  readonly played: Map<string, TraceEntry>;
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

  /** Of the uses of one node in a subgraph, the one that ran last. */
  lastUsed(uses: readonly FlowNode[]): FlowNode {
    return (uses.length > 1 && latestOf(uses.map((use) => this.nodes.get(use)?.latest))?.node) || uses[0]!;
  }

  /** Without the steps whose `who` is one of these. */
  without(ids: readonly string[]): History {
    const counts = ({ who }: TraceEntry): boolean => who === null || !ids.includes(who);
    const history = new History();
    for (const [node, all] of this.nodes) history.nodes.set(node, all.only(counts));
    for (const [name, step] of this.events) if (counts(step)) history.events.set(name, step);
    return history;
  }

  toWrite(node: FlowNode): NodeHistory {
    let history = this.nodes.get(node);
    if (history?.owner !== this.mark) this.nodes.set(node, (history = new NodeHistory(this.mark, history)));
    return history;
  }
}
