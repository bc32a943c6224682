/**
 * Random edits of real files, and what a file says as plain facts. Every thing carries a mark in a key that Cuewire
 * does not know, so the facts follow a thing without any of the matching that is under test.
 */
import { readFileSync } from "node:fs";
import { check } from "../../src/api/compile.ts";
import { analyze } from "../../src/compiler/check/analyze.ts";
import { valueAt } from "../../src/document/name-ids.ts";
import { parseDocument } from "../../src/document/parse.ts";
import { standardLibrary as library } from "../../src/nodes/library.ts";
import { addNode, deleteNodes } from "../../src/refactor/edits/nodes.ts";
import { EditRefused, FreshNames } from "../../src/refactor/edits/scope.ts";
import { connect, insertOnWire, shiftWire } from "../../src/refactor/edits/wires.ts";
import { applyRenaming, planRenameIn } from "../../src/refactor/names/rename.ts";
import { respell } from "../../src/refactor/names/rewrite.ts";
import { applyEdits } from "../../src/refactor/versions/edits.ts";
import { GRAPH_FILES } from "../cli/programs.ts";
import { seededInts } from "../runtime/seeded.ts";

const MARK = "x-mark";
const LISTS = ["variables", "events", "actions", "graphs", "levels", "nodes", "zones", "props"];

export const RUNS = Number(process.env.CUEWIRE_RUNS ?? 120);
export const errorsIn = (document) => check(document).filter(({ severity }) => severity === "error");

function thingsIn(holder) {
  const own = LISTS.flatMap((list) => holder[list] ?? holder.scene?.[list] ?? []);
  return own.flatMap((thing) => [thing, ...thingsIn(thing)]);
}

export const BASES = GRAPH_FILES.map((file) => {
  const document = parseDocument(readFileSync(file, "utf8"));
  for (const [i, thing] of thingsIn(document).entries()) thing[MARK] = `m${i}`;
  return document;
}).filter((document) => errorsIn(document).length === 0);

class NothingToPick extends Error {}

/** Each changes only things that `pick` offers. Those that remove something come last. */
const EDITS = {
  addNode({ graph, nodeIn, mark, below, document, pick }) {
    const [from] = pick(graph.wires.filter(([end]) => nodeIn(end)));
    const id = add(graph, mark, below, "delay", { seconds: 1 + below(1000) });
    const read = pick([...(document.variables ?? []).map(({ name }) => name), "now"], true);
    const log = add(graph, `${mark}_log`, below, "log", { text: { expr: `\`${mark} \${${read}}\`` } });
    connect(graph, from, `${id}.in`, "signal");
    connect(graph, `${id}.out`, `${log}.in`, "signal");
  },
  addSource({ graph, mark, below, document, pick }) {
    const id = add(graph, mark, below, "on", { event: pick(document.events ?? [], true).name });
    connect(graph, `${id}.out`, `${add(graph, `${mark}_log`, below, "log", { text: mark })}.in`, "signal");
  },
  addVariable({ document, mark, below, graph }) {
    const name = new FreshNames((document.variables ??= []).map((each) => each.name)).take("score");
    document.variables.push({ name, type: "int", value: below(1e6), [MARK]: mark });
    add(graph, `${mark}_set`, below, "set", { variable: name, value: { expr: `${name} + ${below(1e6)}` } });
  },
  setField({ graph, pick, below }) {
    const { fields = {} } = pick(graph.nodes);
    const key = pick(Object.keys(fields).filter((each) => typeof fields[each] === "number"));
    fields[key] += 1 + below(3);
  },
  setNote: ({ graph, pick, mark }) => (pick(graph.nodes).note = mark),
  setUnknownKey: ({ document, pick, mark }) => (pick(thingsIn(document))["x-colour"] = mark),
  move: ({ graph, pick, below }) => (pick(graph.nodes, true).at = [below(2000), below(2000)]),
  rename({ document, pick, below, mark, isApart }) {
    const analysis = analyze(document, library, { references: true });
    const thing = pick(thingsIn(document));
    const { targets } = pick(analysis.references.filter((each) => declared(analysis.document, each) === thing));
    applyRenaming(document, planRenameIn(analysis, library, targets[0], isApart ? mark : `named${below(3)}`));
  },
  reorder({ graph, pick, below, nodeIn }) {
    shiftWire(graph, graph.wires.indexOf(pick(graph.wires.filter(([from]) => nodeIn(from)))), below(2) ? 1 : -1);
  },
  wire({ graph, pick, nodeIn }) {
    const own = graph.wires.filter(([from, to]) => nodeIn(from) && nodeIn(to));
    connect(graph, pick(own)[0], pick(own)[1], "signal");
  },
  insert({ graph, pick, nodeIn, mark, below }) {
    const wire = pick(graph.wires.filter(([from, to]) => nodeIn(from) && nodeIn(to)));
    const id = add(graph, mark, below, "delay", { seconds: 1 + below(1000) });
    insertOnWire(graph, graph.wires.indexOf(wire), `${id}.in`, `${id}.out`);
  },
  unwire({ graph, pick, nodeIn }) {
    graph.wires.splice(graph.wires.indexOf(pick(graph.wires.filter(([from, to]) => nodeIn(from) && nodeIn(to)))), 1);
  },
  removeNode({ graph, pick, nodeIn }) {
    const { id } = pick(graph.nodes.filter(({ type }) => type !== "state"));
    // Its wires go too, so they must be this side's to remove.
    pick([0].filter(() => graph.wires.every(([a, b]) => ![a, b].some(isAt(id)) || (nodeIn(a) && nodeIn(b)))));
    deleteNodes(graph, new Set([id]));
  },
  removeDeclaration({ document, pick, isApart }) {
    const list = pick(isApart ? [] : [document.variables ?? [], document.events ?? [], document.graphs]);
    const [{ name }] = list.splice(list.indexOf(pick(list)), 1);
    for (const graph of document.graphs) {
      const users = (graph.nodes ?? []).filter((node) => JSON.stringify([node.fields, node.rows]).includes(name));
      deleteNodes(graph, new Set(users.map(({ id }) => id)));
    }
  },
};

