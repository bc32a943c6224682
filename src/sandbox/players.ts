import type { ClientSnapshot } from "../runtime/client/client.ts";
import type { CuePlayer } from "../runtime/client/cue-player.ts";
import { Lockstep } from "../runtime/client/lockstep.ts";
import type { RuntimeOptions } from "../runtime/net/network-playback.ts";
import { RemoteClient } from "../runtime/net/remote-client.ts";
import type { Server } from "../runtime/net/server.ts";
import type { Entity } from "../runtime/values/entity.ts";
import { PLAYER } from "../runtime/world/body.ts";
import { onRosterChange } from "../runtime/world/changes.ts";
import { Network, type NetworkSnapshot } from "./network.ts";

export interface PlayersSnapshot {
  clients: ClientSnapshot[];
  network: NetworkSnapshot;
}

/** A client and a link for each entity that is tagged `player`, for as long as it is. */
export class Players {
  readonly clients = new Map<string, RemoteClient>();
  private readonly cuePlayers = new Map<string, CuePlayer>();
  readonly network: Network;
  readonly lockstep: Lockstep;
  private known: readonly Entity[];

  constructor(
    private readonly server: Server,
    snapshot?: PlayersSnapshot,
  ) {
    const { engine } = server;
    this.network = new Network(
      {
        seed: engine.seed,
        onTraffic: (engine.options as RuntimeOptions).onTraffic,
        micros: () => engine.scheduler.now,
        toClient: (id, bytes) => void this.clients.get(id)?.receive(bytes, engine.scheduler.now),
        toServer: (id, bytes) => void server.receive(id, bytes),
        wake: () => this.lockstep.wake(),
      },
      snapshot?.network,
    );
    this.lockstep = new Lockstep(engine, this.cuePlayers, this.network);
    this.known = snapshot ? engine.world.tagged(PLAYER) : [];
    for (const client of snapshot?.clients ?? []) this.join(client.id, client);
    if (snapshot) this.lockstep.resume();
    else this.followRoster();
    onRosterChange(engine, () => this.followRoster());
  }

  snapshot(): PlayersSnapshot {
    return {
      clients: Array.from(this.clients.values(), (client) => client.snapshot()),
      network: this.network.snapshot(),
    };
  }

  /** Runs as the entity is added, so that its client is there for what its arrival sets off. */
  private followRoster(): void {
    const players = this.server.engine.world.tagged(PLAYER);
    if (players === this.known) return;
    this.known = players;
    const ids = new Set(players.map(({ id }) => id));
    for (const id of this.clients.keys()) if (!ids.has(id)) this.leave(id);
    for (const id of ids) if (!this.clients.has(id)) this.join(id);
  }

  private join(id: string, snapshot?: ClientSnapshot): void {
    const { server } = this;
    const { engine } = server;
    const { queries, poll, onClientTrace }: RuntimeOptions = engine.options;
    const { toClient, toServer } = this.network.open(id);
    const client: RemoteClient = new RemoteClient(engine.whole, {
      id,
      seed: `${engine.seed}/${id}`,
      now: server.now,
      snapshot,
      queries,
      poll,
      standIns: true,
      transport: toServer,
      refresh: () => this.lockstep.copyPlaces(client.cuePlayer),
      onOutput: (output) => engine.output(output),
      onTrace: onClientTrace?.(id),
    });
    this.clients.set(id, client);
    this.cuePlayers.set(id, client.cuePlayer);
    server.connect(id, toClient, { resume: snapshot !== undefined });
  }

  private leave(id: string): void {
    this.server.disconnect(id);
    this.network.close(id);
    this.clients.delete(id);
    this.cuePlayers.delete(id);
  }
}
