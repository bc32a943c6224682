import { rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { chain, counter, SHOUTING } from "../cli/graphs.ts";
import { freePort, openPage, output, ROOT, run, serve } from "../cli/programs.ts";
import { GAME, inGame } from "./game.ts";

const VITES = { newest: "node_modules/vite", oldest: "test/package/oldest/node_modules/vite" };
const VITE_BIN = join(GAME, "node_modules/vite/bin/vite.js");

function useVite(which: keyof typeof VITES) {
  symlinkSync(join(ROOT, VITES[which]), join(GAME, "node_modules/vite"));
  onTestFinished(() => rmSync(join(GAME, "node_modules/vite")));
}

const configWith = (options = "", rest = "") => `import cuewire from "cuewire/vite";
  export default { plugins: [cuewire(${options})], cacheDir: "cache", ${rest} };`;

async function startVite(folder: string, command: string, ready: RegExp) {
  const port = String(await freePort());
  const args = [VITE_BIN, command, "--host", "127.0.0.1", "--port", port];
  const { match } = await serve("node", args, ready, { cwd: folder, env: { NO_COLOR: "1", NODE_ENV: undefined } });
  return { url: `http://127.0.0.1:${port}/`, match };
}

test.each(["esm", "cjs"])("compile works in an esbuild bundle for Node, as %s", (format) => {
  const { folder } = inGame({
    "server.js": `import { compile, createRuntime } from "cuewire";
      const runtime = createRuntime(compile(${JSON.stringify(JSON.stringify(counter()))}));
      runtime.tick(3);
      console.log(runtime.get("n"));`,
  });
  const out = `out.${format === "esm" ? "mjs" : "cjs"}`;
  const flags = ["--bundle", "--platform=node", `--format=${format}`, `--outfile=${out}`];
  output(join(ROOT, "node_modules/.bin/esbuild"), ["server.js", ...flags], folder);
  expect(output("node", [out], folder)).toBe("3\n");
});

const nodeWith = (ending: string) => `import { defineNode } from "cuewire/runtime";
  import { loud } from "@game/words";
  export const shout = defineNode({
    type: "shout", title: loud("Shout") + ${ending}, kind: "effect", help: "Logs loudly.",
    fields: { text: { type: "text", default: "", help: "What." } },
    summary: (node) => node.show("text"),
    on: { in: (node, { text }) => node.output("log", { text: loud(text) + ${ending} }) },
  });`;
const WORDS = "export const loud = (text: string) => text.toUpperCase();";

test("--nodes follows the paths of the game's tsconfig.json, in a command and in the editor", async () => {
  const { folder, cuewire } = inGame({
    "tsconfig.json": { compilerOptions: { paths: { "@game/*": ["./lib/*"] } } },
    "lib/words.ts": WORDS,
    "nodes.ts": nodeWith('"!"'),
    "g.cuewire.json": SHOUTING,
  });
  expect(cuewire("run", "g.cuewire.json", "--nodes", "nodes.ts")).toMatch(/log +[A-Z]+!/);
  const edit = ["edit", "g.cuewire.json", "--nodes", "nodes.ts", "--no-open", "--port", "0"];
  const { match } = await serve(join(GAME, "node_modules/.bin/cuewire"), edit, /(http:\/\/\S+)\s/, { cwd: folder });
  const { page } = await openPage();
  await page.goto(match[1]);
  await page.locator(".react-flow__node", { hasText: "SHOUT!" }).waitFor();
});

test.each(["newest", "oldest"])("the %s Vite gives nodes its aliases and constants, in a worker too", async (which) => {
  useVite(which);
  const settings = `resolve: { alias: { "@game": import.meta.dirname + "/lib" } }, define: { __END__: '"!"' }`;
  const { folder } = inGame({
    "vite.config.mjs": configWith('{ nodes: "nodes.ts" }', settings),
    "lib/words.ts": WORDS,
    "nodes.ts": nodeWith("__END__"),
    "g.cuewire.json": SHOUTING,
    "index.html": '<script type="module" src="./page.js"></script>',
    "page.js": `new Worker(new URL("./worker.js", import.meta.url), { type: "module" })
      .onmessage = ({ data }) => (document.title = data);`,
    "worker.js": `import { createRuntime } from "cuewire/runtime";
      import program from "./g.cuewire.json";
      createRuntime(program, { onOutput: ({ text }) => postMessage(text) }).tick(1);`,
  });
  const { page } = await openPage();
  output("node", [VITE_BIN, "build"], folder);
  expect(run("grep", ["-rlE", "ws://|WebSocket", "dist"], folder)).toMatchObject({ status: 1, stdout: "" });
  await page.goto((await startVite(folder, "preview", /Local/)).url);
  await expect.poll(() => page.title()).toMatch(/^[A-Z]+!$/);

  const { url, match } = await startVite(folder, "dev", /Cuewire: (\S+) /);
  await page.goto(url);
  await expect.poll(() => page.title()).toMatch(/^[A-Z]+!$/);
  await page.goto(match[1]);
  await page.locator(".react-flow__node", { hasText: "SHOUT!" }).waitFor();
});

test.each(["newest", "oldest"])("the %s Vite hot reloads a graph in its runner for servers", (which) => {
  useVite(which);
  const saying = (text: string) =>
    chain([
      { id: "pulse", type: "every", fields: { seconds: 1 } },
      { id: "say", type: "log", fields: { text: { expr: `\`${text} \${now}\`` } } },
    ]);
  const { folder } = inGame({
    "vite.config.mjs": configWith(),
    "g.cuewire.json": saying("old"),
    "game.js": `import { createRuntime } from "cuewire/runtime";
      import program from "./g.cuewire.json";
      export const said = [];
      export const runtime = createRuntime(program, { onOutput: ({ text }) => said.push(text) });`,
    "main.js": `import { writeFileSync } from "node:fs";
      import { setTimeout } from "node:timers/promises";
      import { createServer, createServerModuleRunner } from "vite";
      const server = await createServer({ logLevel: "error", server: { middlewareMode: true, ws: false } });
      const runner = createServerModuleRunner(server.environments.ssr, { hmr: { logger: false } });
      const { runtime, said } = await runner.import("/game.js");
      runtime.tick(1);
      const { engine } = runtime;
      for (let tries = 0; tries < 60 && runtime.engine === engine; tries++) {
        writeFileSync("g.cuewire.json", ${JSON.stringify(JSON.stringify(saying("new")))});
        await setTimeout(500);
      }
      runtime.tick(1);
      console.log(said.join());
      await runner.close();
      await server.close();`,
  });
  expect(output("node", ["main.js"], folder)).toBe("old 1,new 2\n");
});

test("the oldest TypeScript reads the package's types", () => {
  const options = { strict: true, noEmit: true, module: "nodenext", target: "es2022", types: [] };
  const { folder, cuewire } = inGame({
    "tsconfig.json": { compilerOptions: options, files: ["game.ts"] },
    "g.cuewire.json": counter(),
    "game.ts": `import { compile } from "cuewire";
      import { record } from "cuewire/debug";
      import { createRuntime } from "cuewire/runtime";
      import program from "./g.js";
      const runtime = createRuntime(program);
      const count: number = runtime.get("n");
      // @ts-expect-error There is no such variable.
      runtime.get("m");
      record(runtime);
      createRuntime(compile("{}"));`,
  });
  cuewire("build", "g.cuewire.json", "-o", "g.js");
  expect(output("node", [join(ROOT, "test/package/oldest/node_modules/typescript/bin/tsc")], folder)).toBe("");
});