const isAt = (id) => (end) => end.startsWith(`${id}.`);

/** Half are added as the editor does it, and half as by someone who types the file. */
function add(graph, mark, below, type, fields) {
  const id = addNode(graph, { type, fields }, [below(3) * 300, 2000]);
  const node = Object.assign(graph.nodes.at(-1), { [MARK]: mark, uid: mark });
  if (below(2)) delete node.uid;
  return id;
}

function declared(document, { declares, path }) {
  return declares && ["name", "id"].includes(path.at(-1)) ? valueAt(document, path.slice(0, -1)) : undefined;
}

/** A version with a few edits, none of which brings an error. With `owns`, it edits only the things with such marks. */
export function edited(base, side: string, seed: number, owns?: (mark: string) => boolean) {
  const below = seededInts(`${side} ${seed}`);
  const isOwn = (item) => !owns || !item?.[MARK] || item[MARK].startsWith(side) || owns(item[MARK]);
  const pick = (items, isAny = false) => {
    const offered = items.filter((item) => isAny || isOwn(item));
    if (offered.length === 0) throw new NothingToPick();
    return offered[below(offered.length)];
  };
  let result = base;
  for (let i = 0, wanted = 1 + below(6); wanted > 0 && i < 40; i++) {
    const document = structuredClone(result);
    try {
      const graphs = thingsIn(document).filter(({ nodes, wires }) => nodes && wires);
      const graph = pick(graphs.slice(0, 3), true);
      const nodeIn = (end) => isOwn(graph.nodes.find(({ id }) => isAt(id)(end)));
      pick(Object.values(EDITS))({ document, graph, pick, below, nodeIn, mark: `${side}${i}`, isApart: Boolean(owns) });
    } catch (thrown) {
      if (thrown instanceof NothingToPick || thrown instanceof EditRefused) continue;
      throw thrown;
    }
    if (errorsIn(document).length > 0) continue;
    result = document;
    wanted--;
  }
  return result;
}

/** An old name cannot come back before whatever has taken it has gone, so this may change nothing. */
export function reverted(document, change) {
  try {
    return applyEdits(document, change.undo(), library);
  } catch (thrown) {
    if (thrown instanceof EditRefused) return document;
    throw thrown;
  }
}

/** All that a version says but its layout, by what it is said of. Names are spelt as marks, except in `NAME of MARK`. */
export function factsOf(original): Map<string, string> {
  const document = structuredClone(original);
  const facts = new Map<string, string>();
  for (const thing of thingsIn(document)) facts.set(`name of ${thing[MARK]}`, thing.name ?? thing.id);
  const { references } = analyze(document, library, { references: true });
  const marks = new Map();
  for (const reference of references) {
    const mark = declared(document, reference)?.[MARK];
    if (mark) marks.set(reference.targets[0], mark);
  }
  const { graphs } = document;
  const uses = references.filter(({ targets, path }) => marks.has(targets[0]) && path[0] !== "keys");
  respell(
    document,
    uses.map((at) => ({ at, text: marks.get(at.targets[0]) })),
  );
  for (const thing of thingsIn({ ...document, graphs })) {
    const { fields, wires = [], ...rest } = thing;
    for (const [key, value] of Object.entries({ ...rest, ...fields }))
      if (![...LISTS, "at", "uid", "scene", "name", "id"].includes(key))
        facts.set(`${key} of ${thing[MARK]}`, JSON.stringify(value));
    for (const [i, [from, to]] of wires.entries()) {
      facts.set(`wire ${from} ${to}`, "there");
      for (const [, later] of wires.slice(i + 1).filter(([other]) => other === from))
        facts.set(`order ${from} ${[to, later].sort((a, b) => a.localeCompare(b)).join(" ")}`, to);
    }
  }
  return facts;
}
