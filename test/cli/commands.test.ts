import { chmodSync, existsSync, lstatSync, readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { compile, createRuntime } from "../../src/index.ts";
import { chain, counter, SHOUT_NODE, SHOUTING } from "./graphs.ts";
import { CLI, inFolder, jsonLines, run } from "./programs.ts";

const MISSPELT = chain([
  { id: "begin", type: "start" },
  { id: "wait", type: "delay", fields: { secnods: 2 } },
]);

describe("check", () => {
  test("names the file, graph, node, field, cause and fix", () => {
    const { cuewire } = inFolder({ "good.json": counter(), "bad.json": MISSPELT });
    expect(cuewire("check", "good.json")).toMatchObject({ status: 0, stdout: "Checked 1 file: no problems.\n" });
    const { status, stdout } = cuewire("check", "bad.json", "good.json");
    expect(status).toBe(1);
    expect(stdout).toMatch(/^bad.json: graph "main", node "wait", field "secnods": error: .* Did you mean "seconds"/);
  });

  test("shows advice as a warning, which does not fail it", () => {
    const { cuewire } = inFolder({ g: chain([{ id: "orphan", type: "log" }]) });
    expect(cuewire("check", "g")).toMatchObject({ status: 0, stdout: expect.stringMatching(/node "orphan": warning/) });
  });

  test("gives every unreadable file a diagnostic, in one JSON array", () => {
    const text = JSON.stringify(counter({ name: "Café" }));
    const { cuewire } = inFolder({
      cut: text.slice(0, 50),
      latin: Buffer.from(text, "latin1"),
      marked: `\uFEFF${text}`,
    });
    const { status, stdout } = cuewire("check", "--json", "cut", "latin", "marked", "missing", ".");
    expect(status).toBe(1);
    expect(JSON.parse(stdout).map(({ file, message }) => [file, message])).toEqual([
      ["cut", "The file ends too soon."],
      ["latin", "The file is not UTF-8 text. Save it as UTF-8."],
      ["missing", "There is no such file."],
      [".", "This folder is not a project, for it has no cuewire.json."],
    ]);
  });
});

describe("run", () => {
  const scenarios = [{ name: "from ten", until: 2, inputs: [{ at: 0.5, set: { n: 10 } }] }];

  test("takes a scenario's inputs, and --until overrides its length", () => {
    const { cuewire } = inFolder({ g: counter({ scenarios }) });
    const options = ["--until", "3", "--fps", "7", "--restore-every", "0.3", "--json"];
    expect(jsonLines(cuewire("run", "g", "--scenario", "from ten", ...options).stdout)).toEqual(
      [1, 2, 3].map((at) => ({ at, kind: "log", text: String(10 + at) })),
    );
  });

  test("keeps a graph's text from steering the terminal", () => {
    const say = { id: "say", type: "log", fields: { text: "a\u001b[2Jb\nc" } };
    const { cuewire } = inFolder({ g: chain([{ id: "begin", type: "start" }, say]) });
    expect(cuewire("run", "g").stdout).toBe("        0 s  log      a\\x1b[2Jb\\nc\n");
  });

  test("stops quietly when its reader goes away", () => {
    const { folder } = inFolder({ g: counter({}, 0.0001) });
    const pipeline = 'set -o pipefail; timeout 50 "$@" run g --until 1000000 --json | head -1';
    expect(run("bash", ["-c", pipeline, "bash", process.execPath, ...CLI], folder)).toEqual({
      status: 0,
      stdout: '{"at":0.0001,"kind":"log","text":"1"}\n',
      stderr: "",
    });
  });

  test.runIf(existsSync("/dev/full")).each(["run g --until 5", "schema"])("%s fails if it cannot write", (args) => {
    const { folder } = inFolder({ g: counter() });
    const { status, stderr } = run(
      "bash",
      ["-c", `"$@" ${args} > /dev/full`, "bash", process.execPath, ...CLI],
      folder,
    );
    expect([status, stderr]).toEqual([1, expect.stringMatching(/^error: The output could not be written: ENOSPC/)]);
  });

  test("waits for a reader that pauses, and keeps nothing meanwhile", () => {
    const { folder } = inFolder({ g: counter({}, 0.0001) });
    // The run cannot end until its 2 MB have been read, so `ended` must come after `reading`.
    const pipeline = '("$@" run g --until 5 --json; echo ended >&2) | (head -c 1; sleep 3; echo reading >&2; wc -l)';
    const { stdout, stderr } = run("bash", ["-c", pipeline, "bash", process.execPath, ...CLI], folder);
    expect([stdout, stderr]).toEqual(["{50000\n", "reading\nended\n"]);
  });

  test.each([
    [["run", "g", "--scenario", "from tne"], 'Did you mean "from ten"?'],
    [["run", "g", "--fps", "0"], "It must be a number from"],
    [["edit", "--port", "80.5"], "It must be a whole number."],
    [["rnu", "g"], "Did you mean run?"],
    [["build", "g", "-o", "g.json"], "must end in .js or .mjs"],
    [[], "Usage: cuewire"],
  ])("%j is wrong usage", (args, message) => {
    const { cuewire } = inFolder({ g: counter({ scenarios }) });
    expect(cuewire(...args)).toEqual({ status: 2, stdout: "", stderr: expect.stringContaining(message) });
  });
});

test("test shows each first difference, and goes on past a broken file", () => {
  const scenarios = [
    { name: "right", until: 1, expect: [{ at: 1, text: "1" }] },
    { name: "wrong", until: 3, expect: [{ text: "1" }, { text: "3" }] },
    { name: "impossible", until: 1, inputs: [{ at: 0, emit: "nothing" }] },
  ];
  const { cuewire } = inFolder({ bad: MISSPELT, g: counter({ scenarios }) });
  const { status, stdout, stderr } = cuewire("test", "bad", "g");
  expect(status).toBe(1);
  expect(stderr).toContain("secnods");
  expect(stdout.split("\n").map((line) => line.trim())).toEqual([
    "pass  g: right",
    "FAIL  g: wrong",
    "Output 2 differs.",
    'expected  {"text":"3"}',
    'got       {"at":2,"kind":"log","text":"2"}',
    "FAIL  g: impossible",
    expect.stringContaining('There is no event "nothing"'),
    "1 passed, 2 failed, 1 file with errors.",
    "",
  ]);
});

test("fmt loses nothing, and leaves alone what it cannot read", () => {
  const document = { ...SHOUTING, extra: { from: "another tool" } };
  const { cuewire, read } = inFolder({ g: document, cut: '{"cuewire": 2, "gra' });
  const before = read("g");
  expect(cuewire("fmt", "--check", "g")).toMatchObject({ status: 1, stdout: "Not formatted: g\n" });
  expect(read("g")).toBe(before);
  expect(cuewire("fmt", "cut", "g")).toMatchObject({ status: 1, stdout: "Formatted g\n" });
  expect(read("cut")).toBe('{"cuewire": 2, "gra');
  expect(JSON.parse(read("g"))).toEqual(document);
  expect(cuewire("fmt", "--check", "g")).toMatchObject({ status: 0, stdout: "" });
});

test("build writes nothing for a file with errors", () => {
  const { cuewire, folder } = inFolder({ bad: MISSPELT });
  expect(cuewire("build", "bad", "-o", "out.js").status).toBe(1);
  expect(existsSync(join(folder, "out.js"))).toBe(false);
});

test.each([
  ["game.js", "game.d.ts"],
  ["game.d.ts", "game.js"],
])("build refuses a hand-written %s, and writes no %s", (mine, other) => {
  const { cuewire, folder, read } = inFolder({ g: counter(), [mine]: "// My own work\n" });
  expect(cuewire("build", "g", "-o", "game.js")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(`${mine}, which Cuewire did not write`),
  });
  expect(read(mine)).toBe("// My own work\n");
  expect(existsSync(join(folder, other))).toBe(false);
});

