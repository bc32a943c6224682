import { once } from "node:events";
import { mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, onTestFinished, test, vi } from "vitest";
import { WebSocket } from "ws";
import { EditedFile } from "../../src/cli/server/edited-file.ts";
import { startEditServer } from "../../src/cli/server/server.ts";
import { link } from "../../src/debug/index.ts";
import { Recording } from "../../src/debug/recording/recording.ts";
import { compile, createServer } from "../../src/index.ts";
import { freePort } from "../cli/programs.ts";
import { replay } from "../recording/support.ts";
import { begin, file, graph, say } from "../runtime/graphs.ts";

const folder = mkdtempSync(join(tmpdir(), "cuewire-link-"));
vi.stubEnv("XDG_CACHE_HOME", folder);
afterAll(() => void vi.unstubAllEnvs());
const document = file(
  { events: { knock: {} } },
  graph({ knock: ["on", { event: "knock" }], there: say("there") }, "knock > there"),
);
writeFileSync(join(folder, "game.cuewire.json"), JSON.stringify(document));
const patiently = { timeout: 20_000 };

async function startEditor(port = 0) {
  const editor = await startEditServer({
    editor: folder,
    file: new EditedFile(join(folder, "game.cuewire.json")),
    port,
  });
  onTestFinished(() => editor.close());
  const socketAt = (path, more = "") =>
    new WebSocket(editor.url.replace("http", "ws").replace("/?", `${path}?${more}&`));
  const page = { ...editor, games: [], socketAt };
  socketAt("/api/games").on("message", (list: Buffer) => (page.games = JSON.parse(String(list))));
  return page;
}

function startGame(editor, name = "Game") {
  const game = begin(document);
  const joined = link(game.runtime, editor.linkUrl, { name });
  onTestFinished(() => joined.close());
  return { ...game, joined };
}

/** Follows the first game, and asks for more whenever `isQuick`. */
async function follow(editor) {
  await expect.poll(() => editor.games.length, patiently).toBeGreaterThan(0);
  const socket = editor.socketAt("/api/follow", `game=${editor.games[0].id}`);
  const tell = (message) => socket.send(JSON.stringify(message));
  const follower = { socket, tell, recording: new Recording(), refusals: [], batches: 0, isQuick: true };
  socket.on("message", (data: Buffer, isBinary) => {
    if (isBinary) return follower.recording.append(data);
    const { kind, reason } = JSON.parse(String(data));
    if (kind === "refused") return void follower.refusals.push(reason);
    follower.batches++;
    if (follower.isQuick) tell({ kind: "more" });
  });
  await expect.poll(() => follower.recording.isEmpty, patiently).toBe(false);
  return follower;
}

test("an editor gets a game's past and present, and its inputs reach the game", async () => {
  const editor = await startEditor();
  const { runtime, outputs } = startGame(editor);
  runtime.tick(1);
  const { recording, tell, refusals } = await follow(editor);
  tell({ kind: "call", method: "emit", args: ["knock"] });
  tell({ kind: "call", method: "emit", args: ["ring"] });
  tell({ kind: "call", method: "constructor", args: [] });
  await expect.poll(() => refusals, patiently).toEqual([expect.stringContaining('There is no event "ring"')]);
  runtime.tick(1);
  await expect.poll(() => recording.end, patiently).toBe(2e6);
  expect(outputs.map(({ kind }) => kind)).toEqual(["log"]);
  expect(replay(recording, compile(document))).toMatchObject({ outputs, differences: [] });
});

test("a paused game is told, its time stands still, and it goes on when the editor leaves", async () => {
  const editor = await startEditor();
  const { runtime, outputs } = startGame(editor);
  const { tell, socket } = await follow(editor);
  tell({ kind: "select", id: "door" });
  tell({ kind: "pause", isPaused: true });
  await expect.poll(() => runtime.debugging, patiently).toEqual({ isPaused: true, selected: "door" });
  runtime.tick(1);
  socket.terminate();
  await expect.poll(() => runtime.debugging, patiently).toEqual({ isPaused: false, selected: null });
  runtime.tick(2);
  expect([runtime.now, outputs.map(({ kind }) => kind)]).toEqual([2, ["paused", "resumed"]]);
});

test("a slow editor is sent nothing until it asks, and then what is still kept", async () => {
  const editor = await startEditor();
  const { runtime } = startGame(editor);
  const follower = await follow(editor);
  follower.isQuick = false;
  runtime.tick(1);
  await expect.poll(() => follower.recording.end, patiently).toBe(1e6);
  const { batches } = follower;
  for (let second = 0; second < 2000; second++) runtime.tick(1);
  follower.tell({ kind: "select", id: "x" });
  await expect.poll(() => runtime.debugging.selected, patiently).toBe("x");
  expect(follower.batches).toBe(batches);
  follower.tell({ kind: "more" });
  await expect.poll(() => follower.recording.end, patiently).toBe(2001e6);
  expect(follower.recording.start).toBeGreaterThan(1300e6);
});

test("games are listed while they are linked, and find an editor that has been started again", async () => {
  const port = await freePort();
  const first = await startEditor(port);
  const { joined } = startGame(first, "Tab");
  const room = link(createServer(compile(document)), first.linkUrl, { name: "Room <b>" });
  onTestFinished(() => room.close());
  await expect
    .poll(() => new Set(first.games.map(({ name }) => name)), patiently)
    .toEqual(new Set(["Room <b>", "Tab"]));
  joined.close();
  await expect.poll(() => first.games.length, patiently).toBe(1);
  first.close();
  await once(first.server, "close");
  const second = await startEditor(port);
  await expect.poll(() => second.games.map(({ name }) => name), patiently).toEqual(["Room <b>"]);
});

test("only this machine's pages join, and only the editor's own page follows", async () => {
  const { url, linkUrl } = await startEditor();
  const games = url.replace("http", "ws").replace("/?", "/api/games?");
  const isTaken = (address, headers = {}) =>
    new Promise((resolve) => {
      const socket = new WebSocket(address, { headers }).on("error", () => resolve(false));
      socket.on("open", () => resolve(socket.close() ?? true));
    });
  const tries = {
    game: isTaken(linkUrl, { origin: "http://localhost:5173" }),
    editor: isTaken(games),
    otherSite: isTaken(linkUrl, { origin: "https://example.com" }),
    otherHost: isTaken(linkUrl, { host: "example.com" }),
    noToken: isTaken(linkUrl.split("?")[0]),
    gameAsEditor: isTaken(linkUrl.replace("/link", "/api/games")),
    gamePageAsEditor: isTaken(games, { origin: "http://localhost:5173" }),
  };
  const taken = await Promise.all(Object.entries(tries).map(async ([name, tried]) => ((await tried) ? [name] : [])));
  expect(taken.flat()).toEqual(["game", "editor"]);
});

test("with no address it does nothing, and any address but the editor's is refused", () => {
  const { runtime } = begin(document);
  expect(link(runtime, undefined)).toBeUndefined();
  expect(() => link(runtime, "ws://example.com:4733/link?token=abc")).toThrow('that "cuewire edit" prints for games');
  expect(Object.keys(runtime)).toEqual(Object.keys(begin(document).runtime));
});
