import type { FlowNode, Port } from "../../compiler/check/flow.ts";
import { type ActiveNode, WAIT_OVER } from "../../runtime/engine/active-node.ts";
import type { Conditional } from "../../runtime/engine/conditional.ts";
import type { Engine } from "../../runtime/engine/engine.ts";
import type { RaisedEvent } from "../../runtime/engine/events.ts";
import type { TraceKind } from "../../runtime/engine/options.ts";
import type { Run } from "../../runtime/engine/run.ts";
import type { Signal } from "../../runtime/engine/signal.ts";
import { History } from "./history.ts";
import { brief, readOperands, type ObservedValue } from "./observed-values.ts";
import type { ProbePlace } from "./probe.ts";
import { latestOf, TraceEntry, type TraceEntryKind } from "./trace-entry.ts";
import { callHeardBy, sourceOf, type Wiring } from "./traced-program.ts";

/** What all the recorders of one run share. */
export interface SharedTrace {
  order: number;
  /** The input whose turn it is. */
  input: TraceEntry | null;
  /** What made the last call of this name to reach a player. */
  delivered(player: string, name: string): TraceEntry | undefined;
}

export interface SavedTraceRecorder {
  readonly history: History;
  /** What began each pending wait, by its run's place. */
  readonly holds: ReadonlyMap<number, TraceEntry>;
}

const MOST_SEEN = 12;

/** Turns one engine's trace into steps, each linked to its cause. */
export class TraceRecorder {
  history: History;
  /** The latest step of the item that is running. */
  last: TraceEntry | null = null;
  /** The nodes that wait by design, as opposed to those that watch or count. */
  readonly waiters: readonly ActiveNode[];
  private itemBegan = 0;
  private event: TraceEntry | null = null;
  /** The engine takes up a `wait` just before it announces the item that follows from it. */
  private waking: TraceEntry | null = null;
  /** Values read for a step that has yet to claim them. */
  private unclaimed: ObservedValue[] = [];
  /** This item's Send nodes whose events are in the queue, and its last write to each variable. */
  private senders: TraceEntry[] = [];
  private readonly writers = new Map<string, TraceEntry>();
  private readonly holds = new WeakMap<Run, TraceEntry>();
  private readonly activeNodes: ReadonlyMap<number, ActiveNode>;
  private readonly conditionals: ReadonlyMap<number, Conditional>;

  constructor(
    readonly wiring: Wiring,
    readonly engine: Engine,
    /** Whose client it is, or null for the server. */
    readonly player: string | null,
    private readonly shared: SharedTrace,
    saved?: SavedTraceRecorder,
  ) {
    this.history = new History(saved?.history);
    this.activeNodes = new Map(engine.nodes.map((node) => [node.index, node]));
    this.conditionals = new Map(engine.tables.conditionals.map(({ node }, i) => [node, engine.conditionals[i]!]));
    this.waiters = engine.nodes.filter(({ type }) => type.kind === "waiting" || type.type === "send");
    for (const run of saved ? this.runs() : []) {
      const entry = saved!.holds.get(run.place);
      if (entry) this.holds.set(run, entry);
    }
  }

  save(): SavedTraceRecorder {
    const { history } = this;
    this.history = new History(history);
    const holds = new Map<number, TraceEntry>();
    for (const run of this.runs()) if (this.holds.has(run)) holds.set(run.place, this.holds.get(run)!);
    return { history, holds };
  }

  /** A view of it, for reading, that knows nothing of the signals about some entities. */
  without(ids: readonly string[]): TraceRecorder {
    return Object.assign(Object.create(this) as TraceRecorder, { history: this.history.without(ids) });
  }

  activeNodeOf(node: FlowNode): ActiveNode | undefined {
    return this.activeNodes.get(node.index);
  }

  /** For a source that runs by the clock. */
  conditionalOf(node: FlowNode): Conditional | undefined {
    return this.conditionals.get(node.index);
  }

