import type { Entity } from "../values/entity.ts";
import type { Value } from "../values/types.ts";
import type { Engine } from "./engine.ts";
import type { Service, ServiceType } from "./options.ts";
import { type LayerShape, nodeUid, sharedList } from "./program.ts";
import { hashOf } from "./random.ts";
import { layerUid, type Restorer } from "./restore.ts";
import type { Run } from "./run.ts";
import { Signal } from "./signal.ts";

/** A value that is read from a signal, the layers that can give it, and the values that a collapse has made it a copy of. */
export type NeededValue = [name: string, layerShapes: number[], ...copyOf: NeededValue[]];

/** An active node, and what is read from a signal after it has waited there. */
export type NeedsRow = [position: number, ...NeededValue[]];

/** After an edit, gives each waiting signal the values that will now be read from it, or drops it if it has not got them. */
class WaitingValues implements Service {
  private readonly rows: readonly NeedsRow[];
  private hash: number | undefined;

  constructor(private readonly engine: Engine) {
    this.rows = sharedList(engine.tables, "needs");
  }

  save(): number {
    const { tables } = this.engine;
    const identities = [
      tables.activeNodes.map(({ node }) => nodeUid(tables, node)),
      tables.layerShapes.map((shape) => layerUid(tables, shape)),
    ];
    return (this.hash ??= hashOf(JSON.stringify([this.rows, identities])));
  }

  afterRestore(restorer: Restorer, saved: unknown): void {
    const { nodes, tables } = this.engine;
    if (saved === this.save()) return;
    for (const [position, ...needs] of this.rows) {
      for (const run of nodes[position]!.runsEverywhere()) {
        const lacking = this.supply(run, needs, restorer);
        if (lacking === undefined) continue;
        run.end();
        restorer.drop("a wait of", nodeUid(tables, nodes[position]!.index), `its signal lacks the value "${lacking}"`);
      }
    }
  }

  /** Returns the name of a value that cannot be had. New layers go under the others, so that they hide none. */
  private supply(run: Run, needs: readonly NeededValue[], restorer: Restorer): string | undefined {
    const layers: Signal[] = [];
    for (let layer: Signal | null = run.signal; layer; layer = layer.before) layers.push(layer);
    const added = new Map<LayerShape, { who: Value; values: Value[] }>();
    for (const need of needs) {
      const [name, [first]] = need;
      if (this.held(layers, need) !== undefined) continue;
      const value = this.find(layers, need, restorer);
      if (value === undefined) return name;
      const shape = this.engine.layerShapes[first!]!;
      const layer =
        added.get(shape) ??
        added.set(shape, { who: null, values: shape.types.map((type) => this.engine.zeroOf(type)) }).get(shape)!;
      if (name === "who") layer.who = value;
      else layer.values[shape.names.indexOf(name)] = value;
    }
    if (added.size === 0) return undefined;
    let signal: Signal | null = null;
    for (const [shape, { who, values }] of added) signal = new Signal(who as Entity | null, shape, values, signal);
    for (const { who, shape, values } of layers.reverse()) signal = new Signal(who, shape, values, signal);
    run.signal = signal!;
    return undefined;
  }

  private held(layers: readonly Signal[], [name, shapes]: NeededValue): Value | undefined {
    const layer = layers.find(({ shape }) => shapes.some((index) => this.engine.layerShapes[index] === shape));
    return name === "who" ? layer?.who : layer?.values[layer.shape!.names.indexOf(name)];
  }

  /** The value that it is a copy of, or else one of the same name and type that came from a node which is gone. */
  private find(layers: readonly Signal[], need: NeededValue, restorer: Restorer): Value | undefined {
    const [name, [first], ...copyOf] = need;
    const { names, uids = names, types } = this.engine.layerShapes[first!]!;
    const at = names.indexOf(name);
    return [
      this.held(layers, need),
      ...copyOf.map((original) => this.find(layers, original, restorer)),
      ...layers.map((layer) => restorer.strayValue(layer, uids[at] ?? name, types[at] ?? "entity")),
    ].find((value) => value !== undefined);
  }
}

export const WAITING_VALUES: ServiceType = { name: "waitingValues", create: (engine) => new WaitingValues(engine) };