test.each([
  ["build", "folder.js", "it is a folder"],
  ["bundle", "folder.js", "it is a folder"],
  ["build", "g/out.js", "its path leads through a file"],
  ["bundle", "g/out.json", "its path leads through a file"],
])("%s says why it cannot write %s", (command, out, cause) => {
  const { cuewire } = inFolder({ g: counter(), "folder.js/kept": "" });
  expect(cuewire(command, "g", "-o", out)).toMatchObject({
    status: 2,
    stderr: `error: The output cannot be ${out}: ${cause}.\n`,
  });
});

test("test fails for a misspelt key, which would leave a scenario expecting nothing", () => {
  const { cuewire } = inFolder({
    g: { ...chain([]), scenarios: [{ name: "s", until: 1, expects: [{ kind: "log" }] }] },
  });
  const { status, stdout, stderr } = cuewire("test", "g");
  expect(stderr).toMatch(/^g: scenarios\[0]: warning: .*Did you mean "expect"/);
  expect([status, stdout]).toEqual([1, expect.stringMatching(/FAIL[^]*Did you mean "expect"/)]);
});

test("an input after a scenario's end fails its test, and run says so unless it is told where to stop", () => {
  const { cuewire } = inFolder({
    g: { ...chain([]), scenarios: [{ name: "s", until: 1, inputs: [{ at: 2, add: "A" }] }] },
  });
  const said = expect.stringContaining('Input 1 (at 2 s) comes after "until" (1 s)');
  expect(cuewire("test", "g")).toMatchObject({ status: 1, stdout: said });
  expect(cuewire("run", "g", "--scenario", "s")).toMatchObject({ status: 0, stderr: said });
  expect(cuewire("run", "g", "--scenario", "s", "--until", "0.5")).toMatchObject({ status: 0, stderr: "" });
});