  place(node: FlowNode, signal: Signal): ProbePlace {
    return { declarations: this.wiring.declarations, node, engine: this.engine, signal };
  }

  hear(kind: TraceKind, index: number, name: string, signal: Signal, detail: unknown): void {
    if (kind === "item") return this.beginItem();
    if (kind === "event") return this.raise(name, detail as RaisedEvent);
    const node = this.wiring.nodes[index]!;
    if (kind === "arrive") this.arrive(node.inputs.get(name)!, signal);
    else if (kind === "fire") this.fire(node.outputs.get(name)!, signal);
    else if (kind === "value") this.read(node, name, signal, detail);
    else if (kind === "hold") this.hold(node, detail as Run);
    else if (kind === "resume") this.resume(node, name, signal, detail as Run);
    else this.stop(node, name, signal);
  }

  fault(node: FlowNode, message: string): void {
    this.history.toWrite(node).fault = this.add("fault", node, message, null, this.enteredNow(node) ?? this.event);
  }

  /** Call between turns, so that nothing is put down to an item that is over. */
  rest(): void {
    if (this.last) this.beginItem();
    if (this.senders.length > 0) this.senders = [];
  }

  private *runs(): Iterable<Run> {
    for (const node of this.engine.nodes) if (node.runCount > 0) yield* node.allRuns();
  }

  private add(
    kind: TraceEntryKind,
    node: FlowNode | null,
    name: string,
    who: Signal["who"],
    cause: TraceEntry | null,
  ): TraceEntry {
    const micros = this.engine.scheduler.now;
    return (this.last = new TraceEntry(kind, node, name, who?.id ?? null, micros, ++this.shared.order, cause));
  }

  private beginItem(): void {
    this.last = this.waking;
    this.itemBegan = this.waking?.order ?? this.shared.order + 1;
    this.waking = this.event = null;
    if (this.writers.size > 0) this.writers.clear();
  }

  private enteredNow(node: FlowNode): TraceEntry | undefined {
    const entered = this.history.nodes.get(node)?.entered;
    return entered && entered.order >= this.itemBegan ? entered : undefined;
  }

  private claim(): readonly ObservedValue[] | undefined {
    const { unclaimed } = this;
    if (unclaimed.length === 0) return undefined;
    this.unclaimed = [];
    return unclaimed;
  }

  private raise(name: string, { who, args, type }: RaisedEvent): void {
    const sends = ({ node }: TraceEntry): boolean => node?.view.name("event") === name && node.type.kind !== "source";
    const { last, senders } = this;
    const queued = senders.findIndex(sends);
    const sender = last && last.kind !== "fire" && sends(last) ? last : senders[queued];
    if (sender && senders.includes(sender)) senders.splice(senders.indexOf(sender), 1);
    this.event = this.add("event", null, name, who, sender ?? last ?? this.shared.input);
    if (args.length > 0) this.event.observed = type.signature.names.map((label, i) => [label, brief(args[i])]);
    this.history.events.set(name, this.event);
  }

  private arrive(port: Port, signal: Signal): void {
    const { node, before } = port;
    const cause = before.length === 1 ? this.history.at(before[0]!) : this.senderTo(port);
    if (cause) cause.delivered++;
    const history = this.history.toWrite(node);
    const entry = (history.entered = this.add("arrive", node, port.name, signal.who, cause ?? null));
    history.note(entry, port);
    this.claim();
    const { type } = node.type;
    if (type === "set") this.writers.set(node.view.name("variable"), entry);
    else if (type === "send") this.senders.push(entry);
    else if (type === "playEvent") this.history.played.set(node.view.name("event").toLowerCase(), entry);
    else if (type === "consume" && this.event) this.event.note = node.document.id;
  }

