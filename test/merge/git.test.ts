import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { printDocument } from "../../src/document/print.ts";
import { CLI, folderWith } from "../cli/programs.ts";
import { adding, guardGame, nodeIn, repositoryIn } from "./repository.ts";

const FILE = "guard.cuewire.json";
const repository = (files) => repositoryIn(folderWith({}), CLI, files);
const timeout = (seconds) => (document) => (nodeIn(document, "chase").fields.timeout = seconds);
const sayGold = adding("tell", "log", { text: { expr: "`${gold}`" } });
const renameGold = ({ variables: [gold] }) => Object.assign(gold, { name: "coins", uid: "gold" });

function setUp(files, ...options) {
  const made = repository(files);
  expect(made.cuewire("init", ...options).status).toBe(0);
  return made;
}

function project() {
  const { variables, events, ...part } = guardGame();
  return setUp({ "cuewire.json": { cuewire: 2, variables, events, graphs: [] }, [FILE]: part });
}

test("init makes a project, keeps what .gitattributes and a hook hold, and can be run again", () => {
  const { cuewire, text, read } = repository({
    "my game's/.gitattributes": "*.png binary\r\n*.wav binary",
    ".git/hooks/post-rewrite": "#!/bin/sh\necho mine\n",
  });
  expect(cuewire("init", "my game's").stdout).toMatch(/post-rewrite is not Cuewire's to write/);
  expect(cuewire("init", "my game's").stdout).not.toMatch(/Made|Added/);
  expect(text("my game's/.gitattributes")).toBe(
    "*.png binary\r\n*.wav binary\r\n*.cuewire.json merge=cuewire diff=cuewire\r\ncuewire.json merge=cuewire diff=cuewire\r\n",
  );
  expect(text(".git/hooks/post-rewrite")).toBe("#!/bin/sh\necho mine\n");
  expect(read("my game's/cuewire.json").name).toBe("my game's");
});

test("init at the top of a clone whose game is in a folder makes no second project", () => {
  const { cuewire, must } = repository({ "game/cuewire.json": guardGame() });
  expect(cuewire("init").stdout).toMatch(/Git now compares/);
  expect(must("status", "--short")).toBe("?? .gitattributes\n?? game/\n");
});

test("merge, cherry-pick and rebase keep two new nodes of one name, whatever the branch and the file are called", () => {
  const [file, branch] = ["-$(touch hit) '%A'.cuewire.json", "$(touch${IFS}hit);`x`"];
  const { must, diverge, edit, text, read, folder } = setUp({ [file]: guardGame() }, "--git-only");
  diverge(
    () => edit(file, (game) => [adding("delay", "delay", { seconds: 1 })(game), (nodeIn(game, "chase").at = [9, 9])]),
    () => edit(file, (game) => [adding("delay", "delay", { seconds: 2 })(game), timeout(5)(game)]),
    branch,
  );
  const results = ["merge", "cherry-pick", "rebase"].map((command) => {
    must("checkout", "-B", "trial", "main");
    must(command, branch);
    return text(file);
  });
  expect(new Set(results).size).toBe(1);
  const { nodes, wires } = read(file).graphs[0];
  expect(nodes.slice(1).map(({ id, fields }) => [id, fields.timeout ?? fields.seconds])).toEqual([
    ["chase", 5],
    ["rest", undefined],
    ["delay", 2],
    ["delay2", 1],
  ]);
  expect([nodes[1].at, wires.length]).toEqual([[9, 9], 4]);
  expect(nodes[3].at).not.toEqual(nodes[4].at);
  expect(existsSync(join(folder, "hit"))).toBe(false);
});

test("git diff reads as sentences, and cuewire diff adds what plays differently", () => {
  const { must, cuewire, edit, commit } = setUp({ [FILE]: guardGame() }, "--git-only");
  commit();
  edit(FILE, (game) => (nodeIn(game, "rest").at = [0, 500]));
  expect(cuewire("diff", "HEAD", FILE).status).toBe(0);
  edit(FILE, timeout(5));
  const changes = "guard: chase now gives up after 5 s, was 3 s\n\nLayout\n  guard: moved rest\n";
  expect(must("diff")).toBe(`==> ${FILE} <==\n${changes}\n`);
  const { status, stdout } = cuewire("diff", "HEAD", FILE);
  expect(status).toBe(1);
  expect(stdout.replace(changes, "").replace(/ +/g, " ")).toBe(
    "\nIn play\n 1 of 1 scenario plays differently.\n one sighting:\n was 4 s log resting\n now 6 s log resting\n",
  );
  expect(cuewire("diff", "nowhere", FILE)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("is not a file"),
  });
});

