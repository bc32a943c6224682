/** Finds which things of several versions are one thing. The first version is the one that the others came from. */
import { groupBy } from "../../document/group-by.ts";
import { splitPort } from "../../document/names.ts";
import { isSameData, readKeys } from "./data.ts";
import { GRAPH, LEVEL, NODE, SCENE, WIRE } from "./kinds.ts";
import { type Match, Thing } from "./things.ts";

/** How far ahead to look for what an edited wall or input used to be. */
const LOOK_AHEAD = 8;

function join(thing: Thing, version: number, match: Match = []): void {
  thing.match = match;
  match[version] = thing;
}

/** Puts a thing, and all that is in it, in matches of its own. */
export function separate(thing: Thing, version: number): void {
  thing.walk((each) => {
    if (each.match) each.match[version] = undefined;
    join(each, version);
  });
}

/** Joins each member that is still free to an earlier version's with the same key, or to nothing. */
function joinBy(
  members: readonly Thing[],
  version: number,
  earlier: readonly Thing[],
  keyOf: (thing: Thing) => string,
): void {
  const waiting = groupBy(earlier, keyOf);
  for (const thing of members) {
    if (thing.match) continue;
    const others = waiting.get(keyOf(thing));
    while (others?.[0]?.match[version]) others.shift();
    join(thing, version, others?.[0]?.match);
  }
}

function isMatchedEarly({ knownBy, kind }: Thing): boolean {
  return knownBy === "identity" || kind === SCENE;
}

function earlierMembers({ match }: Thing, version: number, list: number): Thing[] {
  return match.slice(0, version).flatMap((holder) => holder?.lists[list] ?? []);
}

/** Matches whatever has an identity. The rest is spelt with names, so it must wait until the versions agree on those. */
export function matchIdentities(roots: readonly Thing[]): void {
  const travellers = roots.map(travellersIn);
  for (const [version, root] of roots.entries()) {
    join(root, version, roots[0]!.match);
    for (const [key, thing] of version > 0 ? travellers[version]! : []) {
      const old = travellers[0]!.get(key);
      if (thing && old && couldHaveMoved(old, thing)) join(thing, version, old.match);
    }
    root.walk((holder) => {
      for (const [i, members] of holder.match ? holder.lists.entries() : [])
        if (members[0] && isMatchedEarly(members[0]))
          joinBy(members, version, earlierMembers(holder, version, i), ({ step }) => step);
    });
  }
  for (const root of roots) root.walk(addImplicit);
}

/** Things that can move, by what they are known as in the whole file. Undefined where that is not one thing. */
function travellersIn(root: Thing): Map<string, Thing | undefined> {
  const found = new Map<string, Thing | undefined>();
  const { scopes, collapsed } = scopesIn(root);
  root.walk((thing) => {
    const { kind, identity, parent } = thing;
    if (!kind.travels) return;
    const key = kind === NODE ? wholeIdentity(scopes.get(parent!)!, identity) : `${kind.noun} ${identity}`;
    const rival = found.get(key);
    // What was collapsed is older than a node that has since taken its id outside.
    if (!found.has(key) || (collapsed.has(parent!) && rival?.kind === NODE)) found.set(key, thing);
    else if (!(rival && collapsed.has(rival.parent!))) found.set(key, undefined);
  });
  return found;
}

function wholeIdentity(scope: string, identity: string): string {
  return identity.includes("/") ? identity : `${scope}/${identity}`;
}

/** What the identities of each graph's nodes begin with. The check gives the same, but only for a file that it can link. */
function scopesIn(root: Thing): { scopes: Map<Thing, string>; collapsed: Set<Thing> } {
  const graphs = [root, ...root.listOf(LEVEL)].flatMap((holder) => holder.listOf(GRAPH));
  const subgraphs = groupBy(
    graphs.filter(({ data }) => data.subgraph),
    ({ name }) => name,
  );
  const scopes = new Map(
    graphs.map((graph) => [graph, (graph.parent === root ? "" : `${graph.parent!.identity}//`) + graph.identity]),
  );
  const collapsed = new Set<Thing>();
  const pending = new Set(graphs);
  for (const graph of pending) {
    for (const { data } of graph.listOf(NODE).filter(({ data }) => data.inPlace)) {
      const named = subgraphs.get(readKeys(data, ["fields", "graph"]) as string);
      const inner = named?.find(({ parent }) => parent === graph.parent) ?? named?.[0];
      if (!inner) continue;
      const use = wholeIdentity(scopes.get(graph)!, (data.uid as string | undefined) ?? "");
      const scope = use.slice(0, use.lastIndexOf("/"));
      // Its own subgraphs follow from it, so it is visited again, unless it uses itself.
      if (!collapsed.has(inner) && pending.delete(inner)) pending.add(inner);
      collapsed.add(inner);
      scopes.set(inner, scope);
    }
  }
  return { scopes, collapsed };
}

