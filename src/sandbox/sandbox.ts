import type { ScenarioInput } from "../document/schema.ts";
import type { Client } from "../runtime/client/client.ts";
import { localClient } from "../runtime/client/local-client.ts";
import { LOCAL, type LocalPlayback } from "../runtime/client/local-playback.ts";
import { type Lockstep, quietUntil } from "../runtime/client/lockstep.ts";
import { PLAYBACK, withServices } from "../runtime/client/service.ts";
import { hostZero } from "../runtime/engine/data.ts";
import type { Engine } from "../runtime/engine/engine.ts";
import type { HostArgs, Output } from "../runtime/engine/options.ts";
import type { Program, Signature } from "../runtime/engine/program.ts";
import { Runtime } from "../runtime/engine/runtime.ts";
import type { Snapshot } from "../runtime/engine/snapshot-format.ts";
import { ActionCalls, actionOf, type ActionRun } from "../runtime/game/action-calls.ts";
import { answerByStandIn } from "../runtime/game/stand-ins.ts";
import { refuse } from "../runtime/net/bytes.ts";
import { encode, type RuntimeOptions } from "../runtime/net/network-playback.ts";
import { Server } from "../runtime/net/server.ts";
import { trafficObserver } from "../runtime/net/traffic.ts";
import { MICROS } from "../runtime/values/time.ts";
import { type HostValue, own, type Vec3 } from "../runtime/values/types.ts";
import { PLAYER } from "../runtime/world/body.ts";
import { type SceneWorld, sceneWorld } from "../runtime/world/scene.ts";
import type { LinkSettings } from "./channel.ts";
import { Players, type PlayersSnapshot } from "./players.ts";
import { aimOf } from "./reach.ts";
import { nextSpawn } from "./spawns.ts";

export interface SandboxOptions extends Pick<
  RuntimeOptions,
  "seed" | "onTrace" | "onClientTrace" | "onTraffic" | "poll"
> {
  onOutput(output: Output): void;
  snapshot?: SandboxSnapshot;
  /** A single-player game: one client, called "local", and no network. A snapshot brings its own setting. */
  local?: boolean;
}

/** Plain JSON, which shares nothing that changes with the sandbox. */
export interface SandboxSnapshot {
  server: Snapshot;
  answers: HostArgs;
  /** Null in a single-player game, whose client is in the server's snapshot. */
  players: PlayersSnapshot | null;
}

/** Nothing travels in a single-player game, but a designer still wants to see what each call would cost. */
export function observeLocalTraffic(engine: Engine, onTraffic: RuntimeOptions["onTraffic"]): void {
  const playback = engine.service(PLAYBACK) as LocalPlayback;
  if (onTraffic)
    playback.observer = trafficObserver(engine, onTraffic, (call) => encode(engine, playback.table, call).item);
}

/** The headless host. What it does follows from the program, the seed, and the inputs and ticks that it is given. */
export class Sandbox {
  readonly server: Runtime;
  readonly clients: ReadonlyMap<string, Client>;
  /** What the game's queries answer. One that is not here answers the zero of its type. */
  answers: Readonly<HostArgs>;
  private readonly players: Players | null;
  private readonly lockstep: Lockstep;
  private readonly queries: readonly Signature[];

  constructor(
    private readonly program: Program,
    { snapshot, local = false, ...options }: SandboxOptions,
  ) {
    const dedicated = snapshot ? snapshot.players !== null : !local;
    this.answers = snapshot?.answers ?? {};
    this.queries = [...program.client.tables.queries, ...program.server.tables.queries];
    const queries = Object.fromEntries(
      this.queries.map((query) => [query.name, (args: HostArgs) => this.answerTo(query, args)]),
    );
    const settings = { ...options, queries, standIns: true, snapshot: snapshot?.server };
    if (dedicated) {
      const server = (this.server = new Server(program, { ...settings, simulated: true }));
      this.players = new Players(server, snapshot?.players ?? undefined);
      ({ clients: this.clients, lockstep: this.lockstep } = this.players);
    } else {
      const { engine } = (this.server = new Runtime(program, withServices(program.server, PLAYBACK), settings));
      observeLocalTraffic(engine, options.onTraffic);
      this.players = null;
      this.clients = new Map([[LOCAL, localClient(this.server)!]]);
      this.lockstep = (engine.service(PLAYBACK) as LocalPlayback).lockstep;
    }
  }

  get world(): SceneWorld {
    return sceneWorld(this.server.engine);
  }

  get micros(): number {
    return this.server.engine.scheduler.now;
  }

  /** Until this time, one long tick gives exactly what many short ones would. */
  get quietUntil(): number {
    return quietUntil(this.lockstep);
  }

  /** One tick, which ends at this time. */
  tickTo(micros: number): void {
    this.server.tick((micros - this.micros) / MICROS);
    this.players?.lockstep.settle();
  }

