import { randomBytes, randomUUID } from "node:crypto";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import type { IncomingMessage } from "node:http";
import { homedir } from "node:os";
import { join } from "node:path";
import type { Duplex } from "node:stream";
import { type WebSocket, WebSocketServer } from "ws";
import { type ListedGame, SOCKETS } from "../../debug/live/messages.ts";
import { MOST_RECORDING_BYTES } from "../../debug/recording/file.ts";
import { isFromOwnPage, isFromThisMachine, isToken } from "./access.ts";

const LONGEST_NAME = 80;
const MOST_GAMES = 200;

/**
 * The token that lets a game join. It gives no file, and it is kept from one start to the next, so that a game which is
 * running finds the editor again.
 */
export function gamesToken(): string {
  const folder = join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "cuewire");
  const [file, fresh] = [join(folder, "link-token"), randomBytes(16).toString("hex")];
  try {
    mkdirSync(folder, { recursive: true });
    writeFileSync(file, fresh, { flag: "wx", mode: 0o600 });
    return fresh;
  } catch (thrown) {
    const kept = (thrown as NodeJS.ErrnoException).code === "EEXIST" ? readFileSync(file, "utf8") : "";
    return /^\w{32}$/.test(kept) ? kept : fresh;
  }
}

/** Lists the running games to the editor's pages, and joins a page to the game that it chooses. It reads nothing that they say. */
export class LinkHub {
  private readonly sockets = new WebSocketServer({ noServer: true, maxPayload: MOST_RECORDING_BYTES });
  private readonly games = new Map<WebSocket, ListedGame>();
  private readonly listeners = new Set<WebSocket>();
  /** The editors whose games have yet to open a socket for them. */
  private readonly waiting = new Map<string, WebSocket>();

  constructor(
    private readonly editorToken: string | undefined,
    readonly gamesToken: string,
  ) {}

  upgrade(request: IncomingMessage, socket: Duplex, head: Buffer): void {
    const [path, query] = request.url!.split("?");
    const parameters = new URLSearchParams(query);
    const token = parameters.get("token") ?? "";
    const isGame = isFromThisMachine(request) && isToken(token, this.gamesToken);
    const isEditor = isFromOwnPage(request) && isToken(token, this.editorToken);
    let accept: ((opened: WebSocket) => void) | undefined;
    if (isGame && path === SOCKETS.game && this.games.size < MOST_GAMES) accept = (game) => this.add(game, parameters);
    else if (isGame && path === SOCKETS.pipe) accept = (game) => this.join(game, parameters.get("pipe") ?? "");
    else if (isEditor && path === SOCKETS.games) accept = (editor) => this.listTo(editor);
    else if (isEditor && path === SOCKETS.follow) accept = (editor) => this.follow(editor, parameters.get("game"));
    if (!accept) return void socket.on("error", () => {}).end("HTTP/1.1 403 Forbidden\r\nConnection: close\r\n\r\n");
    this.sockets.handleUpgrade(request, socket, head, (opened) => accept(opened.on("error", () => opened.terminate())));
  }

  close(): void {
    for (const socket of this.sockets.clients) socket.terminate();
  }

  private add(socket: WebSocket, parameters: URLSearchParams): void {
    const textOf = (name: string): string => (parameters.get(name) ?? "").slice(0, LONGEST_NAME);
    this.games.set(socket, { id: randomUUID(), name: textOf("name"), page: textOf("page"), window: textOf("window") });
    this.sendList(this.listeners);
    socket.on("close", () => {
      this.games.delete(socket);
      this.sendList(this.listeners);
    });
  }

  private listTo(editor: WebSocket): void {
    this.listeners.add(editor);
    editor.on("close", () => this.listeners.delete(editor));
    this.sendList([editor]);
  }

  private sendList(editors: Iterable<WebSocket>): void {
    for (const editor of editors) editor.send(JSON.stringify([...this.games.values()]));
  }

  private follow(editor: WebSocket, id: string | null): void {
    const [game] = [...this.games].find(([, listed]) => listed.id === id) ?? [];
    if (!game) return editor.close();
    const pipe = randomUUID();
    const end = (): void => editor.close();
    this.waiting.set(pipe, editor);
    game.once("close", end).send(pipe);
    editor.on("close", () => {
      this.waiting.delete(pipe);
      game.off("close", end);
    });
  }

  private join(game: WebSocket, pipe: string): void {
    const editor = this.waiting.get(pipe);
    if (!editor) return game.close();
    this.waiting.delete(pipe);
    for (const [from, to] of [
      [game, editor],
      [editor, game],
    ] as const) {
      from.on("message", (data, binary) => to.send(data, { binary }));
      from.on("close", () => to.close());
    }
  }
}
