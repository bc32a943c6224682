import { join as joinPath } from "node:path";
import { setTimeout } from "node:timers/promises";
import { Client as Colyseus } from "colyseus.js";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { freePort, openPage, output, ROOT, serve } from "../cli/programs.ts";

const cwd = joinPath(ROOT, "hosts/colyseus");

beforeAll(() => {
  const build = ["../../dist/cli/main.js", "build", "hill.cuewire.json"];
  output("node", [...build, "-o", "built/hill.js"], cwd);
  output("node", [...build, "--client", "-o", "built/hill-client.js"], cwd);
});

/** A Redis and two server processes. */
async function startCluster() {
  const redisPort = String(await freePort());
  await serve("redis-server", ["--bind", "127.0.0.1", "--port", redisPort, "--save", ""], /Ready to accept/);
  const servers = [];
  for (const _ of [1, 2]) {
    const port = String(await freePort());
    const server = await serve("node", ["--import", "tsx", "server.ts", port, redisPort], /Server (\d+)/, { cwd });
    servers.push({ ...server, pid: Number(server.match[1]), url: `ws://127.0.0.1:${port}` });
  }
  const urls = servers.map(({ url }) => url);

  async function play(name: string, match = "one", through = urls) {
    const { join } = await import("../../hosts/colyseus/join.ts");
    const outputs = [];
    const { room, client } = await join(through, { match, secret: name.padEnd(16, "-") }, (seen) => outputs.push(seen));
    const clock = setInterval(() => client.tick(0.02), 20);
    onTestFinished(() => clearInterval(clock));
    await expect.poll(() => client.entities().map(({ id }) => id)).toSatisfy((ids) => ids.includes(client.id));
    const texts = () => outputs.filter(({ name }) => name === "HudMsg").map(({ fields }) => fields.text);
    return {
      room,
      client,
      texts,
      server: servers.find(({ url }) => room.connection.transport.ws.url.startsWith(url)),
      effects: (effect: string) => outputs.filter(({ kind, name }) => kind === "effect" && name === effect),
      scores: () => texts().flatMap((text) => (text.startsWith("Score") ? [Number(text.slice(6))] : [])),
      positionOf: (id: string) => client.entities().find((entity) => entity.id === id)?.position,
    };
  }
  return { servers, urls, play };
}

const WELCOME = "Click to walk. Space taunts.";
const HILL = [0, 0, 36] as const;

test("the right players get each effect, and a late joiner gets only the lasting ones", async () => {
  const { play, urls } = await startCluster();
  const ann = await play("ann");
  const bob = await play("bob", "one", urls.toReversed());
  // Colyseus publishes each process's count of rooms up to a second late, so a room made sooner may land beside the first.
  let elsewhere = await play("cat", "two");
  for (let tries = 0; tries < 5 && elsewhere.server === ann.server; tries++) {
    await setTimeout(1100);
    elsewhere = await play("cat", `other ${tries}`);
  }
  expect(bob.room.roomId).toBe(ann.room.roomId);
  expect(elsewhere.server).not.toBe(ann.server);

  ann.client.raise("taunt");
  ann.client.raise("walk", { to: HILL });
  await expect.poll(() => [ann, bob].map(({ effects }) => effects("particles").length)).toEqual([1, 1]);
  expect(bob.effects("sound")).toMatchObject([{ sound: "alarm", entity: ann.client.id }]);
  expect(ann.effects("sound")).toEqual([]);
  expect(ann.texts().slice(0, 3)).toEqual([WELCOME, "Score 1", "Score 2"]);
  expect(bob.texts()).toEqual([WELCOME]);
  expect(["sound", "light", "particles"].flatMap(elsewhere.effects)).toEqual([]);

  const late = await play("dan");
  expect(late.client.lasting()).toMatchObject([{ name: "light", entity: ann.client.id }]);
  expect(["sound", "particles"].flatMap(late.effects)).toEqual([]);
  await ann.room.leave();
  await expect.poll(() => late.client.lasting()).toEqual([]);
});

