/** How two versions that agree on names differ, one undividable change at a time. */
import type { NodeLibrary } from "../../definition/node.ts";
import type { FieldSpec } from "../../definition/ports.ts";
import { groupBy } from "../../document/group-by.ts";
import { FILE, isExpression } from "../../document/schema.ts";
import { own } from "../../runtime/values/types.ts";
import { type Data, haveKeys, isSameData, readKeys } from "./data.ts";
import { type Kind, NODE, ROW, WIRE } from "./kinds.ts";
import { keysClaimedIn, type Match, type Thing, thingOf } from "./things.ts";

/** What a change is to: how the game runs, what people read, or only how the file is drawn and laid out. */
export type Aspect = "meaning" | "words" | "layout";

export type Difference = { readonly match: Match; readonly aspect: Aspect } & (
  | { readonly what: "presence" | "place" | "name" }
  | { readonly what: "value"; readonly keys: readonly string[] }
  /** `match` is what holds the members. */
  | { readonly what: "order"; readonly kind: Kind; readonly members: readonly Match[] }
);

/** A new or a removed thing is one difference, whatever is in it, except that its graph's wires are things of their own. */
export function differencesBetween(roots: Match, a: number, b: number, library: NodeLibrary): Difference[] {
  const found: Difference[] = [];
  const visit = (thing: Thing, isOld: boolean): void => {
    const { match, kind, parent } = thing;
    const [old, now] = [match[a], match[b]];
    if (old && now) {
      if (isOld) return;
      if (old.parent?.match !== now.parent?.match)
        found.push({ match, what: "place", aspect: kind === WIRE ? "layout" : "meaning" });
      if (thing.knownBy === "identity" && old.givenName !== now.givenName)
        found.push({ match, what: "name", aspect: kind.words === true ? "layout" : "meaning" });
      if (old.data !== now.data)
        for (const keys of differingKeys(old.data, now.data, keysClaimedIn(kind)))
          found.push({ match, what: "value", keys, aspect: aspectOfValue(old, now, keys, library) });
      for (const inner of kind.within) found.push(...orderDifferences(old, now, inner, [a, b], library));
    } else if (parent!.match[isOld ? b : a] && !kind.isImplicit) {
      found.push({
        match,
        what: "presence",
        aspect: kind.words === true || kind.list === "conflicts" ? "words" : "meaning",
      });
    }
  };
  roots[b]!.walk((thing) => visit(thing, false));
  roots[a]!.walk((thing) => visit(thing, true));
  return found;
}

const NOTHING_CLAIMED: ReadonlySet<string> = new Set();

export function differingKeys(a: Data = {}, b: Data = {}, claimed = NOTHING_CLAIMED): string[][] {
  const found: string[][] = [];
  const compare = (key: string): void => {
    const [old, now] = [own(a, key), own(b, key)];
    if (claimed.has(key) || isSameData(old, now)) return;
    if (!haveKeys(old, now)) found.push([key]);
    else for (const keys of differingKeys(old as Data, now as Data)) found.push([key, ...keys]);
  };
  for (const key in b) compare(key);
  for (const key in a) if (!Object.hasOwn(b, key)) compare(key);
  return found;
}

/** What a key of a thing is about, whatever its value. */
export function aspectOfKey({ layout, words, list }: Kind, key: string): Aspect {
  if (key === FILE || key === "uid" || layout?.includes(key)) return "layout";
  const isForPeople =
    words === true || words?.includes(key) || key.startsWith("x-") || (key === "help" && list !== "rows");
  return isForPeople ? "words" : "meaning";
}

function aspectOfValue(old: Thing, now: Thing, keys: readonly string[], library: NodeLibrary): Aspect {
  const [before, after] = [valueOrDefault(old, keys, library), valueOrDefault(now, keys, library)];
  return isSameData(before, after) ? "layout" : aspectOfKey(now.kind, keys[0]!);
}

/** The spec of the field that these keys lead to, if the thing is a node or a row of a known type. */
export function specOf(
  { kind, data, parent }: Thing,
  keys: readonly string[],
  library: NodeLibrary,
): FieldSpec | undefined {
  if (kind === ROW) return own(library.get(parent!.data.type as string)?.rows?.fields, keys[0]!);
  return kind === NODE && keys[0] === "fields" ? own(library.get(data.type as string)?.fields, keys[1]!) : undefined;
}

const DEFAULTS: Data = {
  side: "server",
  muted: false,
  subgraph: false,
  const: false,
  waits: false,
  open: false,
  remember: false,
};

export function valueOrDefault(
  thing: Thing,
  keys: readonly string[],
  library: NodeLibrary,
  data = thing.data,
): unknown {
  const given = readKeys(data, keys);
  if (given !== undefined || (thing.kind.list === "rows" && thing.kind !== ROW)) return given;
  const usual = specOf(thing, keys, library)?.default ?? (keys.length === 1 ? own(DEFAULTS, keys[0]!) : undefined);
  // In a behaviour such a default means something else.
  return isExpression(usual) ? undefined : usual;
}

/** The members of a list whose order matters among themselves. */
export function orderedGroups(members: readonly Thing[], library: NodeLibrary): Thing[][] {
  const groups = groupBy(members, ({ kind, data, parent }) => kind.orderedAmong?.(data, parent!.data, library));
  groups.delete(undefined);
  return [...groups.values()].filter(({ length }) => length > 1);
}

function orderDifferences(
  old: Thing,
  now: Thing,
  kind: Kind,
  [a, b]: [number, number],
  library: NodeLibrary,
): Difference[] {
  if (now.listOf(kind).length < 2) return [];
  const before = old.listOf(kind).filter(({ match }) => match[b]?.parent === now);
  const after = now.listOf(kind).filter(({ match }) => match[a]?.parent === old);
  if (before.every(({ match }, i) => match === after[i]!.match)) return [];
  const places = new Map(before.map(({ match }, i) => [match, i]));
  const isMoved = (group: Thing[]): boolean =>
    group.some(({ match }, i) => i > 0 && places.get(match)! < places.get(group[i - 1]!.match)!);
  const moved = orderedGroups(after, library).filter(isMoved);
  const aspect = moved.length > 0 ? "meaning" : "layout";
  return (moved.length > 0 ? moved : [after]).map((group) => ({
    match: now.match,
    what: "order",
    kind,
    members: group.map(({ match }) => match),
    aspect,
  }));
}

/** What a difference is shown on: for the order of a list, the first of its members. */
export function subjectOf(difference: Difference): Thing {
  return thingOf(difference.what === "order" ? difference.members[0]! : difference.match);
}
