/** Subgraphs and expressions that play the game's part in the preview and in scenarios. No built game has them. */
import type { ActiveNode } from "../engine/active-node.ts";
import type { Engine } from "../engine/engine.ts";
import type { Instance } from "../engine/instance.ts";
import type { HostArgs, ServiceType } from "../engine/options.ts";
import { createEntry, sharedList } from "../engine/program.ts";
import type { Run } from "../engine/run.ts";
import { Runtime } from "../engine/runtime.ts";
import { EMPTY_SIGNAL, extend, signalFor } from "../engine/signal.ts";
import { asWritten } from "../values/data.ts";
import type { Entity } from "../values/entity.ts";
import { toHost } from "../values/host.ts";
import { type HostValue, own, type Value } from "../values/types.ts";
import { ACTION_CALLS, actionOf, type ActionRun, argumentsOf } from "./action-calls.ts";
import type { Copy } from "./behaviour.ts";
import { BEHAVIOURS } from "./behaviours.ts";

/** An action, the behaviour that stands in for it, and the way into that. */
export type StandInRow = [action: number, behaviour: number, entry: number, layerShape: number];

/** An action's stand-in runs as a behaviour does, with a copy for each call. */
export class StandIns {
  private readonly rows: ReadonlyMap<number, StandInRow>;
  private readonly runs = new Map<Instance, ActionRun>();
  private readonly copies = new Map<Run, Copy>();

  constructor(private readonly engine: Engine) {
    this.rows = new Map(sharedList<StandInRow>(engine.tables, "standIns").map((row) => [row[0], row]));
    engine.service(ACTION_CALLS).standIns = this;
  }

  playFor(run: ActionRun): void {
    const copy = this.play(run.slot.node, argumentsOf(run), run.signal.who);
    if (!copy) return;
    run.data.standIn = copy.serial;
    this.pair(run, copy);
  }

  /** From a step of a Do Action node. In the copy, `self` is that of the call, or else its `who`. */
  play(node: ActiveNode, args: readonly Value[], who: Entity | null): Copy | undefined {
    const { engine } = this;
    const row = this.rows.get(node.linked as number);
    if (!row || !engine.options.standIns) return undefined;
    const behaviours = engine.service(BEHAVIOURS);
    const copy = behaviours.startCopy(behaviours.all[row[1]]!, node.self ?? who);
    const { names } = actionOf(node);
    const entry = engine.entries[row[2]];
    const shape = engine.layerShapes[row[3]]!;
    const values = shape.names.map((name, i) => args[names.indexOf(name)] ?? engine.zeroOf(shape.types[i]!));
    const begin = createEntry(() => {
      engine.switchTo(copy!);
      engine.push(entry!, extend(signalFor(who), shape, values, who), undefined);
    });
    if (copy && entry) engine.push(begin, EMPTY_SIGNAL, null);
    return copy;
  }

  /** A signal has reached an Output of the copy that is running. */
  finish(exit: string, values: Record<string, Value>): void {
    const { engine } = this;
    const copy = engine.copy as Copy;
    const run = this.runs.get(copy);
    engine.service(BEHAVIOURS).stop(copy);
    if (!run) return;
    const calls = engine.service(ACTION_CALLS);
    const { exits, names } = actionOf(run.slot.node).waits!;
    const given: HostArgs = Object.fromEntries(
      names.flatMap((name) => (name in values ? [[name, toHost(values[name]!)]] : [])),
    );
    if (exit === "failed") calls.fail(run, own(values, "reason"));
    else calls.finish(run, exits.includes(exit) ? exit : undefined, given);
  }

  runEnded(run: Run): void {
    const copy = this.copies.get(run);
    if (!copy) return;
    this.copies.delete(run);
    this.runs.delete(copy);
    this.engine.service(BEHAVIOURS).stop(copy);
  }

  afterRestore(): void {
    const { engine } = this;
    for (const [action, behaviour] of this.rows.values()) {
      const copies = new Map(
        engine
          .service(BEHAVIOURS)
          .all[behaviour]!.instances()
          .map((copy) => [copy.serial, copy]),
      );
      for (const node of engine.nodes.filter(({ type, linked }) => type.steps?.callAgain && linked === action)) {
        for (const run of node.runsEverywhere() as ActionRun[]) {
          const copy = copies.get(run.data.standIn!);
          if (copy) this.pair(run, copy);
        }
      }
    }
  }

  private pair(run: ActionRun, copy: Copy): void {
    this.runs.set(copy, run);
    this.copies.set(run, copy);
  }
}

/** Undefined if the query has no stand-in. */
export function answerByStandIn({ engine, input }: Runtime, name: string, args: HostArgs): HostValue | undefined {
  const query = engine.tables.queries.find((each) => each.name === name);
  if (!query?.standIn) return undefined;
  const reader = engine.program.readers[query.standIn[0]]!;
  const signal = extend(EMPTY_SIGNAL, engine.layerShapes[query.standIn[1]]!, input.args(query, asWritten(args)), null);
  return toHost(reader.code(engine, reader, signal));
}

export const STAND_INS: ServiceType<StandIns> = { name: "standIns", create: (engine) => new StandIns(engine) };
