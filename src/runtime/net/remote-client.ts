import { Client, type ClientSnapshot, type Received } from "../client/client.ts";
import { type ClientHost, CuePlayer, type GraphOptions } from "../client/cue-player.ts";
import { Interrupt } from "../engine/fault.ts";
import type { Program } from "../engine/program.ts";
import { retire } from "../engine/retire.ts";
import { programCatalog } from "../messages/catalog.ts";
import { sideWithCodecs, unseal } from "../messages/envelope.ts";
import { toMicros } from "../values/time.ts";
import { asBytes } from "./bytes.ts";
import type { Transport } from "./connection.ts";
import { Downlink, type DownlinkState, rejection } from "./downlink.ts";
import { encodeRequest, MORE_FOLLOWS, NETWORK_LIMITS, type Request } from "./packet.ts";

export interface ClientOptions extends GraphOptions {
  /** Its name until the server tells it the id of its player. */
  id?: string;
  /** Leads to the server. Without one, the client cannot raise events or fetch scripts. */
  transport?: Transport;
  /** Checks and compiles client graphs that are fetched from the server. Pass `compile` from "cuewire". */
  compile?: (document: object) => Pick<Program, "client">;
  /** The game time at which it starts, in seconds. */
  now?: number;
  snapshot?: ClientSnapshot;
  /** @internal */
  refresh?: ClientHost["refresh"];
}

function send({ transport }: ClientOptions, request: Request): void {
  if (!transport) throw new Error("This client has no transport to the server.");
  const { bytesInPart } = NETWORK_LIMITS;
  let bytes = encodeRequest(request);
  for (; bytes.length > bytesInPart; bytes = bytes.slice(bytesInPart))
    transport.send(Uint8Array.of(MORE_FOLLOWS, ...bytes.subarray(0, bytesInPart)), true);
  transport.send(bytes, true);
}

/** A client that takes the server's bytes. */
export class RemoteClient extends Client {
  private readonly downlink: Downlink;
  /** The graphs that it fetched. */
  private graphs: object | null;

  constructor(program: Pick<Program, "client">, options: ClientOptions = {}) {
    super();
    if (!program?.client?.tables)
      throw new TypeError("This is not a program. Pass what compile() returns, or a built module's default export.");
    const { id = "local", now = 0, snapshot, compile, transport, refresh } = options;
    const graphOptions: GraphOptions = { ...options, serverLevel: () => this.downlink.level };
    const cuePlayer = new CuePlayer(id, toMicros(now), graphOptions, {
      raise: (event, args) => send(options, ["raise", event, args]),
      refresh,
    });
    this.attach(cuePlayer);
    this.graphs = snapshot?.graphs ?? null;
    this.downlink = new Downlink(
      {
        program,
        canFetch: { scripts: transport !== undefined, graphs: compile !== undefined },
        greeted: (given) => (cuePlayer.id = given),
        request: (request) => send(options, request),
        install: (graphs) => {
          const { engine } = cuePlayer;
          cuePlayer.start(sideWithCodecs(compile!(graphs).client), cuePlayer.save());
          this.graphs = graphs;
          retire(engine);
        },
        decodeMessage: (bytes) => unseal(programCatalog(this.engine.tables), bytes),
        warn: (message) => cuePlayer.warn(message),
      },
      snapshot?.downlink as DownlinkState | undefined,
    );
    cuePlayer.start(sideWithCodecs((this.graphs && compile ? compile(this.graphs) : program).client), snapshot);
  }

  /** `arrivalMicros` is for a simulated network, whose clients may be behind the game's clock. */
  override receive(bytes: Received, arrivalMicros = this.cuePlayer.micros): string | undefined {
    const { cuePlayer } = this;
    try {
      for (const delayed of this.downlink.read(asBytes(bytes))) {
        if (delayed.cue.type === "reset") this.dropDelayedLasting(arrivalMicros);
        cuePlayer.receive(delayed, arrivalMicros);
      }
      return undefined;
    } catch (thrown) {
      if (thrown instanceof Interrupt) throw thrown;
      cuePlayer.warn(rejection(thrown));
      return rejection(thrown);
    }
  }

  override snapshot(): ClientSnapshot {
    return { ...super.snapshot(), downlink: this.downlink.save(), graphs: this.graphs };
  }

  /** The server is about to send again whatever is still on. */
  private dropDelayedLasting(arrivalMicros: number): void {
    const { cues, epoch } = this.cuePlayer;
    for (const task of cues.waiting) {
      const { cue, due } = task;
      if (cue.type === "effect" && cue.key !== null && !cue.isOwn && epoch + due > arrivalMicros) cues.cancel(task);
    }
  }
}
