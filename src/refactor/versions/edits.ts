/** Edits as plain data, which take back a change or settle a conflict. They find things by identity, so they keep. */
import type { NodeLibrary } from "../../definition/node.ts";
import { splitPort } from "../../document/names.ts";
import type { CuewireDocument, Edit } from "../../document/schema.ts";
import { copyJson } from "../../runtime/values/types.ts";
import { EditRefused } from "../edits/scope.ts";
import { type Data, isSameData, readKeys, withKeys } from "./data.ts";
import type { Difference } from "./differences.ts";
import { type Kind, NODE, WIRE } from "./kinds.ts";
import { renameThings } from "./rename-things.ts";
import { type Match, readThing, readThings, type Thing } from "./things.ts";

/** The edits that give the version `current` what the version `wanted` has, in these respects. */
export function editsFor(differences: readonly Difference[], current: number, wanted: number): Edit[] {
  const pathOf = (thing: Thing): string[] =>
    thing.match[current]?.path ?? [...pathOf(thing.parent!), thing.kind.list, thing.step];
  const isHeldBy = (thing: Thing, version: number, holder: Match): boolean =>
    thing.match[version]?.parent?.match === holder;
  const edits: Edit[] = [];
  const puts = new Set<Thing>();
  for (const difference of differences) {
    const { match } = difference;
    const [now, goal] = [match[current], match[wanted]];
    if (difference.what === "presence" || difference.what === "place") {
      if (now?.parent!.match === goal?.parent!.match) continue;
      if (now) edits.push({ path: now.path, remove: true });
      if (goal) puts.add(goal);
    } else if (!now || !goal) continue;
    else if (difference.what === "value") {
      const [had, value] = [now, goal].map(({ data }) => readKeys(data, difference.keys));
      // So a value that is typed over a conflict stays, if that is settled as mine.
      if (!isSameData(had, value)) edits.push({ path: now.path, keys: [...difference.keys], value });
    } else if (difference.what === "order") {
      const members = new Set(difference.members);
      const order = goal
        .listOf(difference.kind)
        .filter((thing) => members.has(thing.match) && isHeldBy(thing, current, match));
      edits.push({
        path: [...now.path, difference.kind.list],
        order: order.map((thing) => thing.match[current]!.step),
      });
    } else if (now.name !== goal.givenName) edits.push({ path: now.path, name: goal.givenName });
  }
  const isInPut = ({ parent }: Thing): boolean => parent !== undefined && (puts.has(parent) || isInPut(parent));
  for (const siblings of new Set([...puts].filter((thing) => !isInPut(thing)).map((thing) => thing.siblings))) {
    let after: string | undefined;
    for (const thing of siblings) {
      if (puts.has(thing))
        edits.push({ path: [...pathOf(thing.parent!), thing.kind.list, thing.step], add: thing.toData(), after });
      if (puts.has(thing)) after = thing.step;
      else if (isHeldBy(thing, current, thing.parent!.match)) after = thing.match[current]!.step;
    }
  }
  return copyJson(edits);
}

/** Finds things by their paths, as they were when each list was first looked into. */
export class Finder {
  private readonly steps = new Map<Thing[], Map<string, Thing>>();

  constructor(private readonly root: Thing) {}

  /** Undefined if it is not there. */
  thing(path: readonly string[]): Thing | undefined {
    if (path.length === 0) return this.root;
    const list = this.list(path.slice(0, -1));
    return list && this.stepsIn(list.members).get(path.at(-1)!);
  }

  list(path: readonly string[]): { holder: Thing; kind: Kind; members: Thing[] } | undefined {
    const holder = this.thing(path.slice(0, -1));
    const kind = holder?.kind.within.find(({ list }) => list === path.at(-1));
    return holder && kind && { holder, kind, members: holder.listOf(kind) };
  }

  stepsIn(members: Thing[]): Map<string, Thing> {
    if (!this.steps.has(members)) this.steps.set(members, new Map(members.map((thing) => [thing.step, thing])));
    return this.steps.get(members)!;
  }
}

/**
 * A document with the edits made, which shares all else with the original. A node takes its wires with it. An edit of
 * something that has gone since is passed over. Throws EditRefused if a name that an edit needs has been taken.
 */
export function applyEdits(document: CuewireDocument, edits: readonly Edit[], library: NodeLibrary): CuewireDocument {
  const root = readThings(document, library);
  const finder = new Finder(root);
  const removed = new Set(
    edits.flatMap(({ path, remove }) => (remove && path.length > 0 ? (finder.thing(path) ?? []) : [])),
  );
  removeThings(removed, finder);
  const names = new Map<Thing, string>();
  for (const { path, keys, value, name, order, add, after } of edits) {
    const list = finder.list(order ? path : path.slice(0, -1));
    const thing = order ? undefined : finder.thing(path);
    if (list && order)
      reorder(
        list.members,
        order.flatMap((step) => finder.stepsIn(list.members).get(step) ?? []),
      );
    else if (list && add && !thing) {
      const added = Object.assign(readThing(list.kind, list.holder, add, library), { step: path.at(-1)! });
      if (list.kind !== WIRE || hasEnds(added)) insert(added, after, finder);
    } else if (thing && keys) thing.data = withKeys(thing.data, keys, value);
    else if (thing?.kind.nameKey && name !== undefined) names.set(thing, refuseTaken(thing, name));
    (thing ?? list?.holder)?.markEdited();
  }
  if (names.size > 0) renameThings(root, names, library);
  return root.toData() as CuewireDocument;
}

function nodeIdsOf({ from, to }: Data): string[] {
  return [from, to].map((end) => splitPort(String(end))[0]);
}

function hasEnds({ data, parent }: Thing): boolean {
  return nodeIdsOf(data).every((id) => parent!.listOf(NODE).some(({ name }) => name === id));
}

function removeThings(things: Set<Thing>, finder: Finder): void {
  for (const graph of new Set([...things].flatMap(({ kind, parent }) => (kind === NODE ? parent! : [])))) {
    const ids = new Set(graph.listOf(NODE).flatMap((node) => (things.has(node) ? node.name : [])));
    for (const wire of graph.listOf(WIRE)) if (nodeIdsOf(wire.data).some((id) => ids.has(id))) things.add(wire);
  }
  for (const { siblings, step, parent } of things) {
    finder.stepsIn(siblings).delete(step);
    parent!.markEdited();
  }
  for (const members of new Set(Array.from(things, ({ siblings }) => siblings)))
    for (const kept of members.splice(0)) if (!things.has(kept)) members.push(kept);
}

function refuseTaken(thing: Thing, name: string): string {
  const isRival = (other: Thing): boolean =>
    other !== thing && other.name === name && other.data.side === thing.data.side;
  if (thing.kind.nameKey && thing.siblings.some(isRival))
    throw new EditRefused(`There is another ${thing.kind.noun} "${name}" now. Rename that one first.`);
  return name;
}

/** It goes first if it comes after nothing, and last if what it came after has gone. */
function insert(thing: Thing, after: string | undefined, finder: Finder): void {
  refuseTaken(thing, thing.name);
  const { siblings } = thing;
  const steps = finder.stepsIn(siblings);
  siblings.splice(after === undefined ? 0 : siblings.indexOf(steps.get(after)!) + 1 || siblings.length, 0, thing);
  steps.set(thing.step, thing);
}

/** Puts some members in this order, in the places that they have between them. */
export function reorder<Member>(members: Member[], order: readonly Member[]): void {
  const moved = new Set(order);
  const next = moved.values();
  for (const [i, member] of members.entries()) if (moved.has(member)) members[i] = next.next().value!;
}
