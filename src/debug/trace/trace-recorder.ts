import { keyField } from "../../compiler/check/field-environment.ts";
import { type FlowNode, isWhole, type Port } from "../../compiler/check/flow.ts";
import { type ActiveNode, WAIT_OVER } from "../../runtime/engine/active-node.ts";
import type { Conditional } from "../../runtime/engine/conditional.ts";
import { CONDITIONALS } from "../../runtime/engine/conditionals.ts";
import type { Engine } from "../../runtime/engine/engine.ts";
import type { RaisedEvent } from "../../runtime/engine/events.ts";
import type { TraceKind } from "../../runtime/engine/options.ts";
import { ENTITY_ADDED, NONE } from "../../runtime/engine/program.ts";
import type { Run } from "../../runtime/engine/run.ts";
import type { Signal } from "../../runtime/engine/signal.ts";
import { copiesOn, lineageOf } from "../../runtime/game/behaviour.ts";
import { CopyHistories, type SavedCopyHistories } from "./copy-histories.ts";
import { expressionOf } from "./expression-text.ts";
import { History, type NodeHistory } from "./history.ts";
import type { NodeLinks } from "./node-links.ts";
import { brief, type ObservedValue, readOperands } from "./observed-values.ts";
import { firedText } from "./own-words.ts";
import type { ProbePlace } from "./probe.ts";
import { latestOf, TraceEntry, type TraceEntryKind, withCause } from "./trace-entry.ts";
import { isBoundary, type Wiring } from "./traced-program.ts";

/** What all the recorders of one game share. */
export interface SharedTrace {
  order: number;
  /** The `order` of the first entry of the latest item in any engine. */
  itemBegan: number;
  /** The input that is being applied. */
  input: TraceEntry | null;
  /** The id of an entity whose copies must be remembered. */
  readonly followed: string | undefined;
  readonly beginsMidGame: boolean;
  /** What made the last call of this name to reach a player. */
  delivered(player: string, name: string): TraceEntry | undefined;
}

export interface SavedTraceRecorder {
  readonly history: History;
  readonly copies: SavedCopyHistories;
  /** What began each pending wait, by its run's place. */
  readonly holds: ReadonlyMap<number, TraceEntry>;
}

/** The label under which an event's entry has its target. */
export const TARGET = "event's target";

