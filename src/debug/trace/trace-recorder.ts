import { keyField } from "../../compiler/check/field-environment.ts";
import type { FlowNode, Port } from "../../compiler/check/flow.ts";
import { type ActiveNode, WAIT_OVER } from "../../runtime/engine/active-node.ts";
import type { Conditional } from "../../runtime/engine/conditional.ts";
import { CONDITIONALS } from "../../runtime/engine/conditionals.ts";
import type { Engine } from "../../runtime/engine/engine.ts";
import type { RaisedEvent } from "../../runtime/engine/events.ts";
import type { TraceKind } from "../../runtime/engine/options.ts";
import { NONE } from "../../runtime/engine/program.ts";
import type { Run } from "../../runtime/engine/run.ts";
import type { Signal } from "../../runtime/engine/signal.ts";
import { expressionOf } from "./expression-text.ts";
import { History } from "./history.ts";
import type { NodeLinks } from "./node-links.ts";
import { brief, type ObservedValue, readOperands } from "./observed-values.ts";
import { firedText } from "./own-words.ts";
import type { ProbePlace } from "./probe.ts";
import { latestOf, TraceEntry, type TraceEntryKind } from "./trace-entry.ts";
import { isBoundary, type Wiring } from "./traced-program.ts";

/** What all the recorders of one game share. */
export interface SharedTrace {
  order: number;
  /** The `order` of the first entry of the latest item in any engine. */
  itemBegan: number;
  /** The input that is being applied. */
  input: TraceEntry | null;
  /** What made the last call of this name to reach a player. */
  delivered(player: string, name: string): TraceEntry | undefined;
}

export interface SavedTraceRecorder {
  readonly history: History;
  /** What began each pending wait, by its run's place. */
  readonly holds: ReadonlyMap<number, TraceEntry>;
}

/** The label under which an event's entry has its target. */
export const TARGET = "event's target";

/** Turns one engine's trace into entries, each linked to its cause. */
export class TraceRecorder {
  history: History;
  /** The latest entry of the item that is running. */
  last: TraceEntry | null = null;
  /** The nodes that wait by design, as opposed to those that watch or count. */
  readonly waiters: readonly ActiveNode[];
  /** What began each pending wait. */
  readonly holds = new WeakMap<Run, TraceEntry>();
  /** The `order` of this item's first entry. */
  private itemBegan = 0;
  /** The engine resumes a `wait` just before it announces the item that follows from it. */
  private waking: TraceEntry | null = null;
  /** The arrivals at nodes whose events are in the queue. */
  private raisers: TraceEntry[] = [];
  /** This item's last write to each variable. */
  private readonly writers = new Map<string, TraceEntry>();
  private readonly activeNodes: ReadonlyMap<number, ActiveNode>;
  private readonly conditionalRows: ReadonlyMap<number, number>;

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
    this.conditionalRows = new Map(engine.tables.conditionals.map(({ node }, row) => [node, row]));
    this.waiters = engine.nodes.filter(({ type, index }) => type.kind === "waiting" || wiring.links[index]!.raises);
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

  activeNodeOf(node: FlowNode): ActiveNode | undefined {
    return this.activeNodes.get(node.index);
  }

  /** For a source that runs by the clock: when it is next checked, which is NONE if it is not armed. */
  conditionalOf(node: FlowNode): Pick<Conditional, "nextCheck" | "periodMicros" | "place"> | undefined {
    const { engine } = this;
    const row = this.conditionalRows.get(node.index);
    if (row === undefined) return undefined;
    const armed = engine.service(CONDITIONALS).at(row, engine.instanceOf(node.index));
    return armed && !armed.pause
      ? armed
      : { nextCheck: NONE, periodMicros: engine.tables.conditionals[row]!.periodMicros, place: 0 };
  }

  linksOf(node: FlowNode): NodeLinks {
    return this.wiring.links[node.index]!;
  }