test("a conflict stops git and fails check until it is settled, and in a rebase mine is still my own", () => {
  const { git, must, cuewire, diverge, edit, read } = setUp({ [FILE]: guardGame() }, "--git-only");
  diverge(
    () => edit(FILE, timeout(4)),
    () => edit(FILE, timeout(5)),
  );
  const sides = "Mine: chase now gives up after 4 s, was 3 s. Theirs: chase now gives up after 5 s, was 3 s.";
  expect(git("rebase", "other")).toMatchObject({ status: 1, all: expect.stringContaining(sides) });
  must("rebase", "--abort");
  expect(git("merge", "other")).toMatchObject({ status: 1, all: expect.stringContaining(sides) });
  expect(cuewire("check", FILE)).toMatchObject({ status: 1, stdout: expect.stringContaining(sides) });
  expect(cuewire("settle", FILE, "theirs", "1").status).toBe(0);
  must("commit", "--all", "--no-edit");
  expect(read(FILE)).toEqual(JSON.parse(must("show", `other:${FILE}`)));
});

test.each([
  ["base", "{", "ends too soon"],
  ["ours", '{ "cuewire": 99 }', "format 99"],
  ["theirs", "", "is empty"],
])("if %s cannot be read, ours is left as it was", (which, contents, cause) => {
  const files = { base: guardGame(), ours: { ...guardGame(), name: "Ours" }, theirs: guardGame(), [which]: contents };
  const { cuewire, text } = repository(files);
  const before = text("ours");
  const { status, stderr } = cuewire("merge", "base", "ours", "theirs");
  expect([status, text("ours")]).toEqual([2, before]);
  expect(stderr).toMatch(new RegExp(`ours was not merged.* ${which} cannot be read.*${cause}`));
});

test("merging with no change gives the other side's own bytes, even in an old format and layout", () => {
  const changed = JSON.stringify({ ...guardGame(), cuewire: 1, name: "Changed" }, null, 1);
  const base = printDocument({ ...guardGame(), cuewire: 1 });
  const { cuewire, text } = repository({ base, ours: base, theirs: changed });
  expect([cuewire("merge", "base", "ours", "theirs").status, text("ours")]).toEqual([0, changed]);
  expect([cuewire("merge", "base", "ours", "base").status, text("ours")]).toEqual([0, changed]);
});

test("in a clone that is not set up, cuewire merge makes a merge of git's markers", () => {
  const { git, must, cuewire, diverge, edit, read, text } = repository({ [FILE]: guardGame() });
  diverge(
    () => edit(FILE, adding("delay", "delay", { seconds: 1 })),
    () => edit(FILE, adding("delay", "delay", { seconds: 2 })),
  );
  for (const args of [[FILE], []]) {
    git("merge", "other");
    expect(text(FILE)).toContain("<<<<<<<");
    expect(cuewire("merge", ...args).status).toBe(0);
    expect(read(FILE).graphs[0].wires.map(([, to]) => to)).toEqual(["chase.in", "rest.in", "delay.in", "delay2.in"]);
    must("reset", "--hard");
  }
});

