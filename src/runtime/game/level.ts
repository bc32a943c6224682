import type { ActiveNode } from "../engine/active-node.ts";
import type { Conditional } from "../engine/conditional.ts";
import { CONDITIONALS } from "../engine/conditionals.ts";
import type { Engine } from "../engine/engine.ts";
import type { EventType, Handler } from "../engine/events.ts";
import type { Instance } from "../engine/instance.ts";
import { NONE } from "../engine/program.ts";
import type { Run, Slot } from "../engine/run.ts";
import type { Entity } from "../values/entity.ts";
import { copiesOn } from "./behaviour.ts";

export type LevelRow = {
  name: string;
  uid: string;
  remember: boolean;
  /** The indices of its nodes. The first is a state that stands for the whole of it, and holds the others. */
  first: number;
  end: number;
  variables: number[];
};

/** A level's part of the program, and what it holds. Its nodes run in the game's own instance. */
export class Level {
  readonly nodes: ActiveNode[] = [];
  readonly conditionalRows: number[] = [];
  readonly propRows: number[] = [];
  /** What the engine has only while the level is loaded, so that it costs nothing at other times. */
  readonly handlers = new Map<EventType, Handler[]>();
  readonly waiters: ActiveNode[] = [];
  readonly followingNodes: ActiveNode[] = [];
  /** Its props and what it or they have spawned. While it is put away, these do not exist. */
  entities = new Set<Entity>();
  /** What each service has put away for it. */
  kept = new Map<string, unknown>();
  /** When it was put away, or NONE. */
  leftAt = NONE;

  constructor(
    private readonly engine: Engine,
    readonly row: LevelRow,
  ) {}

  readonly holds = (node: number): boolean => node >= this.row.first && node < this.row.end;

  attach(): void {
    const { events, world } = this.engine;
    for (const [type, handlers] of this.handlers) type.addHandlers(handlers);
    for (const node of this.waiters) events[node.linked as number]!.waiters.push(node);
    world.followingNodes = [...world.followingNodes, ...this.followingNodes];
  }

  detach(): void {
    const { events, world, services } = this.engine;
    const isOutside = ({ index }: ActiveNode): boolean => !this.holds(index);
    for (const type of this.handlers.keys()) type.handlers = type.handlers.filter(({ node }) => !this.holds(node));
    for (const type of events) type.waiters = type.waiters.filter(isOutside);
    world.followingNodes = world.followingNodes.filter(isOutside);
    const belongs = (node: number, entity: Entity | undefined): boolean =>
      this.holds(node) || this.entities.has(entity!);
    for (const [{ name }, service] of services) if (service.putAway) this.kept.set(name, service.putAway(belongs));
  }

  /** Its own nodes, and those of each copy on its entities. */
  eachNode(visit: (node: ActiveNode, instance: Instance) => unknown): void {
    for (const node of this.nodes) visit(node, this.engine.root);
    for (const entity of this.entities)
      for (const copy of copiesOn(entity)) for (const node of copy.template.nodes) visit(node, copy);
  }

  /** The runs of those nodes, and of any other node under the key of one of its entities. */
  runs(): Set<Run> {
    const runs = new Set<Run>();
    this.eachNode((node, instance) => node.allRuns(instance).forEach((run) => runs.add(run)));
    for (const { keyed } of this.entities)
      for (let slot = keyed as Slot | null; slot; slot = slot.nextOfKey) for (const run of slot.runs()) runs.add(run);
    return runs;
  }

  conditionals(): Conditional[] {
    const { engine, conditionalRows, entities } = this;
    const own = conditionalRows.map((row) => engine.service(CONDITIONALS).at(row, engine.root));
    const copied = [...entities].flatMap(copiesOn).flatMap(({ conditionals }) => conditionals);
    return [...own, ...copied].filter((conditional) => conditional !== undefined);
  }
}
