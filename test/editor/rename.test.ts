import { readdirSync, readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { analyze } from "../../src/compiler/check/analyze.ts";
import { check, compile, parseDocument } from "../../src/index.ts";
import { standardLibrary } from "../../src/nodes/library.ts";
import { EditRefused } from "../../src/refactor/edits/scope.ts";
import { applyRenaming, planRename } from "../../src/refactor/names/rename.ts";
import { testScenario } from "../../src/sandbox/expectations.ts";

function renamed(document, id, name) {
  const copy = structuredClone(document);
  applyRenaming(copy, planRename(document, standardLibrary, id, name));
  return copy;
}

const log = (id, expr) => ({ id, type: "log", fields: { text: { expr } } });
const chain = (...ids) => ids.slice(1).map((id, i) => [`${ids[i]}.out`, `${id}.in`]);
const texts = (document) =>
  document.graphs.flatMap(({ nodes }) => nodes.flatMap((node) => node.fields?.text?.expr ?? []));

const file = {
  cuewire: 2,
  variables: [
    { name: "hp", type: "int" },
    { name: "hpMax", type: "int" },
    { name: "x", type: "int", per: "entity" },
  ],
  events: [{ name: "hit", args: { damage: "int", crit: "bool" } }],
  scene: { zones: [{ name: "pit", min: [0, 0, 0], max: [1, 1, 1] }], props: [{ id: "crate", values: { x: 1 } }] },
  graphs: [
    {
      name: "main",
      nodes: [
        { id: "struck", type: "on", fields: { event: "hit" } },
        { id: "write", type: "set", fields: { variable: "hp", value: { expr: "hp - damage" } } },
        log("say", '`hp ${hp}/${hpMax}` + "hp" + struck.damage + [1].some(n => n > hp)'),
        log(
          "where",
          'who.x + who.position.x + players().map(p => p.x + p.position.x)[0] + (inside(who, "pit") ? "pit" : "")',
        ),
        { id: "use", type: "subgraph", fields: { graph: "helper" }, rows: [{ id: "amount", value: { expr: "hp" } }] },
        log("after", "result + use.result"),
        { id: "again", type: "send", fields: { event: "hit", delay: 9 }, rows: [{ id: "damage" }] },
      ],
      wires: [
        ...chain("struck", "write", "say", "where"),
        ["where.out", "use.enter"],
        ["use.done", "after.in"],
        ["after.out", "again.in"],
        ["struck.damage", "again.damage"],
      ],
    },
    {
      name: "helper",
      subgraph: true,
      nodes: [
        { id: "enter", type: "input", rows: [{ id: "amount", type: "int" }] },
        { id: "done", type: "output", rows: [{ id: "result", type: "int", value: { expr: "amount + hp" } }] },
      ],
      wires: chain("enter", "done"),
    },
  ],
  scenarios: [
    {
      name: "s",
      until: 1,
      inputs: [
        { at: 0, set: { hp: 5 } },
        { at: 0, emit: "hit", args: { damage: 1 } },
      ],
    },
  ],
};

const withoutUids = (document) => JSON.stringify(document, (key, value) => (/^uids?$/.test(key) ? undefined : value));

describe("a rename follows", () => {
  test("a variable into nodes, subgraphs and scenarios, leaving longer names and text alone", () => {
    expect(check(file)).toEqual([]);
    const after = renamed(file, "variable 0", "health");
    expect(texts(after)[0]).toBe('`hp ${health}/${hpMax}` + "hp" + struck.damage + [1].some(n => n > health)');
    expect(after.graphs[0].nodes[1].fields).toEqual({ variable: "health", value: { expr: "health - damage" } });
    expect(after.graphs[1].nodes[1].rows[0].value.expr).toBe("amount + health");
    expect(after.scenarios[0].inputs[0].set).toEqual({ health: 5 });
  });

  test("a per-entity variable, but not a vector's member of the same name", () => {
    const after = renamed(file, "variable 2", "team");
    expect(texts(after)[1]).toContain("who.team + who.position.x + players().map(p => p.team + p.position.x)");
    expect(after.scene.props[0].values).toEqual({ team: 1 });
  });

  test("an argument into signals, rows, wires and scenarios, in its old position", () => {
    const after = renamed(file, "event 0 argument 0", "harm");
    expect(withoutUids(after)).toBe(JSON.stringify(file).replaceAll("damage", "harm"));
  });

  test.each([
    ["graph 1", "helper"],
    ["graph 1 node 0", "enter"],
    ["graph 1 node 1", "done"],
    ["graph 1 node 0 row 0", "amount"],
    ["graph 1 node 1 row 0", "result"],
    ["graph 0 node 0", "struck"],
    ["event 0", "hit"],
  ])("%s (%s) everywhere", (id, old) => {
    expect(withoutUids(renamed(file, id, "fresh"))).toBe(JSON.stringify(file).replaceAll(old, "fresh"));
  });

  test("a zone into inside(), quoting the name", () => {
    expect(texts(renamed(file, "zone 0", 'the "hole"'))[1]).toContain('(inside(who, "the \\"hole\\"") ? "pit" : "")');
  });

  test("a name in a half-written expression and in a node of an unknown type", () => {
    const broken = {
      ...file,
      graphs: [{ name: "main", nodes: [log("a", "hp + (hpMax *"), { ...log("b", "hp"), type: "mystery" }] }],
    };
    expect(texts(renamed(broken, "variable 0", "life"))).toEqual(["life + (hpMax *", "life"]);
  });
});

test.each([
  ["a signal value would hide", "variable 0", "damage", /would change the meaning of the node "write"/],
  ["an arrow's parameter would capture", "variable 0", "n", /would change the meaning of the node "say"/],
  ["would hide a variable", "event 0 argument 0", "hp", /would change the meaning/],
  ["is one of the sender's own fields", "event 0 argument 0", "delay", /a wire into "again"/],
  ["a sibling has", "variable 0", "hpMax", /used twice/],
  ["another argument has", "event 0 argument 0", "crit", /already used/],
  ["is reserved", "variable 0", "who", /already has a meaning/],
  ["is no identifier", "graph 0 node 0", "a.b", /letters, digits/],
  ["is empty", "event 0", "", /cannot be empty/],
])("a name that %s is refused", (_, id, name, reason) => {
  expect(() => renamed(file, id, name)).toThrow(reason);
});

const files = ["test/cases/basic", "test/cases/full", "examples"]
  .flatMap((folder) => readdirSync(folder).map((name) => `${folder}/${name}`))
  .filter((path) => path.endsWith(".cuewire.json"))
  .map((path) => parseDocument(readFileSync(path, "utf8")));

function declaredIn(document) {
  return analyze(document, standardLibrary, { references: true })
    .references.filter(({ declares }) => declares)
    .map(({ targets, name }) => ({ id: targets[0], name }));
}

/** With its quoted names left out, the generated code is the same as long as every name means what it did. */
const codeOf = (document) => Object.values(compile(document).source).map((code) => code.replace(/"[^"]*"/g, '""'));

test("any rename is refused, or leaves the same program and can be renamed back", () => {
  const awkward = [
    "fresh",
    "constructor",
    "__proto__",
    "length",
    "value",
    "out",
    "in",
    "item",
    "n",
    "x",
    "p",
    "id",
    "self",
    "count",
    "who",
    "position",
    "min",
  ];
  let accepted = 0;
  fc.assert(
    fc.property(fc.constantFrom(file, ...files), fc.nat(), fc.nat(), (document, which, choice) => {
      const declared = declaredIn(document);
      const { id, name: old } = declared[which % declared.length];
      const names = [...awkward, ...declared.map(({ name }) => name)];
      let after;
      try {
        after = renamed(document, id, names[choice % names.length]);
      } catch (thrown) {
        if (thrown instanceof EditRefused) return;
        throw thrown;
      }
      accepted++;
      expect(codeOf(after)).toEqual(codeOf(document));
      expect(declaredIn(after).find((other) => other.id === id).name).toBe(names[choice % names.length]);
      expect(codeOf(renamed(after, id, old))).toEqual(codeOf(document));
    }),
    { numRuns: 400, seed: 6 },
  );
  expect(accepted).toBeGreaterThan(150);
});

test("scenarios still pass once every declaration in their file has a new name", () => {
  for (const original of files.filter(
    (document) => !/"(fault|press)"/.test(JSON.stringify(document.scenarios ?? [])),
  )) {
    const ids = declaredIn(original).flatMap(({ id }) => (/^(variable|event|action|query|zone)/.test(id) ? [id] : []));
    const document = ids.reduce((sofar, id, i) => renamed(sofar, id, `name${i}`), original);
    const program = compile(document);
    for (const scenario of document.scenarios ?? []) expect(testScenario(program, scenario)).toBeUndefined();
  }
});
