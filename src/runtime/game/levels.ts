import type { ActiveNode } from "../engine/active-node.ts";
import { CONDITIONALS } from "../engine/conditionals.ts";
import type { Engine } from "../engine/engine.ts";
import { HANDLE, type RaisedEvent } from "../engine/events.ts";
import { unknownName } from "../engine/host-input.ts";
import type { Instance } from "../engine/instance.ts";
import { offerOpening } from "../engine/opening.ts";
import { dropNotice, type LevelHooks, type ServiceType } from "../engine/options.ts";
import { ENTITY_ADDED, NONE, POSITION, rosterChannel, sharedList } from "../engine/program.ts";
import type { Restorer } from "../engine/restore.ts";
import { EMPTY_SIGNAL } from "../engine/signal.ts";
import { PLAINLY } from "../engine/states.ts";
import type { Entity } from "../values/entity.ts";
import { fromHost } from "../values/host.ts";
import { MICROS } from "../values/time.ts";
import { PLAYER } from "../world/body.ts";
import type { Scene } from "../world/scene.ts";
import { copiesOn } from "./behaviour.ts";
import type { Behaviours } from "./behaviours.ts";
import { Level, type LevelRow } from "./level.ts";
import { pauseConditional, pauseRun, resumeConditional, resumeRun } from "./pausing.ts";

type Saved = {
  loaded: string | null;
  levels: [uid: string, name: string, leftAt: number, entities: Set<Entity>, kept: Level["kept"]][];
};

/** A level's own spawn points. The game's do not count. */
function spawnsOf({ whole }: Engine, level: string | null): NonNullable<Scene["spawns"]> {
  const scenes = sharedList<[string, Scene]>(whole.client.tables, "levelScenes");
  return scenes.find(([name]) => name === level)?.[1].spawns ?? [];
}

/** Loads one level at a time. Each part of a change runs its chains to their end before the next part begins. */
export class Levels implements LevelHooks {
  private readonly all: readonly Level[];
  private readonly byNode: (Level | undefined)[];
  private readonly away = new Set<Entity>();
  /** The entities of any level, even once removed: one can still spawn as it hears of that. */
  private readonly everOwned = new WeakSet<Entity>();
  private loaded: Level | null = null;
  /** Undefined if no change has been asked for. */
  private wanted: Level | null | undefined;
  /** The id of the prop at which players are to arrive there, if any. */
  private arrival = "";

  constructor(private readonly engine: Engine) {
    const { tables, world, root } = engine;
    engine.levels = this;
    this.all = sharedList<LevelRow>(tables, "levels").map((row) => new Level(engine, row));
    const byNode = (this.byNode = tables.nodeIds.map((): Level | undefined => undefined));
    for (const level of this.all) byNode.fill(level, level.row.first, level.row.end);
    const byName = new Map(this.all.map((level) => [level.row.name, level]));
    for (const [row, { level }] of tables.props.entries()) byName.get(level!)?.propRows.push(row);
    for (const node of root.template.nodes) byNode[node.index]?.nodes.push(node);
    for (const row of engine.service(CONDITIONALS).rowsIn(root))
      byNode[tables.conditionals[row]!.node]?.conditionalRows.push(row);
    for (const type of engine.events) {
      for (const handler of type.handlers) {
        const handlers = byNode[handler.node]?.handlers;
        if (!handlers?.get(type)?.push(handler)) handlers?.set(type, [handler]);
      }
      type.handlers = type.handlers.filter(({ node }) => !byNode[node]);
      type.waiters = type.waiters.filter((node) => !byNode[node.index]?.waiters.push(node));
    }
    world.followingNodes = world.followingNodes.filter((node) => !byNode[node.index]?.followingNodes.push(node));
    const forget = (entity: Entity | null): void => {
      if (!entity!.exists && !this.away.has(entity!)) this.loaded?.entities.delete(entity!);
    };
    engine.listen(rosterChannel(tables.variables), { notify: forget }, true);
  }

  get name(): string | null {
    return this.loaded?.row.name ?? null;
  }

  request(name: string | null, arrival = ""): void {
    const level = name === null ? null : this.all.find(({ row }) => row.name === name);
    if (level === undefined)
      throw unknownName(
        "level",
        name,
        this.all.map(({ row }) => row.name),
      );
    if (this.wanted === undefined) this.engine.afterChain.unshift(() => this.change());
    this.wanted = level;
    this.arrival = arrival;
  }

  isAway({ index }: ActiveNode, { self }: Instance): boolean {
    return (self !== null && this.away.has(self)) || (this.byNode[index]?.leftAt ?? NONE) !== NONE;
  }