describe("across a project's files", () => {
  test("a rename reaches a new use in a file that git would take as it is", () => {
    const { git, must, diverge, edit, read } = project();
    diverge(
      () => edit("cuewire.json", renameGold),
      () => edit(FILE, sayGold),
    );
    for (const command of ["merge", "cherry-pick", "rebase"]) {
      must("checkout", "-B", "trial", "main");
      expect(git(command, "other").all).toContain(`Merged ${FILE} by meaning`);
      must("commit", ...(command === "rebase" ? ["--all", "-m", "Follow"] : ["--no-edit"]));
      expect(nodeIn(read(FILE), "tell").fields.text.expr).toBe("`${coins}`");
      expect(must("status", "--porcelain")).toBe("");
    }
  });

  test("and a file that both have changed, with no stop", () => {
    const { must, diverge, edit, read } = project();
    diverge(
      () => [edit("cuewire.json", renameGold), edit(FILE, timeout(4))],
      () => edit(FILE, sayGold),
    );
    for (const command of ["merge", "cherry-pick", "rebase"]) {
      must("checkout", "-B", "trial", "main");
      must(command, "other");
      expect(nodeIn(read(FILE), "tell").fields.text.expr).toBe("`${coins}`");
    }
  });

  test("removing what the other side now uses is a conflict, which is raised once", () => {
    const { git, must, cuewire, diverge, edit, read } = project();
    diverge(
      () => edit("cuewire.json", (game) => (game.variables = [])),
      () => edit(FILE, sayGold),
    );
    expect(git("merge", "other").all).toContain("Mine: removed the variable gold (int). Theirs: added tell");
    expect(must("status", "--porcelain")).toBe(`UU ${FILE}\n`);
    cuewire("settle", ".", "theirs");
    must("commit", "--all", "--no-edit");
    expect(read("cuewire.json").variables).toEqual([{ name: "gold", type: "int" }]);
    expect(cuewire("check", ".").status).toBe(0);
  });

  test("an edit follows a graph that the other side has moved to another file", () => {
    const { git, must, cuewire, diverge, edit, read } = project();
    const move = () => {
      edit("cuewire.json", (game) => (game.graphs = read(FILE).graphs));
      edit(FILE, (part) => (part.graphs = []));
    };
    diverge(move, () => edit(FILE, timeout(5)));
    expect(git("rebase", "other")).toMatchObject({ status: 1, all: expect.stringContaining('Run "cuewire merge"') });
    expect(cuewire("merge").status).toBe(0);
    must("add", "--all");
    must("rebase", "--continue");
    expect(nodeIn(read("cuewire.json"), "chase").fields.timeout).toBe(5);
    expect(must("status", "--porcelain")).toBe("");
  });

  test("git's output numbers the conflicts of several files as check and settle do", () => {
    const { git, diverge, edit, cuewire } = project();
    const change = (number) => () => {
      edit("cuewire.json", (game) => (game.variables[0].value = number));
      edit(FILE, (game) => (nodeIn(game, "chase").fields.timeout = number));
    };
    diverge(change(4), change(5));
    const numbered = ({ all }) => all.match(/Conflict \d: [^.]*/g).sort();
    expect(numbered(git("merge", "other"))).toEqual([
      "Conflict 1: Both sides changed the variable gold",
      "Conflict 2: Both sides changed the node chase",
    ]);
    expect(numbered(cuewire("check", "."))[1]).toMatch(/2.*chase/);
  });

  test("a row that one side takes out of a spreadsheet is missed by the other's new use", () => {
    const { git, diverge, edit, write, folder } = project();
    write("foes.csv", "id,count\nbats,3\nrats,2\n");
    write("spare.cuewire.json", { cuewire: 2, name: "Spare", graphs: [{ name: "spare" }] });
    edit("cuewire.json", (game) => (game.tables = [{ name: "foes", columns: { count: "int" }, from: "foes.csv" }]));
    diverge(
      () => [write("foes.csv", "id,count\nbats,3\n"), rmSync(join(folder, "spare.cuewire.json"))],
      () => edit(FILE, adding("tell", "log", { text: { expr: '`${foes["rats"].count}`' } })),
    );
    expect(git("merge", "other")).toMatchObject({ status: 1, all: expect.stringMatching(/Conflict 1.*rats/) });
    expect(existsSync(join(folder, "spare.cuewire.json"))).toBe(false);
  });
});