  /** The state around a node, if that state is not active. */
  inactiveState({ state }: FlowNode): FlowNode | undefined {
    return state && !this.activeNodeOf(state)?.open ? state : undefined;
  }

  /** Whether the event that this arrival raised is still in the queue. */
  isQueued(arrival: TraceEntry): boolean {
    return this.raisers.includes(arrival);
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
    else this.stop(node, name, signal, detail);
  }

  fault(node: FlowNode, message: string): void {
    const cause = this.enteredNow(node) ?? this.heardNow(node);
    const entry = (this.history.toWrite(node).fault = this.add("fault", node, message, null, cause));
    entry.player = cause?.player ?? null;
  }

  /** Call before each tick and each input, so that nothing is put down to an item that is over. */
  endItem(): void {
    if (this.last) this.beginItem();
    if (this.raisers.length > 0) this.raisers = [];
  }

  private *runs(): Iterable<Run> {
    for (const node of this.engine.nodes) if (node.runCount > 0) yield* node.allRuns();
  }

  private add(
    kind: TraceEntryKind,
    node: FlowNode | null,
    name: string,
    who: Signal["who"],
    cause: TraceEntry | null | undefined,
  ): TraceEntry {
    const micros = this.engine.scheduler.now;
    return (this.last = new TraceEntry(kind, node, name, who, micros, ++this.shared.order, cause ?? null));
  }

  private beginItem(): void {
    this.last = this.waking;
    this.shared.itemBegan = this.itemBegan = this.waking?.order ?? this.shared.order + 1;
    this.waking = null;
    if (this.writers.size > 0) this.writers.clear();
  }

  private ifInThisItem(entry: TraceEntry | undefined): TraceEntry | undefined {
    return entry && entry.order >= this.itemBegan ? entry : undefined;
  }

  private enteredNow(node: FlowNode): TraceEntry | undefined {
    return this.ifInThisItem(this.history.nodes.get(node)?.entered);
  }

  private stateEnteredNow({ state }: FlowNode): TraceEntry | undefined {
    return state && this.ifInThisItem(this.history.at(state.outputs.get("entered")!));
  }

  /** The event or the call that a listening node is hearing. */
  private heardNow(node: FlowNode): TraceEntry | undefined {
    const { hears, hearsCall } = this.linksOf(node);
    if (hears) return this.ifInThisItem(this.history.lastEvent(hears));
    if (!hearsCall) return undefined;
    const played = this.history.played.get(hearsCall);
    if (this.player === null) return this.ifInThisItem(played);
    return latestOf([this.shared.delivered(this.player, hearsCall), played]);
  }

  private raise(name: string, { who, args, type, target }: RaisedEvent): void {
    const raises = ({ node }: TraceEntry): boolean => node !== null && this.linksOf(node).raises === name;
    const { last, raisers } = this;
    const raiser = last && last.kind !== "fire" && raises(last) ? last : raisers.find(raises);
    if (raiser && raisers.includes(raiser)) raisers.splice(raisers.indexOf(raiser), 1);
    const entry = this.add("event", null, name, who, raiser ?? last ?? this.shared.input);
    entry.observed = type.signature.names.map((label, i) => [label, brief(args[i])]);
    if (target) entry.observed.push([TARGET, target.id]);
    if (target?.exists === false) entry.note = `its target ${target.id} had been removed`;
    this.history.noteEvent(entry);
  }

