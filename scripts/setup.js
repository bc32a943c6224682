// Installs what is missing, and does nothing when all is there. It needs only Node, since it runs first.
// Usage: node scripts/setup.js [packages] [browser] [firefox] [bench] [hosts] [colyseus] [oldest]
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { findBrowser, findFirefox, findProgram } from "./find-browser.js";

const root = fileURLToPath(new URL("..", import.meta.url));

function succeeds(command, cwd = root) {
  console.error(`> ${command}`);
  // Standard output is left to the script that follows.
  return spawnSync(command, { cwd, shell: true, stdio: ["inherit", 2, 2] }).status === 0;
}

function stop(message) {
  console.error(message);
  process.exit(1);
}

function manifestIn(folder) {
  const file = join(folder, "package.json");
  return existsSync(file) ? JSON.parse(readFileSync(file, "utf8")) : undefined;
}

function installPackages(folder) {
  const { dependencies, devDependencies } = manifestIn(folder) ?? {};
  const isInstalled = ([name, wanted]) => {
    const installed = manifestIn(join(folder, "node_modules", name));
    return /^\d+\.\d+\.\d+$/.test(wanted) ? installed?.version === wanted : installed !== undefined;
  };
  if (Object.entries({ ...dependencies, ...devDependencies }).every(isInstalled)) return;
  if (!succeeds("npm install --no-save --include=dev --ignore-scripts --no-audit --no-fund", folder))
    stop(`The packages of ${folder} could not be installed.`);
}

function installFromDebian(...names) {
  if (process.getuid?.() !== 0 || !findProgram("apt-get")) return false;
  const install = `DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends ${names.join(" ")}`;
  return succeeds(`apt-get update -qq; ${install}`);
}

const STEPS = {
  packages: () => installPackages(root),

  bench: () => installPackages(join(root, "bench")),

  oldest: () => installPackages(join(root, "test/package/oldest")),

  colyseus() {
    for (const version of ["0.17", "0.18"]) installPackages(join(root, `test/hosts/colyseus-${version}`));
  },

  async browser() {
    const { chromium } = await import("@playwright/test");
    if (existsSync(findBrowser() ?? chromium.executablePath())) return;
    if (process.env.CUEWIRE_BROWSER) stop(`CUEWIRE_BROWSER is ${process.env.CUEWIRE_BROWSER}, which does not exist.`);
    if (!installFromDebian("chromium") && !succeeds("npx playwright install chromium"))
      stop("No browser could be installed. Put Chromium or Chrome on PATH, or set CUEWIRE_BROWSER to its path.");
  },

  firefox() {
    installPackages(join(root, "test/firefox"));
    if (!findFirefox() && !installFromDebian("firefox-esr"))
      stop("This test needs Firefox on PATH. On Debian: sudo apt-get install firefox-esr");
  },

  hosts() {
    const missing = ["redis-server", "warzone2100"].filter((name) => !findProgram(name));
    if (missing.length > 0 && !installFromDebian(...missing))
      stop(`The hosts' tests need ${missing.join(" and ")}. On Debian: sudo apt-get install ${missing.join(" ")}`);
  },
};

const [major, minor] = process.versions.node.split(".").map(Number);
// These are the versions that Vite runs on.
if (!(major === 20 ? minor >= 19 : major === 22 ? minor >= 12 : major > 22))
  stop(`Cuewire needs Node 20.19 or a later 20, or 22.12 or later, not ${process.version}.`);
for (const step of process.argv.slice(2)) await STEPS[step]();
