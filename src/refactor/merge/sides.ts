/** The three versions of a merge, with their things matched, their names agreed and their differences found. */

import type { NodeLibrary } from "../../definition/node.ts";
import { isRandomUid } from "../../document/identity.ts";
import { type CuewireDocument, FORMAT_VERSION } from "../../document/schema.ts";
import { agreeNames, type Wish } from "../versions/agree-names.ts";
import { canonicalText, compareText, withKey } from "../versions/data.ts";
import { type Difference, differencesBetween } from "../versions/differences.ts";
import { applyEdits } from "../versions/edits.ts";
import { COMMENT, GRAPH, LEVEL, NODE, WIRE } from "../versions/kinds.ts";
import { type Ends, matchIdentities, matchTheRest, separate } from "../versions/match.ts";
import { DifferenceIndex } from "../versions/related.ts";
import { identify, type Match, readThings, type Thing, thingOf } from "../versions/things.ts";

export const [BASE, MINE, THEIRS, RESULT] = [0, 1, 2, 3] as const;
export const SIDES = [MINE, THEIRS] as const;

export type SideNumber = (typeof SIDES)[number];

export function otherSide(side: SideNumber): SideNumber {
  return side === MINE ? THEIRS : MINE;
}

export interface Versions<Version> {
  /** Undefined if it is not known. Then all that either side has is kept, and a value that differs is a conflict. */
  readonly base: Version | undefined;
  readonly mine: Version;
  readonly theirs: Version;
}

export const EMPTY_DOCUMENT: CuewireDocument = { cuewire: FORMAT_VERSION, graphs: [] };

export class Sides {
  /** The file itself. */
  readonly file: Match;
  readonly ends: ReadonlyMap<Thing, Ends>;
  /** How mine and theirs differ. */
  readonly between: DifferenceIndex;
  /** What each side has changed. */
  readonly changes: Readonly<Record<SideNumber, DifferenceIndex>>;
  /** Things that had to give up their name to another, each with that name. */
  readonly toldApart: Map<Match, string>;

  constructor(
    { base, mine, theirs }: Versions<CuewireDocument>,
    readonly library: NodeLibrary,
  ) {
    const start = base ? withoutUnsettled(base, [mine, theirs], library) : EMPTY_DOCUMENT;
    const roots = [start, mine, theirs].map((document) => readThings(document, library));
    matchIdentities(roots);
    this.file = roots[BASE]!.match;
    this.toldApart = agreeNames(roots, library, wishOf);
    this.ends = matchTheRest(roots);
    this.between = this.compare(MINE, THEIRS);
    const twins = this.findTwins(base !== undefined);
    if (twins.length > 0) {
      for (const [match, name] of this.separateTwins(twins, roots)) this.toldApart.set(match, name);
      this.ends = matchTheRest(roots);
      this.between = this.compare(MINE, THEIRS);
    }
    this.changes = { [MINE]: this.compare(BASE, MINE), [THEIRS]: this.compare(BASE, THEIRS) };
  }

  private compare(a: number, b: number): DifferenceIndex {
    return new DifferenceIndex(differencesBetween(this.file, a, b, this.library), this.ends);
  }

  /** Things with no uid of their own that both sides have added under one name, and that are not the same thing. */
  private findTwins(isBaseKnown: boolean): Match[] {
    const differing = new Set<Match>();
    for (const { match, aspect } of this.between.all)
      for (let thing: Thing | undefined = thingOf(match); thing && aspect !== "layout"; thing = thing.parent)
        differing.add(thing.match);
    const twins = new Set<Match>();
    const alike = new Set<Match>();
    /** Within something whose past is not known, a difference is more likely an edit than two additions. */
    const visit = (holder: Thing, isPastKnown: boolean): void => {
      for (const thing of holder.lists.flat()) {
        const { match, kind } = thing;
        if (thing.knownBy === "contents" || kind === WIRE || !match[THEIRS]) continue;
        const couldBeTwins = !match[BASE] && thing.knownBy === "identity" && isKnownByName(match, isPastKnown);
        if (couldBeTwins && (isPastKnown ? this.areTwins(match, differing) : this.areStrangers(match, differing)))
          twins.add(match);
        else {
          if (couldBeTwins && isPastKnown) alike.add(match);
          visit(thing, isPastKnown && match[BASE] !== undefined);
        }
      }
    };
    const isNewFile = this.file[BASE]!.given === EMPTY_DOCUMENT;
    visit(this.file[MINE]!, isBaseKnown && !(isNewFile && isMostlyShared(this.file, differing)));
    // Two nodes that read the same are two all the same, if each is fed by one of a pair.
    const downstream = new Map<Match, Match[]>();
    for (const [from, to] of twins.size > 0 ? this.ends.values() : [])
      if (from && to && alike.has(to.match))
        downstream.set(from.match, [...(downstream.get(from.match) ?? []), to.match]);
    for (const twin of twins) for (const next of downstream.get(twin) ?? []) twins.add(next);
    return [...twins];
  }

