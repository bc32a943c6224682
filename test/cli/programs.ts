/** What the tests that run real programs on real files share. */
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { chromium } from "@playwright/test";
import { expect, onTestFinished } from "vitest";
import { TEST_BROWSER_ARGS, findBrowser } from "../../scripts/find-browser.js";

export const ROOT = join(import.meta.dirname, "../..");

/** Every graph file that is meant to compile with the standard nodes alone. */
export const GRAPH_FILES = ["examples", "test/cases"].flatMap((folder) =>
  readdirSync(join(ROOT, folder), { recursive: true, encoding: "utf8" })
    .filter((name) => name.endsWith(".cuewire.json"))
    .map((name) => join(ROOT, folder, name)),
);

export function run(command: string, args: string[], cwd = ROOT) {
  const { status, stdout, stderr } = spawnSync(command, args, { cwd, encoding: "utf8", maxBuffer: Infinity });
  return { status, stdout, stderr };
}

/** The standard output of a program that must succeed. */
export function output(command: string, args: string[], cwd = ROOT): string {
  const { status, stdout, stderr } = run(command, args, cwd);
  if (status !== 0) throw new Error(`${command} ${args.join(" ")} gave ${status}:\n${stdout}${stderr}`);
  return stdout;
}

export function jsonLines(text: string) {
  return text
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));
}

/** Starts a program that ends with the test, and waits until it prints something that matches `ready`. */
export async function serve(
  command: string,
  args: string[],
  ready: RegExp,
  { cwd = ROOT, env = {}, signal = "SIGKILL" } = {},
) {
  const child = spawn(command, args, { cwd, env: { ...process.env, ...env } });
  const exited = once(child, "exit");
  const kill = async () => {
    child.kill(signal as NodeJS.Signals);
    await exited;
  };
  onTestFinished(kill);
  let printed = "";
  const match = await new Promise<RegExpExecArray>((resolve, reject) => {
    for (const stream of [child.stdout, child.stderr]) {
      stream.on("data", (chunk) => {
        const found = ready.exec((printed += chunk));
        if (found) resolve(found);
      });
    }
    exited.then(() => reject(new Error(`${command} ended early:\n${printed}`)), reject);
  });
  return { match, printed: () => printed };
}

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

/** A folder of files that lasts for one test. Objects are written as JSON. */
export function folderWith(files: Record<string, string | Uint8Array | object>, parent = tmpdir()): string {
  const folder = mkdtempSync(join(parent, "cuewire-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    const isData = typeof content === "string" || content instanceof Uint8Array;
    writeFileSync(join(folder, name), isData ? content : JSON.stringify(content, null, 2));
  }
  return folder;
}

export const CLI = [join(ROOT, "dist/cli/main.js")];

/** The command line, in a new folder that holds these files. */
export function inFolder(files: Parameters<typeof folderWith>[0]) {
  const folder = folderWith(files);
  const cuewire = (...args: string[]) => {
    const result = run(process.execPath, [...CLI, ...args], folder);
    expect(result.stderr).not.toMatch(/^\s+at /m);
    return result;
  };
  return { folder, cuewire, read: (name: string) => readFileSync(join(folder, name), "utf8") };
}

/** A page in a browser that closes with the test, and the errors that it has thrown or logged. */
export async function openPage(args = TEST_BROWSER_ARGS) {
  const browser = await chromium.launch({ executablePath: findBrowser(), args });
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  const errors: string[] = [];
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (message) => {
    if (message.type() === "error" && !message.location().url.endsWith("favicon.ico")) errors.push(message.text());
  });
  return { page, errors };
}
