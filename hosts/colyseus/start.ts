/** Starts Redis, two server processes and the page, on loopback. They take four ports, from PORT up. */
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { createServer } from "vite";

const cwd = import.meta.dirname;
const first = Number(process.env.PORT ?? 2566);
const [redisPort, ...serverPorts] = [first + 1, first + 2, first + 3].map(String);

async function start(command: string, args: string[], ready: string): Promise<string> {
  const child = spawn(command, args, { cwd, stdio: ["ignore", "pipe", "inherit"] });
  process.on("exit", () => child.kill("SIGKILL"));
  await once(child, "spawn").catch(() => Promise.reject(new Error(`${command} could not be run. Is it installed?`)));
  const lines: string[] = [];
  for await (const line of createInterface(child.stdout)) {
    if (line.includes(ready)) return line;
    lines.push(line);
  }
  throw new Error(`${command} stopped:\n${lines.join("\n")}`);
}

process.on("SIGINT", () => process.exit());
const build = ["../../dist/cli/main.js", "build", "hill.cuewire.json"];
execFileSync(process.execPath, [...build, "-o", "built/hill.js"], { cwd });
execFileSync(process.execPath, [...build, "--client", "-o", "built/hill-client.js"], { cwd });
await start("redis-server", ["--bind", "127.0.0.1", "--port", redisPort!, "--save", ""], "Ready to accept");
for (const port of serverPorts)
  console.log(await start(process.execPath, ["--import", "tsx", "server.ts", port, redisPort!], "listening"));

const page = await createServer({
  configFile: false,
  root: cwd,
  server: { host: "127.0.0.1", port: first, strictPort: true },
});
await page.listen();
const servers = serverPorts.map((port) => `server=ws://127.0.0.1:${port}`).join("&");
console.log(`Open this in two tabs, then kill a server: ${page.resolvedUrls!.local[0]}?${servers}`);
