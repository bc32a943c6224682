/** The game's end of the live link. Its timers decide only when bytes go, and change no run. */
// oxlint-disable no-restricted-globals
import { messageOf } from "../../runtime/engine/fault.ts";
import { checkKeys } from "../../runtime/engine/host-input.ts";
import type { Program } from "../../runtime/engine/program.ts";
import type { Runtime } from "../../runtime/engine/runtime.ts";
import type { ReloadingProgram } from "../../runtime/start.ts";
import { makeCall } from "../recording/make-call.ts";
import { isMethod } from "../recording/methods.ts";
import { record, type Recorder } from "../recording/recorder.ts";
import { SOCKETS, type ToEditor, type ToGame } from "./messages.ts";

export interface LinkOptions {
  /** What the editor lists it as. By default, the page's title. */
  name?: string;
}

const RETRY_MS = 2000;
/** How often an editor that is up to date is sent what is new. */
const SEND_EVERY_MS = 12;
const MOST_BYTES_AT_ONCE = 2 ** 20;
const PAGE = crypto.getRandomValues(new Uint32Array(1))[0]!.toString(36);

/** A link holds its runtime weakly, so that one which the game has let go of leaves the editor's list. */
const recorders = new WeakMap<Runtime, Recorder>();
const whenCollected = new FinalizationRegistry((link: Link) => link.close());

/** A hot reload gives the same program again. */
const linking = new WeakSet<Program>();

async function openSocket(url: URL): Promise<WebSocket> {
  // Node 20 has no WebSocket of its own.
  const owner = "WebSocket" in globalThis ? globalThis : ((await import("ws")) as unknown as typeof globalThis);
  const socket = new owner.WebSocket(url);
  // It closes next, which is all that matters here.
  socket.addEventListener("error", () => {});
  return socket;
}

/** One editor that is following the game. */
interface Follower {
  readonly socket: WebSocket;
  cursor: number;
  wantsMore: boolean;
  isPausing: boolean;
  selected: string | null;
}

/** Keeps a runtime in the list of an editor, whenever one is running. */
export class Link {
  private readonly runtime: WeakRef<Runtime>;
  private readonly followers = new Set<Follower>();
  private listing: WebSocket | undefined;
  private retry: ReturnType<typeof setTimeout> | undefined;
  private sender: ReturnType<typeof setInterval> | undefined;
  private isClosed = false;

  /** @internal */
  constructor(
    runtime: Runtime,
    private readonly address: URL,
    private readonly name: string,
  ) {
    if (recorders.has(runtime)) throw new Error("This runtime is linked already.");
    recorders.set(runtime, record(runtime));
    this.runtime = new WeakRef(runtime);
    whenCollected.register(runtime, this);
    void this.list();
  }

  /** Leaves the editor, and stops recording. A Node process cannot end by itself while a link is open. */
  close(): void {
    const runtime = this.runtime.deref();
    if (this.isClosed) return;
    this.isClosed = true;
    clearTimeout(this.retry);
    this.listing?.close();
    for (const follower of this.followers) this.drop(follower);
    if (!runtime) return;
    recorders.get(runtime)!.stop();
    recorders.delete(runtime);
  }

  private urlOf(path: string, parameters: Record<string, string>): URL {
    const url = new URL(path + this.address.search, this.address);
    for (const [name, value] of Object.entries(parameters)) url.searchParams.set(name, value);
    return url;
  }

  private async list(): Promise<void> {
    const window = globalThis.window?.name ?? "";
    const socket = await openSocket(this.urlOf(SOCKETS.game, { name: this.name, page: PAGE, window }));
    if (this.isClosed) return socket.close();
    this.listing = socket;
    socket.addEventListener("message", ({ data }) => void this.serve(String(data)));
    socket.addEventListener("close", () => {
      if (!this.isClosed) this.retry = setTimeout(() => void this.list(), RETRY_MS);
    });
  }

