/** Bundles the rules into one plain script, plays them in the real game, and prints each output as a line of JSON. */
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import cuewire from "cuewire/vite";
import { build } from "vite";

const GAME = process.env.WARZONE ?? "/usr/games/warzone2100";

const SKIRMISH = {
  challenge: {
    bases: 2,
    difficulty: "Medium",
    map: "Sk-HighGround",
    maxPlayers: 2,
    powerLevel: 1,
    scavengers: "false",
    version: 2,
  },
  scripts: { rules: "rules.js" },
  player_0: { team: 0, ai: "tests/idle.js" },
  player_1: { team: 1, difficulty: "Medium", ai: "tests/idle.js" },
};

async function writeSkirmish(folder: string): Promise<void> {
  await build({
    configFile: false,
    root: import.meta.dirname,
    logLevel: "warn",
    plugins: [cuewire()],
    build: {
      target: "es2020",
      outDir: folder,
      emptyOutDir: false,
      lib: { entry: "rules.ts", formats: ["iife"], name: "rules", fileName: () => "rules.js" },
    },
  });
  writeFileSync(join(folder, "skirmish.json"), JSON.stringify(SKIRMISH));
  writeFileSync(join(folder, "idle.js"), "// An AI that does nothing.\n");
}

/**
 * The game saves no script's state while it plays itself. So this acts out a save and a load: it calls their
 * callbacks, and between them runs the script afresh, with only its global variables kept.
 */
function rehearseReload(rules: string, seconds: number): void {
  const script = `function runRules() {\n${readFileSync(rules, "utf8")}\n}
    function reload() {
      eventGameSaving();
      runRules();
      eventGameLoaded();
      debug('CUEWIRE {"reloaded":true}');
    }
    runRules();
    const startLevel = eventStartLevel;
    eventStartLevel = () => {
      startLevel();
      queue("reload", ${seconds * 1000});
    };`;
  writeFileSync(rules, script);
}

/** The game checks for updates and has no switch to stop that, so it runs in a network namespace that is empty. */
function play(home: string): string {
  const options = [`--configdir=${home}`, "--headless", "--autogame", "--nosound", "--skirmish=skirmish.json"];
  const { error, status, stderr } = spawnSync("unshare", ["-rn", GAME, ...options], {
    env: { ...process.env, HOME: home },
    encoding: "utf8",
    timeout: 40_000,
    // The game turns SIGTERM into an event, which it never reads if it is stuck.
    killSignal: "SIGKILL",
  });
  // The game plays on after an error in a script, and still exits with 0.
  if (error || status !== 0 || /Syntax \/ compilation error|Uncaught exception/.test(stderr))
    throw new Error(`The game failed. ${error?.message ?? ""}\n${stderr}`);
  return stderr;
}

const { "reload-at": reloadAt, record } = parseArgs({
  options: { "reload-at": { type: "string" }, record: { type: "string" } },
}).values;
const home = mkdtempSync(join(tmpdir(), "cuewire-warzone-"));
try {
  await writeSkirmish(join(home, "tests"));
  if (reloadAt !== undefined) rehearseReload(join(home, "tests/rules.js"), Number(reloadAt));
  const log = play(home);
  const recorded = Array.from(log.matchAll(/^CUEREC (.*)$/gm), ([, bytes]) => bytes!.split(",").map(Number));
  if (record !== undefined) writeFileSync(record, Uint8Array.from(recorded.flat()));
  for (const [, line] of log.matchAll(/^CUEWIRE (.*)$/gm)) {
    console.log(line);
    // The game runs on for a few seconds after it has been told to end.
    if (line!.includes('"endGame"')) break;
  }
} finally {
  rmSync(home, { recursive: true });
}