test("a client raises only open events, as itself, with checked arguments and at a limited rate", async () => {
  const { play, urls } = await startCluster();
  const [ann, bob] = [await play("ann"), await play("bob")];
  const bobWas = bob.positionOf(bob.client.id);
  const send = (request: unknown) => ann.room.sendBytes("cuewire", new TextEncoder().encode(JSON.stringify(request)));
  const refusals = () =>
    Array.from(ann.server.printed().matchAll(/Refused a packet from the client: (.*)"\}/g), ([, why]) => why);

  send(["raise", "award", { points: 1000 }]);
  send(["raise", "walk", { to: "the hill" }]);
  send(["raise", "walk", { to: HILL, who: bob.client.id }]);
  ann.room.sendBytes("cuewire", Uint8Array.of(255, 0));
  ann.room.send("cuewire", { not: "bytes" });
  send(["raise", "walk", { to: HILL }, { who: bob.client.id }]);
  await expect.poll(() => ann.scores()[0]).toBe(1);
  expect(bob.positionOf(bob.client.id)).toEqual(bobWas);
  expect(refusals()).toEqual([
    "the event is not open to players.",
    expect.stringContaining("must be three numbers"),
    expect.stringContaining("There is no argument"),
    expect.any(String),
  ]);

  for (let i = 0; i < 500; i++) ann.client.raise("taunt");
  await expect.poll(() => bob.effects("particles").length).toBe(1);
  expect(bob.effects("sound").length).toBeGreaterThanOrEqual(55);
  expect(bob.effects("sound").length).toBeLessThan(150);
  expect(refusals().slice(4)).toEqual(["it is sending too fast."]);

  const colyseus = new Colyseus(urls[0]);
  await expect(colyseus.create("hill", { match: "one" })).rejects.toThrow("The match is running in another room.");
  await expect(colyseus.create("hill", { match: ["one"] })).rejects.toThrow('"match" must be text');
  await expect(colyseus.join("hill", { match: "one", secret: "short" })).rejects.toThrow(
    '"secret" must be random text',
  );
});

test.each(["SIGKILL", "SIGTERM"])("after %s, the room resumes in the other process", async (signal) => {
  const { play } = await startCluster();
  const ann = await play("ann");
  ann.client.raise("walk", { to: HILL });
  await expect.poll(() => ann.scores().length).toBeGreaterThan(1);
  ann.client.raise("taunt");
  // Long enough for a save, and shorter than the taunt's fuse.
  await setTimeout(1500);
  const left = new Promise((resolve) => ann.room.onLeave(resolve));
  process.kill(ann.server.pid, signal);
  await left;
  expect(ann.effects("particles")).toEqual([]);

  const back = await play("ann");
  expect(back.server).not.toBe(ann.server);
  expect(back.client.id).toBe(ann.client.id);
  expect(back.positionOf(back.client.id)).toEqual(HILL);
  expect(back.client.lasting()).toMatchObject([{ name: "light", entity: ann.client.id }]);
  await expect.poll(() => back.effects("particles").length).toBe(1);
  expect(back.texts()).not.toContain(WELCOME);
  // A crash loses up to a second, so one point may be scored again.
  expect(back.scores()[0] - ann.scores().at(-1)).toBeOneOf(signal === "SIGKILL" ? [0, 1] : [1]);
});

test("a stalled process gives way to the room that took its match over", async () => {
  const { play, servers } = await startCluster();
  const ann = await play("ann");
  const left = new Promise((resolve) => ann.room.onLeave(resolve));
  process.kill(ann.server.pid, "SIGSTOP");
  const bob = await play("bob", "one", [servers.find((server) => server !== ann.server).url]);
  process.kill(ann.server.pid, "SIGCONT");
  await left;
  expect((await play("ann")).room.roomId).toBe(bob.room.roomId);
});

test("joining again replaces a player's client, and a match that its players have left starts afresh", async () => {
  const { play } = await startCluster();
  const ann = await play("ann");
  ann.client.raise("walk", { to: HILL });
  await expect.poll(() => ann.scores().length).toBeGreaterThan(1);
  const closed = new Promise((resolve) => ann.room.onLeave(resolve));
  const twin = await play("ann");
  expect(await closed).toBe(1000);
  await expect.poll(() => twin.scores()[0]).toBeGreaterThan(1);
  await twin.room.leave();
  const again = await play("ann");
  expect(again.texts()).toEqual([WELCOME]);
  expect(again.client.lasting()).toEqual([]);
});

test("the example starts with one command, and plays in a browser", async () => {
  const env = { PORT: process.env.CUEWIRE_TEST_PORT ?? "4330" };
  const { match } = await serve("node", ["--import", "tsx", "start.ts"], /(http:\S+)\n/, {
    cwd,
    env,
    signal: "SIGINT",
  });
  const { page, errors } = await openPage();
  await page.goto(match[1]);
  await page.getByText(WELCOME).waitFor();
  await page.mouse.click(640, 330);
  await page.getByText("Score 2").waitFor();
  await page.screenshot({ path: "test-results/colyseus-host.png" });
  expect(errors).toEqual([]);
});