test("build replaces an empty file, and its own output", () => {
  const { cuewire, read } = inFolder({
    first: counter(),
    second: chain([{ id: "later", type: "start" }]),
    "game.js": "",
  });
  for (const graph of ["first", "second"]) expect(cuewire("build", graph, "-o", "game.js").status).toBe(0);
  expect(read("game.js")).toContain("later");
});

describe("--nodes", () => {
  test.each([
    ["nodes.mjs", SHOUT_NODE],
    ["nodes.ts", `export const unrelated: number | null = null;\n${SHOUT_NODE}`],
  ])("loads %s", (name, source) => {
    const { cuewire } = inFolder({ g: SHOUTING, [name]: source });
    expect(cuewire("test", "g", "--nodes", name)).toMatchObject({
      status: 0,
      stdout: "pass  g: loud\n1 passed, 0 failed.\n",
    });
  });

  test.each([
    ["export default [", "ParseError: Unexpected token\\s+\\S+nodes.mjs:1:16"],
    ["export const speed = 1;", "It exports no nodes."],
    [SHOUT_NODE.replace('type: "shout"', 'type: "delay"'), 'There is already a node type "delay".'],
  ])("explains a module that gives no usable nodes (%#)", (source, cause) => {
    const { cuewire } = inFolder({ g: SHOUTING, "nodes.mjs": source });
    const { status, stderr } = cuewire("check", "g", "--nodes", "nodes.mjs");
    expect(status).toBe(1);
    expect(stderr).toMatch(new RegExp(`^error: Cannot load nodes from nodes.mjs: (${cause})`));
  });
});