  adopt(entity: Entity, { index, self }: ActiveNode): void {
    const { loaded } = this;
    if (!loaded || !(loaded.holds(index) || (self && this.everOwned.has(self)))) return;
    loaded.entities.add(entity);
    this.everOwned.add(entity);
  }

  holds(): string[] {
    return this.held().map(({ row }) => `the level "${row.name}"`);
  }

  save(): Saved {
    const levels = this.held().map(({ row, leftAt, entities, kept }): Saved["levels"][number] => [
      row.uid,
      row.name,
      leftAt,
      entities,
      kept,
    ]);
    return { loaded: this.loaded?.row.uid ?? null, levels };
  }

  load(saved: unknown, dropped: Set<string>): void {
    const { world } = this.engine;
    const { loaded, levels } = saved as Saved;
    for (const [uid, name, leftAt, entities, kept] of levels) {
      const level = this.all.find(({ row }) => row.uid === uid);
      if (!level) {
        dropped.add(dropNotice(`the level "${name}"`, "the file no longer has it"));
        for (const entity of entities) this.discard(entity);
        continue;
      }
      Object.assign(level, { leftAt, entities, kept });
      if (uid === loaded) (this.loaded = level).attach();
      const created = world.createProps(level.propRows);
      for (const entity of created) entities.add(entity);
      for (const entity of entities) this.everOwned.add(entity);
      if (uid === loaded) this.insertAll(level, created);
      for (const entity of uid === loaded ? [] : entities) {
        entity.exists = false;
        this.away.add(entity);
      }
    }
  }

  afterRestore(restorer: Restorer): void {
    const { engine } = this;
    for (const level of this.held()) {
      if (level === this.loaded) continue;
      for (const conditional of level.conditionals()) pauseConditional(engine, conditional);
      for (const { watcher } of level.runs()) watcher?.group.remove(watcher);
    }
    // What is new in a level that has never been entered, or that was left, starts when the level does.
    for (const level of this.all)
      for (const node of level === this.loaded || level.leftAt !== NONE ? [] : level.nodes)
        engine.root.unopened?.delete(node);
    if ([...(this.loaded?.entities ?? [])].some(({ announced }) => !announced)) restorer.unopened.add(engine.root);
  }

  private held(): Level[] {
    return this.all.filter((level) => level === this.loaded || level.leftAt !== NONE);
  }

  private get behaviours(): Behaviours | undefined {
    return this.engine.behaviours as Behaviours | undefined;
  }

  /** Runs `work` now, and `next` once all that it pushes has run. */
  private before(next: () => void, work: () => void): void {
    this.engine.afterChain.push(next);
    work();
    this.engine.reverseFrom(0);
  }

  private change(): void {
    const { engine, loaded } = this;
    const enter = (): void => {
      const level = this.wanted!;
      this.wanted = undefined;
      this.enter(level);
    };
    if (engine.dropped) this.wanted = undefined;
    else if (!loaded) enter();
    else if (loaded.row.remember) this.putLevelAway(loaded, enter);
    else {
      const removeAll = (): void => this.removeEntities(loaded, () => this.before(enter, () => this.wipe(loaded)));
      this.before(removeAll, () => loaded.nodes[0]!.offer("stop"));
    }
  }

  private removeEntities(level: Level, next: () => void): void {
    const { engine } = this;
    const entities = level.entities.values();
    const removeOne = (): void => {
      const { value: entity, done } = entities.next();
      if (done) return next();
      level.entities.delete(entity);
      this.before(removeOne, () => this.handle(engine.world.remove(entity)));
    };
    removeOne();
  }

  private handle(event: RaisedEvent): void {
    if (!this.engine.dropped) this.engine.push(HANDLE, EMPTY_SIGNAL, event);
  }

  private discard(entity: Entity): void {
    this.engine.world.remove(entity);
    for (const copy of copiesOn(entity)) this.behaviours!.stop(copy);
  }

  /** Makes it as it was before it was ever entered, but for its dice. */
  private wipe(level: Level): void {
    const { engine } = this;
    const { root, world, tables } = engine;
    for (const node of level.nodes) {
      for (const slot of [...node.slotsIn(root).values()]) slot.forget();
      if (node.stateIndex !== NONE) root.states[node.stateIndex] = 0;
    }
    for (const row of level.conditionalRows) engine.service(CONDITIONALS).drop(row, root);
    for (const variable of level.row.variables) {
      const { type, value } = tables.variables[variable]!;
      engine.write(variable, fromHost(type, value, world.find)!);
      engine.written[variable] = 0;
    }
    for (const row of level.propRows) {
      Object.assign(world.props.get(row)!, { prop: NONE, half: null });
      world.props.delete(row);
    }
    this.loaded = null;
    level.detach();
  }

