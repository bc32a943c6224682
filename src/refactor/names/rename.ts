import { type Analysis, analyze } from "../../compiler/check/analyze.ts";
import type { Reference } from "../../compiler/check/references.ts";
import type { NodeLibrary } from "../../definition/node.ts";
import { exitsOf } from "../../document/callables.ts";
import { groupBy } from "../../document/group-by.ts";
import { eventsRaisedBy, USUAL_KEYS } from "../../document/keys.ts";
import { BUILT_IN, type NameId, nameIds, type Path, valueAt } from "../../document/name-ids.ts";
import { spellsName, splitPort } from "../../document/names.ts";
import type { CuewireDocument } from "../../document/schema.ts";
import { foldName } from "../../runtime/effects/event-table.ts";
import { copyJson } from "../../runtime/values/types.ts";
import { EditRefused } from "../edits/scope.ts";
import { identityChanges, type KeyChange } from "./keep-identity.ts";
import { isKeyTaken, type Replacement, respell } from "./rewrite.ts";

interface Unsaid {
  readonly path: Path;
  readonly value: readonly unknown[];
}

/** A rename that has been checked. It is plain data, and fits only the document that it was planned for. */
export interface Renaming {
  readonly replacements: readonly Replacement[];
  readonly identities: readonly KeyChange[];
  /** What the file leaves unsaid, to be written down first so that it can be respelt. */
  readonly unsaid?: Unsaid;
}

function write(draft: CuewireDocument, { path, value }: KeyChange | Unsaid): void {
  const holder = valueAt(draft, path.slice(0, -1)) as Record<string, unknown>;
  if (value === undefined) delete holder[path.at(-1)!];
  else holder[path.at(-1)!] = copyJson(value);
}

export function applyRenaming(draft: CuewireDocument, { replacements, identities, unsaid }: Renaming): void {
  if (unsaid) write(draft, unsaid);
  respell(draft, replacements);
  for (const change of identities) write(draft, change);
}

/** The default that spells this thing's name, if one does: the usual keys, or an action's one exit. */
function unsaidUseOf({ keys, events = [], actions = [] }: CuewireDocument, id: NameId): Unsaid | undefined {
  const event = events.find((_, i) => id === nameIds.declaration("event", i));
  if (event && !keys && eventsRaisedBy(USUAL_KEYS).includes(event.name)) return { path: ["keys"], value: USUAL_KEYS };
  const index = actions.findIndex((_, i) => id === nameIds.exit(nameIds.declaration("action", i), 0));
  const action = actions[index];
  if (action?.waits && !action.exits?.length) return { path: ["actions", index, "exits"], value: exitsOf(action) };
  return undefined;
}

/**
 * Plans to give something a new name wherever the file spells it. Two things that one use can mean, such as a value
 * that two paths supply, are renamed together. Throws EditRefused for a name that is not allowed, or that would make
 * any use in the file mean something else. `from` is the name that the thing must have, where `id` may be out of date.
 */
export function planRename(
  document: CuewireDocument,
  library: NodeLibrary,
  id: NameId,
  name: string,
  from?: string,
): Renaming {
  return planRenameIn(analyze(document, library, { references: true }), library, id, name, from);
}

/** The same, from an analysis that has the references. */
export function planRenameIn(
  before: Analysis,
  library: NodeLibrary,
  id: NameId,
  name: string,
  from?: string,
): Renaming {
  if (name.trim() === "") throw new EditRefused("A name cannot be empty.");
  const { document } = before;
  const unsaid = unsaidUseOf(document, id);
  if (unsaid) {
    const said = copyJson(document);
    write(said, unsaid);
    return { ...planRename(said, library, id, name, from), unsaid };
  }
  const renamed = referencesTiedTo(id, before.references);
  if (from !== undefined && !renamed.some((reference) => reference.name === from))
    throw new EditRefused(`"${from}" has changed or gone meanwhile.`);
  refuseWhileInConflict(document, renamed[0]?.name ?? name);
  for (const reference of renamed) {
    const place = (): string => describePath(document, reference.path);
    if (reference.targets.includes(BUILT_IN))
      throw new EditRefused(`A built-in value of the same name also reaches ${place()}, and that cannot be renamed.`);
    if (isKeyTaken(document, reference, name)) throw new EditRefused(`"${name}" is already used in ${place()}.`);
  }
  const renaming = {
    replacements: renamed.map(({ path, isKey, range, isQuoted }) => ({
      at: { path, isKey, range, isQuoted },
      text: name,
    })),
    identities: identityChanges(before, renamed, name),
  };

  const trial = copyJson(document);
  applyRenaming(trial, renaming);
  // Only what is spelt like the old name or the new can change its meaning. A playback event's name ignores case.
  const spellings = new Set([name, ...renamed.map((reference) => reference.name)].map(foldName));
  const atStake = before.references.filter((reference) => spellings.has(foldName(reference.name)));
  const onlyNames = new Set([name, ...atStake.map((reference) => reference.name)]);
  const after = analyze(trial, library, { references: true, onlyNames });
  const known = new Set(badNames(before, name).map(({ key }) => key));
  const problem = badNames(after, name).find(({ key }) => !known.has(key));
  if (problem) throw new EditRefused(problem.message);
  // Something that is not declared is known only by its name, so it has a new id now.
  const [first] = renamed;
  const isFree = first !== undefined && id === nameIds.undeclared(first.kind, first.name);
  const newId = isFree ? nameIds.undeclared(first.kind, name) : id;
  const rival = newId !== id && atStake.find(({ targets }) => targets.includes(newId));
  const changed = rival || firstChange(atStake, after.references, (target) => (target === id ? newId : target));
  if (changed)
    throw new EditRefused(
      `"${name}" is taken: it would change the meaning of ${describePath(document, changed.path)}.`,
    );
  return renaming;
}