/** Turns one engine's trace into entries, each linked to its cause. */
export class TraceRecorder {
  /** Of a node in a behaviour it has only the latest firings and fault, in whichever copy. */
  history: History;
  readonly copies: CopyHistories;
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
  /** The latest arrival, in this tick or input, at a node that can start a behaviour, a stand-in or a level. */
  private switcher: TraceEntry | undefined;
  /** This item's last write to each variable, and to each from each copy. */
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
    this.copies = new CopyHistories(engine, shared.followed, saved?.copies);
    this.activeNodes = new Map(engine.nodes.map((node) => [node.index, node]));
    this.conditionalRows = new Map(engine.tables.conditionals.map(({ node }, row) => [node, row]));
    this.waiters = engine.nodes.filter(({ type, index }) => type.kind === "waiting" || wiring.links[index]!.raises);
    for (const run of saved ? this.runs() : []) {
      const entry = saved!.holds.get(run.place);
      // After a hot reload, the game's run in this place may not be the one that was replayed.
      if (entry?.node?.index === run.slot.node.index) this.holds.set(run, entry);
    }
  }

  /** Nothing is known of what happened before its first moment. */
  get beginsMidGame(): boolean {
    return this.shared.beginsMidGame;
  }

  save(): SavedTraceRecorder {
    const { history } = this;
    this.history = new History(history);
    const holds = new Map<number, TraceEntry>();
    for (const run of this.runs()) if (this.holds.has(run)) holds.set(run.place, this.holds.get(run)!);
    return { history, copies: this.copies.save(), holds };
  }

  /** The history that a node is in. For one in a behaviour, this and all that follows go by the engine's present copy. */
  historyAround({ index }: FlowNode): History {
    const copy = this.engine.instanceOf(index);
    return copy === this.engine.root ? this.history : this.copies.of(copy);
  }

  /** With a player, it leaves out what happened for the others. */
  historyOf(node: FlowNode, player: string | null = null): NodeHistory | undefined {
    return this.historyAround(node).of(node, player);
  }

  runCountOf(node: FlowNode): number {
    const activeNode = this.activeNodeOf(node);
    if (!activeNode?.runCount) return 0;
    return activeNode.instance === this.engine.root ? activeNode.runCount : activeNode.allRuns().length;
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
    return { wiring: this.wiring, node, engine: this.engine, signal };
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
    const entry = this.add("fault", node, message, null, cause);
    this.toWrite(node).fault = this.history.toWrite(node).fault = entry;
    entry.player = cause?.player ?? null;
  }

  /** Call before each tick and each input, so that nothing is put down to an item that is over. */
  endItem(): void {
    if (this.last) this.beginItem();
    if (this.raisers.length > 0) this.raisers = [];
    this.switcher = undefined;
    this.copies.forgetPassing();
  }

  private *runs(): Iterable<Run> {
    for (const node of this.engine.nodes) yield* node.runsEverywhere();
  }

  private toWrite(node: FlowNode): NodeHistory {
    return this.historyAround(node).toWrite(node);
  }

  private entryAt(port: Port): TraceEntry | undefined {
    return this.historyAround(port.node).at(port);
  }

  private add(
    kind: TraceEntryKind,
    node: FlowNode | null,
    name: string,
    who: Signal["who"],
    cause: TraceEntry | null | undefined,
  ): TraceEntry {
    const { engine } = this;
    const entry = new TraceEntry(kind, node, name, who, engine.scheduler.now, ++this.shared.order, cause ?? null);
    if (node) entry.self = engine.instanceOf(node.index).self?.id ?? null;
    return (this.last = entry);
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
    return this.ifInThisItem(this.historyOf(node)?.entered);
  }

  private stateEnteredNow({ state }: FlowNode): TraceEntry | undefined {
    return state && this.ifInThisItem(this.entryAt(state.outputs.get("entered")!));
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
    if (this.engine.behaviours)
      entry.address = {
        targets: lineageOf(target).map(({ id }) => id),
        behavioursOfWho: copiesOn(who).map(({ template }) => template.row.first),
      };
    this.history.noteEvent(entry);
  }

  private arrive(port: Port, signal: Signal): void {
    const { node, before } = port;
    const cause = before.length === 1 ? this.entryAt(before[0]!) : this.senderTo(port);
    if (cause) cause.delivered++;
    const history = this.toWrite(node);
    const entry = (history.entered = this.add("arrive", node, port.name, signal.who, cause));
    history.note(entry, port);
    if (this.inactiveState(node)) entry.note = "inactive";
    if (node.document.muted) return;
    const { writes, raises, makesCall, calls, switches } = this.linksOf(node);
    if (writes) this.writers.set(writes, entry).set(`${writes} ${entry.self}`, entry);
    if (calls || switches) this.switcher = entry;
    if (raises) this.raisers.push(entry);
    if (makesCall) this.history.played.set(makesCall, entry);
  }

  /** Wires run in order and depth first, so it is the latest firing whose next wire leads here. */
  private senderTo(port: Port): TraceEntry | undefined {
    const due = port.before.map((output) => {
      const entry = this.entryAt(output);
      return entry && output.after[entry.delivered] === port ? entry : undefined;
    });
    return latestOf(due) ?? latestOf(port.before.map((output) => this.entryAt(output)));
  }

  private fire(port: Port, signal: Signal): void {
    const { node } = port;
    const { kind, explain } = node.type;
    if (isWhole(node)) return this.startOrStop(port, signal);
    const entered = isBoundary(node)
      ? latestOf(port.before.map((input) => this.entryAt(input)))
      : this.enteredNow(node);
    const cause =
      entered ??
      (kind === "source" ? (this.heardNow(node) ?? this.stateEnteredNow(node)) : this.last) ??
      this.shared.input;
    const entry = this.add("fire", node, port.name, signal.who, cause);
    const around = this.historyAround(node);
    const history = around.toWrite(node);
    history.note(entry, port);
    if (around !== this.history) this.history.toWrite(node).entries.set(port, entry);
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

  /** A copy, a stand-in or a level begins or ends. */
  private startOrStop(port: Port, signal: Signal): void {
    const { engine } = this;
    const copy = engine.instanceOf(port.node.index);
    if (copy !== engine.root && port.name === "entered") this.copies.begin(copy);
    const added = this.ifInThisItem(this.history.lastEvent(engine.tables.events[ENTITY_ADDED]!.name));
    const isNew = port.node.scope.graph.for !== undefined && added?.who === copy.self?.id;
    const cause = isNew ? added : (this.switcher ?? this.shared.input);
    this.toWrite(port.node).note(this.add("fire", port.node, port.name, signal.who, cause), port);
  }

  private noteConsumer(node: FlowNode): void {
    const { handling } = this.engine;
    const event = handling?.consumed && this.history.lastEvent(handling.type.signature.name);
    if (event) event.note ||= `${node.document.id} consumed it first`;
  }

  private read(node: FlowNode, name: string, signal: Signal, value: unknown): void {
    const shown = brief(value);
    this.toWrite(node).values.set(name, shown);
    const { last } = this;
    if (last?.node !== node) return;
    // A waiting node tests each event that it hears with `if`.
    if (last.kind === "resume" && name === "if" && value === false && this.linksOf(node).hears)
      return this.stop(node, "filter", signal);
    const { mode, label = name } = node.shape.fields.get(name) ?? {};
    if (last.kind !== "arrive" || mode === "rechecked" || (mode === "key" && value === signal.who)) return;
    const observed: ObservedValue[] =
      typeof value === "boolean" ? readOperands(name, this.place(node, signal)) : [[label, shown]];
    if (last.observed) last.observed.push(...observed);
    else last.observed = observed;
  }

  private hold(node: FlowNode, run: Run): void {
    const entered = this.enteredNow(node);
    if (!entered) return;
    if (entered.kind === "arrive") entered.note = "held";
    const { instance } = run.slot;
    const isRemembered = instance === this.engine.root || this.copies.remembers(instance);
    this.holds.set(run, isRemembered ? entered : withCause(entered, null));
    if (this.raisers.at(-1) === entered) this.raisers.pop();
  }

  private resume(node: FlowNode, step: string, signal: Signal, run: Run): void {
    // Making a pending call again is part of going back to a checkpoint, and not of the game.
    if (step === "callAgain") return;
    const cause = this.holds.get(run) ?? this.writerFor(node) ?? this.shared.input;
    const entry = (this.toWrite(node).entered = this.add("resume", node, "", signal.who, cause));
    if (step.startsWith(WAIT_OVER)) this.waking = entry;
  }

  /** The write in this item that a watching node has noticed. */
  private writerFor(node: FlowNode): TraceEntry | undefined {
    if (this.writers.size === 0) return undefined;
    const names = expressionOf(node, "if")?.split(/[^\p{ID_Continue}$]+/u) ?? [];
    const self = this.engine.instanceOf(node.index).self?.id;
    const own = self === undefined ? undefined : latestOf(names.map((name) => this.writers.get(`${name} ${self}`)));
    return own ?? latestOf(names.map((name) => this.writers.get(name)));
  }

  private stop(node: FlowNode, reason: string, signal: Signal, detail?: unknown): void {
    const cause = reason === "state" || reason === "filter" ? this.heardNow(node) : this.enteredNow(node);
    const entry = this.add("stop", node, reason, signal.who, cause);
    entry.player ??= cause?.player ?? null;
    if (reason === "moved" || reason === "left") entry.note = this.wiring.nodes[detail as number]?.document.id ?? "";
    if (reason === "filter") entry.observed = readOperands("if", this.place(node, signal));
    this.toWrite(node).note(entry);
  }
}