  private putLevelAway(level: Level, next: () => void): void {
    const { engine } = this;
    const { world } = engine;
    const stopTime = (): void => {
      const entities = [...level.entities].filter(({ exists }) => exists);
      level.entities = new Set(entities);
      level.leftAt = engine.scheduler.now;
      for (const entity of entities) this.away.add(entity);
      for (const run of level.runs()) pauseRun(run);
      for (const conditional of level.conditionals()) pauseConditional(engine, conditional);
      this.loaded = null;
      level.detach();
      for (const entity of entities) world.takeOut(entity);
      for (const entity of entities) for (const follower of world.followers) follower.entityChanged(entity);
    };
    const stays = (entity: Entity): boolean => !level.entities.has(entity);
    this.before(
      () => this.before(next, stopTime),
      () => level.eachNode((node, instance) => node.offer("putAway", stays, instance)),
    );
  }

  private enter(level: Level | null): void {
    const { engine } = this;
    const { world, scheduler, root } = engine;
    const leftAt = level?.leftAt ?? NONE;
    if (level) {
      (this.loaded = level).attach();
      level.leftAt = NONE;
      if (leftAt === NONE) level.entities = new Set(world.createProps(level.propRows));
      this.insertAll(level, [...level.entities]);
    }
    for (const service of engine.services.values()) service.levelEntered?.();
    engine.output({ at: scheduler.now / MICROS, kind: "level", name: this.name });
    if (level) this.placePlayers();
    const entities = [...(level?.entities ?? [])];
    let announced = 0;
    const announceOne = (): void => {
      while (entities[announced]?.announced || entities[announced]?.exists === false) announced++;
      const entity = entities[announced++];
      if (entity) this.before(announceOne, () => this.handle(world.eventFor(ENTITY_ADDED, entity)));
    };
    this.before(announceOne, () => {
      if (leftAt !== NONE) this.bringLevelBack(level!, scheduler.now - leftAt);
      else level?.nodes[0]!.pushStep("enter", EMPTY_SIGNAL, null, null, PLAINLY, root);
      if (this.behaviours?.all.some(({ row }) => row.level !== undefined) || leftAt !== NONE)
        this.behaviours?.followTags();
    });
  }

  /** Before anything of the level has run, so that no zone finds them where they stood in the last one. */
  private placePlayers(): void {
    const { engine, arrival } = this;
    const { world } = engine;
    const prop = arrival ? world.entities.get(arrival) : undefined;
    if (arrival && !prop)
      engine.fault(NONE, `The level "${this.name}" has no "${arrival}" for the players to arrive at.`);
    const places = prop ? [{ position: world.positionOf(prop) }] : spawnsOf(engine, this.name);
    const players =
      places.length > 0 ? world.tagged(PLAYER).filter((player) => !this.loaded!.entities.has(player)) : [];
    for (const [i, player] of players.entries()) world.write(player, POSITION, places[i % places.length]!.position);
  }

  private bringLevelBack(level: Level, micros: number): void {
    const { engine } = this;
    for (const run of level.runs()) resumeRun(run);
    for (const conditional of level.conditionals()) resumeConditional(engine, conditional);
    level.eachNode((node, instance) => node.offer("bringBack", micros, instance));
    for (const step of ["stop", "setup", "start"])
      level.eachNode((node, instance) => instance.unopened?.has(node) && offerOpening(node, instance, step));
    // Each may have missed what came and went.
    for (const entity of new Set([...engine.world.entities.values(), ...level.entities])) engine.world.announce(entity);
    for (const [{ name }, service] of engine.services)
      if (level.kept.has(name)) service.bringBack!(level.kept.get(name));
    level.kept.clear();
  }

  private insertAll(level: Level, entities: readonly Entity[]): void {
    const { engine } = this;
    for (const entity of entities) {
      this.away.delete(entity);
      this.everOwned.add(entity);
      if (engine.world.entities.has(entity.id)) {
        this.discard(entity);
        engine.fault(
          NONE,
          `The level "${level.row.name}" is without its "${entity.id}", because another entity has that id.`,
        );
        continue;
      }
      entity.exists = true;
      try {
        engine.world.insert(entity);
      } catch (thrown) {
        this.discard(entity);
        engine.report(thrown, NONE);
      }
    }
  }
}

export const LEVELS: ServiceType<Levels> = { name: "levels", create: (engine) => new Levels(engine) };