  /** Applies an input now, whatever its `at`. Throws, having changed nothing, if the program cannot take it. */
  apply(input: ScenarioInput): void {
    const { server } = this;
    const of = (): string => input.of ?? refuse('It needs "of", to say which entity.');
    if (input.emit !== undefined) server.emit(input.emit, input.args, { who: input.who, target: input.target });
    else if (input.set !== undefined) server.set(input.set, input.of);
    else if (input.move !== undefined) server.move(of(), input.move);
    else if (input.level !== undefined) server.enterLevel(input.level);
    else if ((input.finish ?? input.fail) !== undefined) this.endAction(input);
    else if (input.add !== undefined) this.add(input.add, input);
    else if (input.remove !== undefined) server.remove(input.remove);
    else if (input.tag !== undefined) server.tag(of(), input.tag);
    else if (input.untag !== undefined) server.tag(of(), input.untag, false);
    else if (input.press !== undefined) this.press(input.press, of(), input.args);
    else if (input.raise !== undefined) this.client(of()).raise(input.raise, input.args);
    else if (input.network !== undefined) this.configure(input.network, input.of);
    else if (input.answer !== undefined) this.answer(input.answer);
    else
      refuse(
        "It must have one of emit, set, move, add, remove, tag, untag, press, raise, network, answer, finish, fail and level.",
      );
    this.players?.lockstep.settle();
  }

  answerTo({ name, returns }: Pick<Signature, "name" | "returns">, args: HostArgs = {}): HostValue {
    return own(this.answers, name) ?? this.askStandIn(name, args) ?? hostZero(this.program.server.tables, returns!);
  }

  /** The calls that the game has yet to end: the server's and then each client's, oldest first. */
  pendingCalls(): ActionRun[] {
    return this.runtimes.flatMap(({ engine }) => (engine.actionCalls as ActionCalls | undefined)?.pending() ?? []);
  }

  /** What a `finish` or a `fail` must say to mean this pending call. */
  addressOf(run: ActionRun): Pick<ScenarioInput, "of" | "index"> {
    const of = (run.slot.instance.self ?? run.signal.who)?.id;
    const index = this.callsNamed(actionOf(run.slot.node).name, of).indexOf(run);
    return { ...(of !== undefined && { of }), ...(index > 0 && { index }) };
  }

  playerPositions(): Vec3[] {
    const { world } = this.server.engine;
    return world.tagged(PLAYER).map((player) => world.positionOf(player));
  }

  /** A player's link, or with no id, the one that the next player will have. */
  networkOf(id?: string): LinkSettings {
    return this.players?.network.settingsOf(id) ?? { latency: 0, jitter: 0, loss: 0 };
  }

  snapshot(): SandboxSnapshot {
    return { server: this.server.snapshot(), answers: this.answers, players: this.players?.snapshot() ?? null };
  }

  private get runtimes(): Runtime[] {
    return [this.server, ...Array.from(this.clients.values(), (client) => client.runtime)];
  }

  /** Undefined if the query has no stand-in. */
  private askStandIn(name: string, args: HostArgs): HostValue | undefined {
    const runtime = this.runtimes.find(({ engine }) => engine.isAsking);
    return runtime && answerByStandIn(runtime, name, args);
  }

  private callsNamed(name: string, of: string | undefined): ActionRun[] {
    return this.pendingCalls().filter(
      ({ slot, signal }) =>
        actionOf(slot.node).name === name &&
        (of === undefined || slot.instance.self?.id === of || signal.who?.id === of),
    );
  }

  private endAction({ finish, fail, of, index = 0, exit, values, reason }: ScenarioInput): void {
    const name = (finish ?? fail)!;
    const run = this.callsNamed(name, of)[index];
    const calls = run?.slot.node.engine.actionCalls as ActionCalls;
    if (run) return finish === undefined ? calls.fail(run, reason) : calls.finish(run, exit, values);
    // As in a game, an ending that comes late is ignored.
    if (
      !this.runtimes.some(({ engine }) => engine.tables.actions.some((action) => action.name === name && action.waits))
    )
      refuse(`There is no action "${name}" that waits.`);
  }

  private client(id: string): Client {
    return this.clients.get(id) ?? refuse(`There is no player "${id}".`);
  }

  private add(id: string, { tags, values, size }: ScenarioInput): void {
    const isUnplaced = tags?.includes(PLAYER) && values?.position === undefined;
    const spawn = isUnplaced ? nextSpawn(this.world.scene, this.world.space, this.playerPositions()) : undefined;
    const place = spawn && { position: spawn.position, angles: spawn.angles ?? [0, 0, 0] };
    this.server.add(id, { tags, values: { ...place, ...values }, size });
  }

  /** The client hears first, and so predicts. The button reaches the server at once, as the player's movement does. */
  private press(button: string, id: string, args: HostArgs | undefined): void {
    const { server } = this;
    const client = this.client(id);
    const takes = ({ engine, input }: Runtime): boolean => {
      const signature = engine.tables.events.find(({ name }) => name === button);
      if (signature) input.args(signature, args);
      return signature !== undefined;
    };
    const [onClient, onServer] = [takes(client.runtime), takes(server)];
    if (onClient) client.emit(button, args);
    this.players?.lockstep.settle();
    if (onServer && this.clients.has(id)) server.emit(button, args, { who: id, target: aimOf(server, button, id) });
  }

  private configure(settings: Partial<LinkSettings>, id: string | undefined): void {
    if (id !== undefined) this.client(id);
    (this.players ?? refuse("A game with no players has no network.")).network.configure(settings, id);
  }

  private answer(answers: HostArgs): void {
    for (const name of Object.keys(answers))
      if (!this.queries.some((query) => query.name === name)) refuse(`There is no query "${name}".`);
    this.answers = { ...this.answers, ...answers };
    for (const runtime of this.runtimes) runtime.batch(() => runtime.engine.watchers?.markTimed());
  }
}