  private arrive(port: Port, signal: Signal): void {
    const { node, before } = port;
    const cause = before.length === 1 ? this.history.at(before[0]!) : this.senderTo(port);
    if (cause) cause.delivered++;
    const history = this.history.toWrite(node);
    const entry = (history.entered = this.add("arrive", node, port.name, signal.who, cause));
    history.note(entry, port);
    if (this.inactiveState(node)) entry.note = "inactive";
    if (node.document.muted) return;
    const { writes, raises, makesCall } = this.linksOf(node);
    if (writes) this.writers.set(writes, entry);
    if (raises) this.raisers.push(entry);
    if (makesCall) this.history.played.set(makesCall, entry);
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
    const { kind, explain } = node.type;
    const entered = isBoundary(node)
      ? latestOf(port.before.map((input) => this.history.at(input)))
      : this.enteredNow(node);
    const cause =
      entered ??
      (kind === "source" ? (this.heardNow(node) ?? this.stateEnteredNow(node)) : this.last) ??
      this.shared.input;
    const entry = this.add("fire", node, port.name, signal.who, cause);
    const history = this.history.toWrite(node);
    history.note(entry, port);
    const condition = node.shape.fields.get("if");
    // A condition that is read on arrival is noted there.
    if (condition?.mode && !condition.derived && (condition.sees ?? port.name) === port.name)
      entry.observed = readOperands("if", this.place(node, signal));
    // Memory changes, so words that may depend on it cannot be left until they are asked for.
    const activeNode = node.type.memory && explain?.fired && this.activeNodeOf(node);
    if (activeNode)
      entry.note = firedText(entry, activeNode.stateAt(keyField(node) ? activeNode.key : null).memory) ?? "";
    if (explain?.consumes) this.noteConsumer(node);
    const { shape, values } = signal;
    if (shape?.node === node.index)
      for (let i = 0; i < shape.names.length; i++)
        history.values.set(shape.names[i]!, brief(shape.names[i] === "who" ? signal.who : values[i]));
  }

  private noteConsumer(node: FlowNode): void {
    const { handling } = this.engine;
    const event = handling?.consumed && this.history.lastEvent(handling.type.signature.name);
    if (event) event.note ||= `${node.document.id} consumed it first`;
  }

  private read(node: FlowNode, name: string, signal: Signal, value: unknown): void {
    const shown = brief(value);
    this.history.toWrite(node).values.set(name, shown);
    const { last } = this;
    if (last?.node !== node) return;
    // A waiting node tests each event that it hears with `if`.
    if (last.kind === "resume" && name === "if" && value === false && this.linksOf(node).hears)
      return this.stop(node, "filter", signal);
    const mode = node.shape.fields.get(name)?.mode;
    if (last.kind !== "arrive" || mode === "rechecked" || (mode === "key" && value === signal.who)) return;
    const observed: ObservedValue[] =
      typeof value === "boolean" ? readOperands(name, this.place(node, signal)) : [[name, shown]];
    if (last.observed) last.observed.push(...observed);
    else last.observed = observed;
  }

  private hold(node: FlowNode, run: Run): void {
    const entered = this.enteredNow(node);
    if (!entered) return;
    this.holds.set(run, entered);
    if (entered.kind === "arrive") entered.note = "held";
    if (this.raisers.at(-1) === entered) this.raisers.pop();
  }

  private resume(node: FlowNode, step: string, signal: Signal, run: Run): void {
    const cause = this.holds.get(run) ?? this.writerFor(node) ?? this.shared.input;
    const entry = (this.history.toWrite(node).entered = this.add("resume", node, "", signal.who, cause));
    if (step.startsWith(WAIT_OVER)) this.waking = entry;
  }

  /** The write in this item that a watching node has noticed. */
  private writerFor(node: FlowNode): TraceEntry | undefined {
    if (this.writers.size === 0) return undefined;
    const names = expressionOf(node, "if")?.split(/[^\p{ID_Continue}$]+/u) ?? [];
    return latestOf(names.map((name) => this.writers.get(name)));
  }

  private stop(node: FlowNode, reason: string, signal: Signal, detail?: unknown): void {
    const cause = reason === "state" || reason === "filter" ? this.heardNow(node) : this.enteredNow(node);
    const entry = this.add("stop", node, reason, signal.who, cause);
    entry.player ??= cause?.player ?? null;
    if (reason === "moved" || reason === "left") entry.note = this.wiring.nodes[detail as number]?.document.id ?? "";
    if (reason === "filter") entry.observed = readOperands("if", this.place(node, signal));
    this.history.toWrite(node).note(entry);
  }
}
