/** Renames many things of one version at once, with every use that the check has recorded for them. */
import { analyze } from "../../compiler/check/analyze.ts";
import type { Reference } from "../../compiler/check/references.ts";
import type { NodeLibrary } from "../../definition/node.ts";
import { keysOf } from "../../document/keys.ts";
import { type NameId, nameIds, type Path, valueAt } from "../../document/name-ids.ts";
import { splitPort, wordsIn } from "../../document/names.ts";
import type { CuewireDocument, WireDocument } from "../../document/schema.ts";
import { copyJson, isList } from "../../runtime/values/types.ts";
import { withTies } from "../names/rename.ts";
import { type Replacement, respell } from "../names/rewrite.ts";
import { type Data, isSameData, withKey } from "./data.ts";
import { COMMENT, GRAPH, NODE, ROW, TAG, WIRE } from "./kinds.ts";
import { identify, keysClaimedIn, type Thing } from "./things.ts";

type Names = ReadonlyMap<Thing, string>;

/** With more names than this, looking for each in the text takes longer than the check. */
const MOST_SOUGHT = 50;

/** Changes the tree, and never the document that it was read from. Each thing keeps its identity. */
export function renameThings(root: Thing, names: Names, library: NodeLibrary): void {
  const old = root.toData() as CuewireDocument;
  const document = copyJson({ ...old, keys: [...keysOf(old)] });
  const onlyNames = new Set(Array.from(names.keys(), ({ name }) => name));
  const references = needsCheck(root, names)
    ? analyze(document, library, { references: true, onlyNames }).references
    : [];
  const paths = pathsIn(root);
  const targets = withTies(targetsOf(names, paths, references), references);
  const replacements = references.flatMap((at): Replacement[] | Replacement => {
    const renamed = at.targets.find((target) => targets.has(target));
    return renamed === undefined ? [] : { at, text: targets.get(renamed)! };
  });
  respell(document, [...replacements, ...unrecordedUses(names, paths, references, document)]);
  reread(root, old.keys ? document : withKey(document, "keys", undefined), document, names, library);
}

/**
 * The same for the base, with no check, where a side that has been through these renames has all their uses unchanged.
 * Says whether one has.
 */
export function renameLikeASide(base: Thing, names: Names, library: NodeLibrary): boolean {
  const side = [1, 2].find((version) =>
    [...names.keys()].every(({ match, name }) => match[version]?.givenName === name),
  );
  const old = Array.from(names.keys(), ({ name }) => JSON.stringify(name).slice(1, -1));
  const respelt = (thing: Thing): Data | undefined => {
    const { kind, data, lists } = thing;
    const twin = thing.match?.[side!];
    if (twin && isSameData(data, twin.given)) return twin.toData();
    const own = Object.entries(data).filter(([key]) => key !== kind.nameKey && !keysClaimedIn(kind).has(key));
    const text = JSON.stringify([own, thing.knownBy === "label" && thing.identity]);
    const members = lists.map((list) => list.map(respelt));
    if (old.some((name) => text.includes(name)) || members.some((list) => list.includes(undefined))) return undefined;
    return kind.within.reduce((whole, inner, i) => inner.write(whole, members[i] as Data[]), data);
  };
  const data = side === undefined || old.length > MOST_SOUGHT ? undefined : respelt(base);
  if (data) reread(base, data, data, names, library);
  return data !== undefined;
}

/**
 * The check is most of a merge's time. Nothing that it knows of refers to a comment or a test, and the usual clash, two
 * new nodes with one id, is of nodes that only their wires name.
 */
function needsCheck(root: Thing, names: Names): boolean {
  const used = [...names.keys()].filter(({ kind }) => !kind.lacksUid);
  if (used.some(({ kind, parent }) => kind !== NODE || parent!.data.subgraph)) return true;
  const words = new Set<string>();
  root.walk(
    ({ kind, data }) => kind === NODE && used.length > 0 && wordsIn([data.fields, data.rows, data.state], words),
  );
  wordsIn(root.data.scenarios, words);
  return used.some(({ name }) => words.has(name));
}

