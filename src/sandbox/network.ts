import type { InFlight } from "../runtime/client/lockstep.ts";
import { seedStream } from "../runtime/engine/random.ts";
import { packBytes, unpackBytes } from "../runtime/net/bytes.ts";
import type { Transport } from "../runtime/net/connection.ts";
import type { TrafficListener } from "../runtime/net/traffic.ts";
import { MICROS } from "../runtime/values/time.ts";
import { Channel, type ChannelState, type LinkSettings, newChannel } from "./channel.ts";

export interface NetworkHost {
  readonly seed: number | string;
  readonly onTraffic: TrafficListener | undefined;
  micros(): number;
  toClient(id: string, bytes: Uint8Array): void;
  toServer(id: string, bytes: Uint8Array): void;
  /** Something has been sent. */
  wake(): void;
}

interface Link<Way> {
  settings: LinkSettings;
  down: Way;
  up: Way;
}

export interface NetworkSnapshot {
  defaults: LinkSettings;
  links: [id: string, link: Link<ChannelState>][];
}

const PERFECT: LinkSettings = { latency: 0, jitter: 0, loss: 0 };
const MOST = { latency: 60, jitter: 60, loss: 1 };

/** A seeded link between the server and each player. What one link does never changes another's luck. */
export class Network implements InFlight {
  nextDue = Infinity;
  private defaults: LinkSettings;
  private readonly links = new Map<string, Link<Channel>>();

  constructor(
    private readonly host: NetworkHost,
    snapshot?: NetworkSnapshot,
  ) {
    this.defaults = snapshot?.defaults ?? PERFECT;
    for (const [id, link] of snapshot?.links ?? []) this.addLink(id, link);
    this.findNextDue();
  }

  /** The two ends of a player's link, which is made if there is none. */
  open(id: string): { toClient: Transport; toServer: Transport } {
    const { host } = this;
    const fresh = (way: string): ChannelState => newChannel(seedStream(host.seed, `${id}/${way}/${host.micros()}`));
    const link =
      this.links.get(id) ?? this.addLink(id, { settings: this.defaults, down: fresh("down"), up: fresh("up") });
    const transport = (channel: Channel): Transport => ({
      send: (bytes, reliable, calls = []) => {
        channel.send(host.micros(), packBytes(bytes), reliable, calls);
        this.nextDue = Math.min(this.nextDue, channel.nextDue);
        host.wake();
      },
    });
    return { toClient: transport(link.down), toServer: transport(link.up) };
  }

  close(id: string): void {
    this.links.get(id)?.down.close();
    this.links.delete(id);
    this.findNextDue();
  }

  /** A player's settings, or with no id, those that the next player will have. */
  settingsOf(id?: string): LinkSettings {
    return (id === undefined ? undefined : this.links.get(id)?.settings) ?? this.defaults;
  }

  /** With no id it changes every link, later ones too. What is in flight keeps its time. */
  configure(given: Partial<LinkSettings>, id?: string): void {
    const changes = Object.fromEntries(
      Object.entries<number | undefined>(given).filter(([, value]) => value !== undefined),
    );
    for (const [name, value] of Object.entries(changes)) {
      const most = Object.hasOwn(MOST, name) ? MOST[name as keyof LinkSettings] : undefined;
      if (most === undefined) throw new Error(`A network has latency, jitter and loss, but no "${name}".`);
      if (!(value! >= 0 && value! <= most))
        throw new RangeError(`The ${name} must be from 0 to ${most}, not ${value}.`);
    }
    if (id === undefined) this.defaults = { ...this.defaults, ...changes };
    for (const [each, link] of this.links) if ((id ?? each) === each) link.settings = { ...link.settings, ...changes };
  }

  deliver(now: number): void {
    if (this.nextDue > now) return;
    for (const { down, up } of this.links.values()) {
      down.run(now);
      up.run(now);
    }
    this.findNextDue();
  }

  snapshot(): NetworkSnapshot {
    const links = Array.from(this.links, ([id, { settings, down, up }]): NetworkSnapshot["links"][number] => [
      id,
      { settings, down: down.save(), up: up.save() },
    ]);
    return { defaults: this.defaults, links };
  }

  private addLink(client: string, { settings, down, up }: Link<ChannelState>): Link<Channel> {
    const { host } = this;
    const channel = (state: ChannelState, to: "toClient" | "toServer"): Channel =>
      new Channel(
        {
          settings: () => link.settings,
          deliver: (bytes) => host[to](client, unpackBytes(bytes)),
          report(calls, fate) {
            for (const id of calls) host.onTraffic?.({ kind: "fate", id, at: host.micros() / MICROS, client, fate });
          },
        },
        state,
      );
    const link: Link<Channel> = { settings, down: channel(down, "toClient"), up: channel(up, "toServer") };
    this.links.set(client, link);
    return link;
  }

  private findNextDue(): void {
    this.nextDue = Infinity;
    for (const { down, up } of this.links.values()) this.nextDue = Math.min(this.nextDue, down.nextDue, up.nextDue);
  }
}
