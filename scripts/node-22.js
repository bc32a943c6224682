// Runs its arguments with Node 22 or later, which newer Colyseus needs: this Node if it will do, or else conda-forge's.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";

const prefix = fileURLToPath(new URL("../node_modules/.cache/node-22", import.meta.url));
const node = parseInt(process.versions.node, 10) >= 22 ? process.execPath : `${prefix}/bin/node`;
const run = (program, ...args) => spawnSync(program, args, { stdio: "inherit" }).status ?? 1;

if (
  !existsSync(node) &&
  run("micromamba", "create", "-y", "-q", "-p", prefix, "-c", "conda-forge", "nodejs=22") !== 0
) {
  console.error("This needs Node 22 or later. Run it with one, or put micromamba on PATH, which can install one.");
  process.exit(1);
}
process.exit(run(node, ...process.argv.slice(2)));
