import type { Engine } from "../engine/engine.ts";
import { ANGLES, POSITION } from "../engine/program.ts";
import type { Entity } from "../values/entity.ts";
import { onChange, onRosterChange } from "../world/changes.ts";
import type { CuePlayer } from "./cue-player.ts";
import { entityStates } from "./entity-view.ts";

const PLACES = [POSITION, ANGLES];

/** Shows the server's entities to the clients in its process, at a cost in proportion to those that change. */
export class SharedView {
  /** A client condition or Zone reads where entities are, so every move must be shown. Otherwise they are copied on need. */
  private readonly showsMoves: boolean;
  private readonly changed = new Set<Entity>();
  /** Even an empty world must be shown once, for a client to know that it has a view. */
  private isNew = true;
  /** Those on a timed move, whose places are right for one instant only. */
  private readonly moving = new Set<Entity>();
  private shownAt = -1;
  /** The latest moves, and how far through them each client has been brought. */
  private moves: Entity[] = [];
  private copied = new WeakMap<CuePlayer, number>();

  constructor(
    private readonly engine: Engine,
    wake: () => void,
  ) {
    const { activeNodes, readers } = engine.whole.client.tables;
    this.showsMoves =
      activeNodes.some(({ type }) => type === "zone") ||
      readers.some((reader) =>
        PLACES.some((place) => reader.channels.includes(place) || reader.channelsOfWho.includes(place)),
      );
    const note = (entity: Entity | null): void => {
      this.changed.add(entity!);
      wake();
    };
    onRosterChange(engine, note);
    onChange(engine, PLACES, (entity) => {
      // The last move of a removed entity is seen late, when another may have its id.
      if (!entity!.exists) return;
      if (entity!.motion) this.moving.add(entity!);
      if (this.showsMoves) note(entity);
      else this.logMove(entity!);
    });
  }

  get isOld(): boolean {
    return this.isNew || this.changed.size > 0;
  }

  /** Whether clients must be shown something at every tick. */
  get worksEveryTick(): boolean {
    return this.showsMoves && this.moving.size > 0;
  }

  /** Call after restoring the clients. One that has a view knows of every entity. */
  resume(clients: Iterable<CuePlayer>): void {
    this.isNew = [...clients].some(({ hasView }) => !hasView);
    this.changed.clear();
    this.shownAt = this.engine.scheduler.now;
    for (const entity of this.engine.world.entities.values()) if (entity.motion) this.moving.add(entity);
  }

  show(clients: Iterable<CuePlayer>): void {
    const { engine, changed } = this;
    const { now } = engine.scheduler;
    for (const entity of this.moving) {
      if (this.showsMoves && (now > this.shownAt || !entity.motion)) changed.add(entity);
      if (!entity.motion && this.moving.delete(entity) && !this.showsMoves) this.logMove(entity);
    }
    this.shownAt = now;
    if (!this.isOld) return;
    this.isNew = false;
    const inOrder = [...changed].sort((a, b) => a.serial - b.serial);
    const states = entityStates(
      engine,
      inOrder.filter(({ exists }) => exists),
    );
    const removed = inOrder.filter(({ exists }) => !exists).map(({ id }) => id);
    changed.clear();
    for (const client of clients) {
      const seen = client.hasView ? { entities: states, removed } : { entities: entityStates(engine) };
      client.receive({ cue: { type: "entities", ...seen }, seconds: 0 }, now);
    }
  }

  /** Call before a client's graphs run, or its entities are read. */
  copyPlaces(client: CuePlayer): void {
    if (this.showsMoves) return;
    const { world } = this.engine;
    const from = this.copied.get(client);
    this.copied.set(client, this.moves.length);
    const moved = from === undefined ? undefined : [...this.moves.slice(from), ...this.moving, ...world.unseenEntities];
    for (const actual of moved ?? world.entities.values()) {
      const seen = actual.exists && client.engine.world.entities.get(actual.id);
      if (!seen) continue;
      for (const slot of PLACES) client.engine.world.store(seen, slot, world.read(actual, slot));
      client.engine.world.version++;
    }
  }

  /** Once the log is longer than the world is large, copying everything is cheaper. */
  private logMove(entity: Entity): void {
    if (this.moves.push(entity) <= this.engine.world.entities.size + 64) return;
    this.moves = [];
    this.copied = new WeakMap();
  }
}