  private areTwins(match: Match, differing: ReadonlySet<Match>): boolean {
    const { kind } = match[MINE]!;
    if (kind === GRAPH || kind === LEVEL) return differing.has(match) && !isMostlyShared(match, differing);
    const feeds = (wire: Difference): boolean => this.ends.get(thingOf(wire.match))?.[1]?.match === match;
    return differing.has(match) || this.between.touching(match).some(feeds);
  }

  /** Two nodes that have no wire in common, and two comments that say different things. */
  private areStrangers(match: Match, differing: ReadonlySet<Match>): boolean {
    const [mine, theirs] = [match[MINE]!, match[THEIRS]!];
    if (mine.kind !== NODE) return mine.kind === COMMENT && differing.has(match);
    if (mine.data.type !== theirs.data.type) return true;
    const unshared = this.between.touching(match).filter((each) => thingOf(each.match).kind === WIRE);
    if (!differing.has(match) || !SIDES.every((side) => unshared.some((wire) => wire.match[side]))) return false;
    return !mine.parent!.listOf(WIRE).some((wire) => wire.match[THEIRS] && this.ends.get(wire)!.includes(mine));
  }

  /** One of each pair gets a new name, which is its identity from then on. All that give way are from one side. */
  private separateTwins(twins: readonly Match[], roots: readonly Thing[]): Map<Match, string> {
    const [mine, theirs] = SIDES.map((side) => canonicalText(roots[side]!.toData()));
    const loser = compareText(mine!, theirs!) < 0 ? THEIRS : MINE;
    const losers = new Set(twins.map((match) => match[loser]!));
    const winners = new Set(twins);
    for (const thing of losers) separate(thing, loser);
    const toldApart = agreeNames(roots, this.library, (match) => {
      const rank = losers.has(match[loser]!) ? 2 : Number(winners.has(match));
      return { name: rank > 0 ? thingOf(match).givenName : thingOf(match).name, rank };
    });
    for (const thing of losers) thing.data = withKey(thing.data, "uid", undefined);
    for (const list of new Set(Array.from(losers, ({ siblings }) => siblings))) identify(list, this.library);
    return toldApart;
  }
}

/** A uid that a rename wrote down is only a name too. Where the past is not known, that rename may be all that happened. */
function isKnownByName(match: Match, isPastKnown: boolean): boolean {
  const { identity } = match[MINE]!;
  const hasUid = SIDES.map((side) => match[side]!.given.uid !== undefined);
  if (!hasUid.includes(true)) return true;
  return isPastKnown && (hasUid.includes(false) || !(isRandomUid(identity) || identity.includes("/")));
}

/** A value that was in conflict holds one side's for the time being. If both have settled it, keeping that was a choice too. */
function withoutUnsettled(base: CuewireDocument, sides: CuewireDocument[], library: NodeLibrary): CuewireDocument {
  const open = new Set(sides.flatMap(({ conflicts = [] }) => conflicts.map(canonicalText)));
  const edits = (base.conflicts ?? [])
    .flatMap((conflict) => (open.has(canonicalText(conflict)) ? [] : (conflict.theirs.edits ?? [])))
    .flatMap(({ path, keys }) => (keys ? { path, keys, value: "in conflict" } : []));
  return edits.length > 0 ? applyEdits(base, edits, library) : base;
}

/** A name stays with what has always had it, then goes to what was renamed, to what is new, and last to what has gone. */
function wishOf(match: Match): Wish {
  const [base, mine, theirs] = [match[BASE]?.name, match[MINE]?.name, match[THEIRS]?.name];
  const name = (mine === base ? theirs : undefined) ?? mine ?? theirs ?? base!;
  // Two additions that differ in name may yet prove to be two things, and that must not depend on which is mine.
  if (base === undefined) return { name: theirs !== undefined && theirs < name ? theirs : name, rank: 2 };
  return { name, rank: mine === undefined || theirs === undefined ? 3 : Number(name !== base) };
}

/** More than half of the nodes of the smaller are in the other unchanged, as when both came from one copy. */
function isMostlyShared(match: Match, differing: ReadonlySet<Match>): boolean {
  const nodes = SIDES.map((side) => {
    const found: Match[] = [];
    match[side]!.walk((thing) => thing.kind === NODE && found.push(thing.match));
    return found;
  });
  return (
    nodes[0]!.filter((node) => !differing.has(node) && node[THEIRS]).length * 2 >
    Math.min(...nodes.map(({ length }) => length))
  );
}