  private async serve(pipe: string): Promise<void> {
    const socket = await openSocket(this.urlOf(SOCKETS.pipe, { pipe }));
    if (this.isClosed) return socket.close();
    const follower: Follower = { socket, cursor: 0, wantsMore: false, isPausing: false, selected: null };
    this.followers.add(follower);
    this.sender ??= setInterval(() => this.followers.forEach((each) => this.sendNews(each)), SEND_EVERY_MS);
    socket.addEventListener("open", () => tell(follower, { kind: "sent" }));
    socket.addEventListener("close", () => this.drop(follower));
    socket.addEventListener("message", ({ data }) => {
      try {
        this.obey(follower, JSON.parse(String(data)) as ToGame);
      } catch (thrown) {
        tell(follower, { kind: "refused", reason: messageOf(thrown) });
      }
    });
  }

  private drop(follower: Follower): void {
    if (!this.followers.delete(follower)) return;
    follower.socket.close();
    if (this.followers.size === 0) {
      clearInterval(this.sender);
      this.sender = undefined;
    }
    this.tellGame();
  }

  private obey(follower: Follower, message: ToGame): void {
    const runtime = this.runtime.deref();
    if (!runtime || !this.followers.has(follower)) return;
    if (message.kind === "more") follower.wantsMore = true;
    else if (message.kind === "pause") follower.isPausing = message.isPaused;
    else if (message.kind === "select") follower.selected = message.id;
    else if (isMethod(message.method)) makeCall(runtime, message.method, message.args);
    this.tellGame();
    this.sendNews(follower);
  }

  private sendNews(follower: Follower): void {
    const runtime = this.runtime.deref();
    if (!runtime || !follower.wantsMore || !isOpen(follower)) return;
    const { blocks, cursor } = recorders.get(runtime)!.blocksFrom(follower.cursor, MOST_BYTES_AT_ONCE);
    if (blocks.length === 0) return recorders.get(runtime)!.isRecording ? undefined : this.close();
    Object.assign(follower, { cursor, wantsMore: false });
    for (const block of blocks) follower.socket.send(block as Uint8Array<ArrayBuffer>);
    tell(follower, { kind: "sent" });
  }

  private tellGame(): void {
    const runtime = this.runtime.deref();
    if (!runtime) return;
    const followers = [...this.followers];
    const isPaused = followers.some(({ isPausing }) => isPausing);
    const wasPaused = runtime.debugging?.isPaused ?? false;
    runtime.debugging = { isPaused, selected: followers.find(({ selected }) => selected !== null)?.selected ?? null };
    if (isPaused !== wasPaused) runtime.engine.output({ at: runtime.now, kind: isPaused ? "paused" : "resumed" });
  }
}

/** A browser logs an error for whatever is sent on a socket that is closing. */
function isOpen({ socket }: Follower): boolean {
  return socket.readyState === socket.OPEN;
}

function tell(follower: Follower, message: ToEditor): void {
  if (isOpen(follower)) follower.socket.send(JSON.stringify(message));
}

/**
 * Joins a runtime or a server to `cuewire edit`, at the address that the command prints for games. With no address it
 * does nothing, so the address can come from a setting that only developers have.
 */
export function link(
  runtime: Pick<Runtime, "engine">,
  address: string | undefined,
  options: LinkOptions = {},
): Link | undefined {
  if (!address) return undefined;
  checkKeys(options, ["name"], "option", "link");
  if (!/^ws:\/\/(127\.0\.0\.1|localhost):\d+\/link\?token=\w+$/.test(address))
    throw new Error('Give link() the address that "cuewire edit" prints for games. It begins with ws://127.0.0.1.');
  const { name = globalThis.document?.title || "Game" } = options;
  return new Link(runtime as Runtime, new URL(address), name);
}

/** For Vite's development server: links each runtime that is made from a program. */
export function linkEach<Loaded extends Program>(program: Loaded & ReloadingProgram, address: string): Loaded {
  // A phone that is trying the game has no editor on its own loopback.
  if (!/^(127\.0\.0\.1|localhost|\[::1])$/.test(globalThis.location?.hostname ?? "localhost")) return program;
  if (linking.has(program)) return program;
  const started = program.started?.bind(program);
  linking.add(program);
  program.started = (runtime) => {
    started?.(runtime);
    link(runtime, address);
  };
  return program;
}
