import type { FlowNode } from "../../compiler/check/flow.ts";
import type { Engine } from "../../runtime/engine/engine.ts";
import type { Output } from "../../runtime/engine/options.ts";
import type { TrafficCall, TrafficFate } from "../../runtime/net/traffic.ts";
import { PLAYER } from "../../runtime/world/body.ts";
import { type Call, withFate } from "./calls.ts";
import { Tail } from "./tail.ts";
import { TraceEntry } from "./trace-entry.ts";
import { type SavedTraceRecorder, type SharedTrace, TraceRecorder } from "./trace-recorder.ts";
import type { TracedProgram } from "./traced-program.ts";

export const MOST_LOGGED = 500;
export const MOST_CALLS = 200;
const MOST_SHOWN = 400;
const LONGEST_LINE = 2000;

/** What a journal cannot see. */
export interface Coverage {
  /** The game had been running before the journal's first moment. */
  readonly beginsMidGame: boolean;
  /** Its clients are elsewhere, so what becomes of a call is not known. */
  readonly hasRemoteClients: boolean;
}

export interface SavedJournal {
  readonly order: number;
  readonly log: Tail<Output>;
  readonly shown: Tail<Output>;
  readonly calls: Tail<Call>;
  readonly deliveries: ReadonlyMap<string, TraceEntry>;
  readonly recorders: ReadonlyMap<string | null, SavedTraceRecorder>;
}

/** What players see and hear, as opposed to what is written in the log. */
export function isShown({ kind }: Output): boolean {
  return kind === "effect" || kind === "message";
}

/** What the debugger remembers of a game up to one moment. It is saved with each checkpoint, so it rewinds with the game. */
export class Journal implements SharedTrace {
  order: number;
  itemBegan = 0;
  input: TraceEntry | null = null;
  /** A tick or an input has begun and not ended, as at a breakpoint. */
  isMidway = false;
  /** The latest log lines, faults and actions; effects and messages; and playback calls. */
  readonly log: Tail<Output>;
  readonly shown: Tail<Output>;
  readonly calls: Tail<Call>;
  /** By player. The server's is under null. */
  readonly recorders = new Map<string | null, TraceRecorder>();
  private readonly deliveries: Map<string, TraceEntry>;

  constructor(
    readonly traced: TracedProgram,
    readonly coverage: Coverage,
    readonly followed: string | undefined,
    saved?: SavedJournal,
  ) {
    this.order = saved?.order ?? 0;
    this.log = saved?.log.copy() ?? new Tail(MOST_LOGGED);
    this.shown = saved?.shown.copy() ?? new Tail(MOST_SHOWN);
    this.calls = saved?.calls.copy() ?? new Tail(MOST_CALLS);
    this.deliveries = new Map(saved?.deliveries);
  }

  get server(): TraceRecorder {
    return this.recorders.get(null)!;
  }

  get beginsMidGame(): boolean {
    return this.coverage.beginsMidGame;
  }

  /** About how many objects a save of it and its engines holds. */
  get size(): number {
    let size = (this.log.size + this.shown.size) / 8 + this.calls.size / 2;
    for (const { engine, history, copies } of this.recorders.values())
      size +=
        engine.nodes.length +
        engine.tables.conditionals.length +
        engine.runCount +
        engine.world.entities.size +
        history.nodes.size +
        copies.size;
    return size;
  }

  /** The server's recorder, and that of this player's client or else of the first. */
  sides(player: string | null): TraceRecorder[] {
    const client = (player !== null && this.recorders.get(player)) || [...this.recorders.values()][1];
    return client ? [this.server, client] : [this.server];
  }

  watch(player: string | null, engine: Engine, saved?: SavedTraceRecorder): TraceRecorder {
    const recorder = new TraceRecorder(this.traced[player === null ? "server" : "client"], engine, player, this, saved);
    this.recorders.set(player, recorder);
    return recorder;
  }

  save(): SavedJournal {
    return {
      order: this.order,
      log: this.log.copy(),
      shown: this.shown.copy(),
      calls: this.calls.copy(),
      deliveries: new Map(this.deliveries),
      recorders: new Map(Array.from(this.recorders, ([player, recorder]) => [player, recorder.save()])),
    };
  }

  /** Call before each tick, and before each input with its words. */
  begin(micros: number, input: string | undefined): void {
    for (const recorder of this.recorders.values()) recorder.endItem();
    this.isMidway = true;
    this.input = input === undefined ? null : new TraceEntry("input", null, input, null, micros, ++this.order, null);
  }

  end(): void {
    this.isMidway = false;
  }

  output(output: Output): void {
    if (isShown(output)) return this.shown.add(output);
    const { text, kind, client, path, graph, node, message } = output;
    const isLong = typeof text === "string" && text.length > LONGEST_LINE;
    this.log.add(isLong ? { ...output, text: `${text.slice(0, LONGEST_LINE)}…` } : output);
    if (kind !== "fault") return;
    const recorder = this.recorders.get((client as string | undefined) ?? null);
    const faulty = recorder?.wiring.at((path as string | undefined) ?? `${String(graph)}/${String(node)}`);
    if (faulty) recorder!.fault(faulty, String(message));
  }

  traffic(report: TrafficCall | TrafficFate): void {
    if (report.kind === "call") this.noteCall(report);
    else this.noteFate(report);
  }

  delivered(player: string, name: string): TraceEntry | undefined {
    return this.deliveries.get(`${name} ${player}`);
  }

  private senderOf({ path = "" }: TrafficCall): FlowNode | undefined {
    return this.server.wiring.at(path);
  }

  private noteCall(sent: TrafficCall): void {
    const { server } = this;
    const sender = this.senderOf(sent);
    const copy = sender && server.engine.instanceOf(sender.index);
    // One that is sent late is not from the copy that is running.
    const isKnown = sender && (!sent.late || copy === server.engine.root);
    const call = {
      sent,
      entry: (isKnown && server.historyOf(sender)?.entered) || null,
      copy: copy?.serial ?? 0,
      fates: this.coverage.hasRemoteClients ? null : [],
    };
    this.calls.add(call);
    if (sender && !sent.late) server.historyAround(sender).toWrite(sender).call = call;
  }

  private noteFate(fate: TrafficFate): void {
    const { history, copies, engine } = this.server;
    const hasLeft = !engine.world.entities.get(fate.client)?.tags.includes(PLAYER);
    const call = this.calls.update(
      ({ sent }) => sent.id === fate.id,
      (known) => withFate(known, fate, hasLeft),
    );
    if (!call) return;
    if (fate.fate === "delivered" && call.entry && call.sent.type !== "effect")
      this.deliveries.set(`${call.sent.name.toLowerCase()} ${fate.client}`, call.entry);
    const sender = this.senderOf(call.sent);
    if (!sender || call.sent.late) return;
    const own = (call.copy === 0 ? history : copies.find(engine.templateOf(sender.index), call.copy))?.toWrite(sender);
    if (!own) return;
    if (own.call?.sent === call.sent) own.call = call;
    if (fate.fate === "lost" && !hasLeft) own.lost = call;
  }
}
