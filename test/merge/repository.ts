/** A real git repository in a folder of its own, and a small game to keep in it. */
import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { printDocument } from "../../src/document/print.ts";

/** Nothing of this machine's own git settings, nor of a repository that the tests are run from. */
export const GIT_ENV = {
  ...Object.fromEntries(Object.entries(process.env).filter(([key]) => !key.startsWith("GIT_"))),
  GIT_CONFIG_GLOBAL: "/dev/null",
  GIT_CONFIG_NOSYSTEM: "1",
  GIT_EDITOR: "true",
  GIT_AUTHOR_NAME: "Test",
  GIT_AUTHOR_EMAIL: "test@example.com",
  GIT_COMMITTER_NAME: "Test",
  GIT_COMMITTER_EMAIL: "test@example.com",
};

export function guardGame() {
  return {
    cuewire: 2,
    variables: [{ name: "gold", type: "int" }],
    events: [{ name: "seen" }],
    graphs: [
      {
        name: "guard",
        nodes: [
          { id: "spot", type: "on", at: [0, 0], fields: { event: "seen" } },
          { id: "chase", type: "waitUntil", at: [320, 0], fields: { if: { expr: "now > 100" }, timeout: 3 } },
          { id: "rest", type: "log", at: [640, 0], fields: { text: "resting" } },
        ],
        wires: [
          ["spot.out", "chase.in"],
          ["chase.timeout", "rest.in"],
        ],
      },
    ],
    scenarios: [{ name: "one sighting", until: 10, inputs: [{ at: 1, emit: "seen" }] }],
  };
}

export const nodeIn = (document, id) => document.graphs.flatMap(({ nodes }) => nodes).find((node) => node.id === id);

/** Adds a node after `spot`. */
export const adding =
  (id, type, fields, more = {}) =>
  ({ graphs: [graph] }) => {
    graph.nodes.push({ id, type, at: [320, 240], fields, ...more });
    graph.wires.push(["spot.out", `${id}.in`]);
  };

export function repositoryIn(folder: string, cli: string[], files: Record<string, object | string>) {
  const run = (command, args) => {
    const { status, stdout, stderr } = spawnSync(command, args, { cwd: folder, env: GIT_ENV, encoding: "utf8" });
    return { status, stdout, stderr, all: stdout + stderr };
  };
  const git = (...args) => run("git", args);
  const must = (...args) => {
    const { status, stdout, all } = git(...args);
    if (status !== 0) throw new Error(`git ${args.join(" ")}: ${all}`);
    return stdout;
  };
  const text = (path) => readFileSync(join(folder, path), "utf8");
  const read = (path) => JSON.parse(text(path));
  const write = (path, contents) => {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), typeof contents === "string" ? contents : printDocument(contents));
  };
  const edit = (path, change) => {
    const document = read(path);
    change(document);
    write(path, document);
  };
  const commit = (message = "Work") => {
    must("add", "--all");
    must("commit", "--allow-empty", "-m", message);
  };
  /** Commits `theirs` on the branch `other`, and `mine` on `main`. */
  const diverge = (mine, theirs, other = "other") => {
    commit("Start");
    must("checkout", "-B", other);
    theirs();
    commit("Theirs");
    must("checkout", "main");
    mine();
    commit("Mine");
  };
  must("init", "--initial-branch=main");
  for (const [path, contents] of Object.entries(files)) write(path, contents);
  const cuewire = (...args) => run(process.execPath, [...cli, ...args]);
  return { folder, git, must, cuewire, text, read, write, edit, commit, diverge };
}