describe("writing", () => {
  const long = JSON.stringify(chain(Array.from({ length: 400 }, (_, i) => ({ id: `n${i}`, type: "log" }))));
  const short = JSON.stringify(counter());

  test.each([
    [["fmt", "long", "short"], "long"],
    [["rename", "long", "node", "main/n1", "other"], "long"],
    [["build", "long", "-o", "out.js"], "out.js"],
  ])("%j on a nearly full disk says so, and leaves the old file and no other", (args, target) => {
    const { folder, read } = inFolder({ long, short });
    const result = run("bash", ["-c", 'ulimit -f 8; exec "$@"', "bash", process.execPath, ...CLI, ...args], folder);
    expect(result).toMatchObject({ status: 1, stderr: expect.stringContaining(`${target} was not written`) });
    expect([read("long"), readdirSync(folder).toSorted()]).toEqual([long, ["long", "short"]]);
    expect(read("short") === short).toBe(args[0] !== "fmt");
  });

  test.skipIf(process.getuid() === 0)("fmt leaves a read-only file, and goes on to the next", () => {
    const { folder, cuewire, read } = inFolder({ locked: short, free: short });
    chmodSync(join(folder, "locked"), 0o444);
    const result = cuewire("fmt", "locked", "free");
    expect(result).toMatchObject({
      status: 1,
      stdout: "Formatted free\n",
      stderr: expect.stringContaining("read-only"),
    });
    expect(read("locked")).toBe(short);
  });

  test("fmt writes through a link, and keeps a format 1 file's number", () => {
    const { folder, cuewire, read } = inFolder({ real: { ...counter(), cuewire: 1 } });
    symlinkSync("real", join(folder, "link"));
    expect(cuewire("fmt", "link").status).toBe(0);
    expect([lstatSync(join(folder, "link")).isSymbolicLink(), read("real")]).toEqual([
      true,
      expect.stringMatching(/^{\n {2}"cuewire": 1,/),
    ]);
  });
});

describe("rename and check --against", () => {
  const old = {
    ...chain([
      { id: "begin", type: "start" },
      { id: "pay", type: "set", fields: { variable: "gold", value: 5 } },
      { id: "wait", type: "delay", fields: { seconds: 9 } },
    ]),
    variables: [{ name: "gold", type: "int" }],
  };
  const runtime = createRuntime(compile(old));
  runtime.tick(1);
  const files = { old, g: old, save: runtime.snapshot() };

  test("a rename loses nothing of any save", () => {
    const { cuewire, read } = inFolder(files);
    expect(cuewire("rename", "g", "variable", "gold", "coins").stdout).toBe(
      'Renamed the variable "gold" to "coins" in 2 places.\n',
    );
    expect(cuewire("rename", "g", "node", "main/begin", "main/first").status).toBe(0);
    expect(cuewire("rename", "g", "graph", "main", "bank").status).toBe(0);
    expect(read("g")).toContain('["first.out", "pay.in"]');
    for (const against of ["old", "save"]) expect(cuewire("check", "g", "--against", against).status).toBe(0);
  });

  test.each(["old", "save"])("the same edits by hand fail against %s, which names each loss", (against) => {
    const { cuewire } = inFolder({
      ...files,
      g: JSON.stringify(old).replaceAll("gold", "coins").replaceAll("begin", "first"),
    });
    const { status, stdout } = cuewire("check", "g", "--against", against);
    expect([status, stdout.split("\n").slice(0, -2)]).toEqual([
      1,
      [expect.stringContaining('"gold"'), expect.stringContaining('"main/begin"')],
    ]);
  });

  test.each([
    [["rename", "g", "variable", "glod", "x"], 1, /Did you mean "gold"/],
    [["rename", "g", "node", "pay", "x"], 1, /GRAPH\/ID/],
    [["rename", "g", "node", "main/pay", "wait"], 1, /used twice/],
    [["rename", "g", "colour", "a", "b"], 2, /kind must be one of/],
    [["check", "g", "--against", "absent"], 1, /^error: absent: There is no such file/],
  ])("%j is refused, and changes nothing", (args, status, message) => {
    const { cuewire, read } = inFolder(files);
    expect(cuewire(...args)).toMatchObject({ status, stderr: expect.stringMatching(message) });
    expect(read("g")).toBe(read("old"));
  });
});