/** Where each thing is, as references give it. One that is only a name has the path of the list that spells it. */
function pathsIn(root: Thing): Map<Thing, Path> {
  const paths = new Map<Thing, Path>([[root, []]]);
  let graphs = 0;
  root.walk((holder) => {
    for (const [k, kind] of holder.kind.within.entries()) {
      const start = paths.get(holder)!;
      for (const [i, thing] of kind === WIRE ? [] : holder.lists[k]!.entries()) {
        const own = kind.spelledIn ? [kind.spelledIn] : kind.list === "scene" ? [kind.list] : [kind.list, i];
        paths.set(thing, kind === GRAPH ? ["graphs", graphs++] : [...start, ...own]);
      }
    }
  });
  return paths;
}

function targetsOf(
  names: Names,
  paths: ReadonlyMap<Thing, Path>,
  references: readonly Reference[],
): Map<NameId, string> {
  const targets = new Map<NameId, string>();
  const byPlace = new Map(Array.from(names, ([thing, name]) => [JSON.stringify([paths.get(thing), thing.name]), name]));
  for (const [thing, name] of names) if (thing.kind === TAG) targets.set(nameIds.undeclared("tag", thing.name), name);
  for (const {
    declares,
    path,
    name,
    targets: [own],
  } of references) {
    const wanted = declares ? byPlace.get(JSON.stringify([path.slice(0, -1), name])) : undefined;
    if (wanted !== undefined && own !== undefined) targets.set(own, wanted);
  }
  return targets;
}

/** The comments that a folded state hides, the wires at rows whose ports the check cannot tell, and with no check, all wires. */
function unrecordedUses(
  names: Names,
  paths: ReadonlyMap<Thing, Path>,
  references: readonly Reference[],
  document: Data,
): Replacement[] {
  const [nodes, rows, comments] = [new Map<string, string>(), new Map<string, string>(), new Map<string, string>()];
  for (const [thing, name] of names) {
    if (thing.kind === NODE && references.length === 0) nodes.set(`${paths.get(thing)![1]} ${thing.name}`, name);
    if (thing.kind === ROW) rows.set(`${paths.get(thing)![1]} ${thing.parent!.name}.${thing.name}`, name);
    if (thing.kind === COMMENT) comments.set(`${paths.get(thing)![1]} ${thing.name}`, name);
  }
  const replacements: Replacement[] = [];
  for (const [{ kind }, path] of nodes.size > 0 ? paths : []) {
    const wires = kind === GRAPH ? ((valueAt(document, [...path, "wires"]) ?? []) as WireDocument[]) : [];
    for (const [i, wire] of wires.entries())
      for (const end of [0, 1] as const) {
        const [id] = splitPort(wire[end]);
        const text = nodes.get(`${path[1]} ${id}`);
        if (text !== undefined)
          replacements.push({ at: { path: [...path, "wires", i, end], range: [0, id.length] }, text });
      }
  }
  for (const at of rows.size > 0 ? references : []) {
    if (at.path[2] !== "wires" || at.kind === "node" || at.targets.length > 0) continue;
    const text = rows.get(`${at.path[1]} ${splitPort(valueAt(document, at.path) as string)[0]}.${at.name}`);
    if (text !== undefined) replacements.push({ at, text });
  }
  for (const [{ kind, data }, path] of comments.size > 0 ? paths : []) {
    for (const [i, id] of kind === NODE && isList(data.foldedComments) ? data.foldedComments.entries() : []) {
      const text = comments.get(`${path[1]} ${id as string}`);
      if (text !== undefined) replacements.push({ at: { path: [...path, "foldedComments", i] }, text });
    }
  }
  return replacements;
}

/** Gives a thing its respelt data, and each of its members theirs from `holder`, which has them in the same places. */
function reread(thing: Thing, data: Data, holder: Data, names: Names, library: NodeLibrary): void {
  const { kind, identity } = thing;
  if (thing.knownBy === "identity") {
    const name = names.get(thing) ?? (data[kind.nameKey!] as string);
    const uid = name === thing.name ? thing.data.uid : name === identity ? undefined : identity;
    if (name !== thing.name) data = withKey(data, kind.nameKey!, name);
    if (uid !== data.uid && !kind.lacksUid) data = withKey(data, "uid", uid);
  }
  thing.data = data;
  thing.isEdited = true;
  for (const [k, inner] of kind.within.entries()) {
    const members = thing.lists[k]!;
    if (members.length === 0) continue;
    const read = inner.isImplicit ? members.map((member) => member.data) : inner.read(holder);
    for (const [i, member] of members.entries()) reread(member, read[i]!, read[i]!, names, library);
    if (members[0]!.knownBy !== "identity") identify(members, library);
  }
}