  /** Wires run in order and depth first, so it is the latest firing whose next wire leads here. */
  private senderTo(port: Port): TraceEntry | undefined {
    const due = port.before.map((output) => {
      const entry = this.history.at(output);
      return entry && output.after[entry.delivered] === port ? entry : undefined;
    });
    return latestOf(due) ?? latestOf(port.before.map((output) => this.history.at(output)));
  }

  private fire(port: Port, signal: Signal): void {
    const { node } = port;
    const isBoundary = node.type.role === "subgraph" || node.type.role === "subgraphInput";
    const entered = isBoundary ? latestOf(port.before.map((input) => this.history.at(input))) : this.enteredNow(node);
    const cause = entered ?? (node.type.kind === "source" ? this.causeOfSource(node) : this.last) ?? this.shared.input;
    const entry = this.add("fire", node, port.name, signal.who, cause);
    const history = this.history.toWrite(node);
    history.note(entry, port);
    const isWatching = node.shape.fields.get("if")?.mode === "rechecked";
    const claimed = this.claim();
    entry.observed = isWatching ? readOperands("if", this.place(node, signal)) : claimed;
    if (port.name === "refused") {
      const activeNode = this.activeNodeOf(node);
      entry.note = (activeNode && node.type.status?.(activeNode.stateAt(activeNode.key))) ?? "";
    }
    const { shape, values } = signal;
    if (shape?.node === node.index)
      for (let i = 0; i < shape.names.length; i++)
        history.values.set(shape.names[i]!, brief(shape.names[i] === "who" ? signal.who : values[i]));
  }

  private causeOfSource(node: FlowNode): TraceEntry | null {
    const call = callHeardBy(node);
    if (!call) return this.event;
    return latestOf([this.shared.delivered(this.player!, call), this.history.played.get(call)]) ?? null;
  }

  private read(node: FlowNode, name: string, signal: Signal, value: unknown): void {
    const history = this.history.toWrite(node);
    const shown = brief(value);
    history.values.set(name, shown);
    const mode = node.shape.fields.get(name)?.mode;
    if (mode === "rechecked" || (mode === "key" && value === signal.who)) return void this.claim();
    if (this.unclaimed.length < MOST_SEEN) {
      const isFormula = node.type.role === "formula";
      if (typeof value === "boolean") this.unclaimed.push(...readOperands(name, this.place(node, signal)));
      else this.unclaimed.push([isFormula ? (sourceOf(node, name) ?? name) : name, shown]);
    }
    if (node.type.role === "formula") return;
    const { last } = this;
    if (last?.kind === "arrive" && last.node === node)
      last.observed = [...(last.observed ?? []), ...(this.claim() ?? [])];
    else if (name !== "if") this.claim();
    else if (value === false) this.stop(node, "filter", signal);
  }

  private hold(node: FlowNode, run: Run): void {
    const entered = this.enteredNow(node);
    if (!entered) return;
    this.holds.set(run, entered);
    if (entered.kind === "arrive") entered.note = "held";
    if (this.senders.at(-1) === entered) this.senders.pop();
  }

  private resume(node: FlowNode, name: string, signal: Signal, run: Run): void {
    const cause = this.holds.get(run) ?? this.writerFor(node) ?? this.shared.input;
    const entry = (this.history.toWrite(node).entered = this.add("resume", node, "", signal.who, cause));
    if (name.startsWith(WAIT_OVER)) this.waking = entry;
  }

  /** The write in this item that a watching node has noticed. */
  private writerFor(node: FlowNode): TraceEntry | undefined {
    const names = sourceOf(node, "if")?.split(/[^\p{ID_Continue}$]+/u) ?? [];
    return latestOf(names.map((name) => this.writers.get(name)));
  }

  private stop(node: FlowNode, reason: string, signal: Signal): void {
    const cause = reason === "removed" ? this.enteredNow(node) : this.event;
    const entry = this.add("stop", node, reason, signal.who, cause ?? null);
    entry.observed = this.claim();
    this.history.toWrite(node).note(entry);
  }
}