/** Two levels, or two behaviours, may well each have an `x` that has nothing to do with the other's. */
function couldHaveMoved(old: Thing, now: Thing): boolean {
  const [from, to] = [old, now].map(({ parent }) => (parent!.kind === SCENE ? parent!.parent! : parent!));
  return old.kind === NODE || old.data.uid !== undefined || !from!.parent || !to!.parent;
}

/** A tag that one version has renamed is in the others too, under the name that is its identity. */
function addImplicit(thing: Thing): void {
  const { kind, parent, match, identity } = thing;
  for (const [version, holder] of kind.isImplicit ? parent!.match.entries() : []) {
    if (!holder || match[version]) continue;
    const added = Object.assign(new Thing(kind, holder, { name: identity, uid: identity }), {
      knownBy: "identity",
      identity,
      step: thing.step,
    });
    holder.listOf(kind).push(added);
    join(added, version, match);
  }
}

/** The nodes that a wire leaves and enters. */
export type Ends = readonly [from: Thing | undefined, to: Thing | undefined];

/** Matches wires by the nodes that they join, and all else by its label or contents, afresh. Returns the ends of every wire. */
export function matchTheRest(roots: readonly Thing[]): Map<Thing, Ends> {
  const ends = new Map<Thing, Ends>();
  const keys = new Map<Thing, string>();
  const numbers = new Map<Match, number>();
  const numberOf = ({ match }: Thing): number => numbers.get(match) ?? numbers.set(match, numbers.size).size - 1;
  const earlierWires: Thing[] = [];
  for (const root of roots) root.walk((thing) => thing.parent && !isMatchedEarly(thing) && (thing.match = undefined!));
  for (const [version, root] of roots.entries()) {
    const wires: Thing[] = [];
    root.walk((holder) => {
      for (const [i, members] of holder.lists.entries()) {
        if (members.length === 0 || members[0]!.kind === WIRE || members[0]!.match) continue;
        const earlier = earlierMembers(holder, version, i);
        if (members[0]!.knownBy === "contents" && version > 0)
          matchEdited(members, version, holder.match[0]?.lists[i] ?? []);
        joinBy(members, version, earlier, ({ identity }) => identity);
      }
      if (holder.kind !== GRAPH) return;
      const nodes = new Map(
        holder
          .listOf(NODE)
          .map((node) => [node.name, node] as const)
          .reverse(),
      );
      for (const wire of holder.listOf(WIRE)) {
        const [[fromId, output], [toId, input]] = [
          splitPort(wire.data.from as string),
          splitPort(wire.data.to as string),
        ];
        const [from, to] = [nodes.get(fromId), nodes.get(toId)];
        ends.set(wire, [from, to]);
        keys.set(
          wire,
          from && to ? `${numberOf(from)}.${output} ${numberOf(to)}.${input}` : `${numberOf(holder)} ${wire.identity}`,
        );
        wires.push(wire);
      }
    });
    joinBy(wires, version, earlierWires, (wire) => keys.get(wire)!);
    for (const wire of wires) if (wire.match.find(Boolean) === wire) earlierWires.push(wire);
  }
  return ends;
}

/** Joins members that have no name to the first version's: those that are unchanged, then the most alike in each gap. */
function matchEdited(members: readonly Thing[], version: number, old: readonly Thing[]): void {
  const unchanged = groupBy(old.toReversed(), ({ identity }) => identity);
  for (const thing of members) {
    const same = unchanged.get(thing.identity)?.pop();
    if (same) join(thing, version, same.match);
  }
  const places = new Map(old.map((thing, i) => [thing.match, i]));
  let next = 0;
  for (const thing of members) {
    if (!thing.match) {
      let [best, bestScore]: [Thing | undefined, number] = [undefined, 0];
      for (const other of old.slice(next, next + LOOK_AHEAD)) {
        if (other.match[version]) break;
        const score = likeness(thing, other);
        if (score > bestScore) [best, bestScore] = [other, score];
      }
      if (best) join(thing, version, best.match);
    }
    next = (places.get(thing.match) ?? next - 1) + 1;
  }
}

/** Zero for two that cannot be one thing edited: they share no value, and do not have the same keys. */
function likeness({ data: a }: Thing, { data: b }: Thing): number {
  const keys = [...new Set([...Object.keys(a), ...Object.keys(b)])];
  const [shared, same] = [keys.filter((key) => key in a && key in b), keys.filter((key) => isSameData(a[key], b[key]))];
  return shared.length === keys.length || same.length * 2 >= keys.length ? same.length + 1 : 0;
}