/** What a conflict holds in store is not checked, so a rename could not reach it. */
export function refuseWhileInConflict({ conflicts = [] }: CuewireDocument, name: string): void {
  const stored = conflicts.flatMap(({ mine, theirs, both }) =>
    [mine, theirs, both].flatMap((side) => side?.edits ?? []),
  );
  const spelt = stored.map(({ path, value, add, order, name: wanted }) => [
    value,
    add,
    wanted === undefined && path.includes("wires") && [path, order],
  ]);
  if (spellsName(spelt, name))
    throw new EditRefused(`A conflict that is still to be settled uses "${name}". Settle that first.`);
}

function badNames({ diagnostics }: Analysis, name: string): { key: string; message: string }[] {
  return diagnostics
    .filter(({ code, subject }) => code === "bad-name" && (subject?.name ?? name) === name)
    .map(({ message, subject, path, graph, node }) => ({
      message,
      // One that names no subject may name the renamed thing, and must not seem new for that.
      key: subject ? JSON.stringify([message, path, graph, node]) : message,
    }));
}

function referencesTiedTo(id: NameId, references: readonly Reference[]): Reference[] {
  const ids = withTies(new Map([[id, true]]), references);
  return references.filter(({ targets }) => targets.some((target) => ids.has(target)));
}

/** Adds whatever one use can mean along with one of these, and gives it that one's value. */
export function withTies<Value>(ids: Map<NameId, Value>, references: readonly Reference[]): Map<NameId, Value> {
  const ties = groupBy(
    references.flatMap(({ targets }) => (targets.length > 1 ? targets.map((id) => ({ id, targets })) : [])),
    ({ id }) => id,
  );
  for (const [id, value] of ids)
    for (const { targets } of ties.get(id) ?? [])
      for (const other of targets) if (other !== BUILT_IN && !ids.has(other)) ids.set(other, value);
  return ids;
}

/** A name that meant nothing is free to gain a meaning: that is a mistake being put right. */
function firstChange(
  before: readonly Reference[],
  after: readonly Reference[],
  update: (target: NameId) => NameId,
): Reference | undefined {
  const meaning = ({ targets }: Reference): string =>
    targets.length === 1 ? update(targets[0]!) : targets.map(update).sort().join();
  // A key of a path may be the name itself, so only its indices count.
  const isSamePlace = (a: Path, b: Path): boolean =>
    a.length === b.length && a.every((key, i) => key === b[i] || (typeof key === "string" && typeof b[i] === "string"));
  const isKept = (reference: Reference, now: Reference | undefined): boolean =>
    now !== undefined &&
    isSamePlace(now.path, reference.path) &&
    (reference.targets.length === 0 || meaning(now) === meaning(reference));
  // Mending one name can bring others to light, as a table's does its columns.
  let extra = 0;
  return before.find((reference, i) => {
    for (; !isKept(reference, after[i + extra]); extra++) if (before.length + extra >= after.length) return true;
    return false;
  });
}

/** A place in the file, in a designer's words. */
export function describePath(document: CuewireDocument, path: Path): string {
  const nameAt = (length: number, key: string): string => valueAt(document, [...path.slice(0, length), key]) as string;
  if (path[1] === "props") return `the prop "${nameAt(3, "id")}"`;
  if (path[1] === "zones") return `the zone "${nameAt(3, "name")}"`;
  if (path[1] === "kinds") return `the body of every "${nameAt(3, "tag")}"`;
  if (path[0] === "scene") return "the scene";
  if (path[0] === "levels" && path.length > 3) return `the level "${nameAt(2, "name")}"`;
  if (path[0] === "keys") return `the key ${nameAt(2, "key")} in the preview`;
  if (path[0] === "supplied") return "the list of what the game supplies";
  if (path[0] === "scenarios") return `the scenario "${nameAt(2, "name")}"`;
  if (path[2] === "nodes") return `the node "${nameAt(4, "id")}" in "${nameAt(2, "name")}"`;
  if (path[2] === "wires") return `a wire into "${splitPort(nameAt(4, "1"))[0]}" in "${nameAt(2, "name")}"`;
  return `the declaration of "${nameAt(2, "name")}"`;
}
