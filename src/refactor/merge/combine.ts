/** Builds the merged version from the two sides, and notes where they cannot both have their way. */
import { groupBy } from "../../document/group-by.ts";
import { isList } from "../../runtime/values/types.ts";
import { canonicalText, compareText, type Data, isSameData, readKeys, withKey, withKeys } from "../versions/data.ts";
import type { Difference } from "../versions/differences.ts";
import { type Kind, WIRE } from "../versions/kinds.ts";
import { isAboutPlace } from "../versions/related.ts";
import { identify, type Match, Thing, thingOf } from "../versions/things.ts";
import { isSameOrder, mergeOrder } from "./order.ts";
import { BASE, MINE, otherSide, RESULT, SIDES, type Sides, THEIRS } from "./sides.ts";

/** Some differences between the sides that someone must decide on together. */
export interface Clash {
  readonly cause: "value" | "name" | "place" | "order" | "removal" | "check";
  /** What it is shown on. */
  readonly subject: Match;
  readonly differences: readonly Difference[];
  /** What the check says. */
  readonly problem?: string;
}

/** Puts the merged version in every match, as `RESULT`. Where the sides clash it has mine, and what one has removed. */
export function combine(sides: Sides): Clash[] {
  return new Combination(sides).clashes;
}

class Combination {
  readonly clashes: Clash[] = [];
  /** Removed by one side, but there until that is settled. */
  private readonly kept = new Set<Match>();
  /** By graph, the wires that follow their nodes there. */
  private readonly following: ReadonlyMap<Match, Match[]>;

  constructor(private readonly sides: Sides) {
    this.findContestedRemovals();
    const added = sides.between.all.flatMap(({ match, what }) =>
      what === "presence" && thingOf(match).kind === WIRE ? [match] : [],
    );
    const strays = added.filter((wire) => this.isPresent(wire) && this.homeOf(wire) !== thingOf(wire).parent!.match);
    this.following = groupBy(strays, (wire) => this.homeOf(wire));
    this.build(sides.file, undefined);
  }

  private findContestedRemovals(): void {
    const { changes, between } = this.sides;
    for (const side of SIDES) {
      const remover = otherSide(side);
      const contested = new Set<Match>();
      for (const change of changes[side].all) {
        if (change.aspect === "layout" || !change.match[side]) continue;
        const thing = change.match[side];
        const needed = [...changes[side].nodesNamedBy(change)].flatMap((node) => node[side] ?? []);
        for (const start of [thing, ...(change.what === "place" ? [thing.parent!] : []), ...needed]) {
          let outermost: Match | undefined;
          for (let at = start; !at.match[remover]; at = at.parent!) if (at.match[BASE]) outermost = at.match;
          if (outermost) contested.add(outermost);
        }
      }
      const covered = new Set<Match>();
      for (const subject of contested) {
        if (covered.has(subject)) continue;
        const differences = between.withDependents(between.placing(subject));
        this.clashes.push({ cause: "removal", subject, differences });
        for (const { match } of differences.filter(isAboutPlace)) {
          covered.add(match);
          match[side]?.walk((thing) => this.kept.add(thing.match));
        }
      }
    }
  }

  private isPresent(match: Match): boolean {
    return !match[BASE] || (match[MINE] !== undefined && match[THEIRS] !== undefined) || this.kept.has(match);
  }

  /** What holds it in the result. A wire goes where its nodes go. */
  private homeOf(match: Match): Match {
    const [base, mine, theirs] = [match[BASE]?.parent!.match, match[MINE]?.parent!.match, match[THEIRS]?.parent!.match];
    const own = (mine === base ? theirs : undefined) ?? mine ?? theirs!;
    const [from, to] = this.sides.ends.get((match[MINE] ?? match[THEIRS])!) ?? [];
    return from && to && this.homeOf(from.match) === this.homeOf(to.match) ? this.homeOf(from.match) : own;
  }

  private build(match: Match, parent: Thing | undefined): Thing {
    const source = (match[MINE] ?? match[THEIRS])!;
    const data = match[MINE] && match[THEIRS] ? withListKeys(this.mergeValues(match), match) : source.data;
    const thing = new Thing(source.kind, parent, data);
    this.noteClashes(match, source);
    thing.match = match;
    thing.isEdited = true;
    match[RESULT] = thing;
    thing.lists = thing.kind.within.map((kind, i) => {
      const members = this.mergeList(match, kind, i).map((member) => this.build(member, thing));
      identify(members, this.sides.library);
      return members;
    });
    return thing;
  }

  private noteClashes(match: Match, source: Thing): void {
    const { between, changes, ends } = this.sides;
    for (const difference of between.about(match)) {
      const { what } = difference;
      if ((what !== "name" && what !== "place") || source.kind === WIRE) continue;
      if (!match[BASE] || SIDES.every((side) => changes[side].about(match).some((change) => change.what === what)))
        this.clashes.push({ cause: what, subject: match, differences: between.withDependents([difference]) });
    }
    const [from, to] = ends.get(source) ?? [];
    if (from && to && this.homeOf(from.match) !== this.homeOf(to.match))
      this.clashes.push({
        cause: "place",
        subject: to.match,
        differences: between.withDependents([from.match, to.match, match].flatMap((each) => between.placing(each))),
      });
  }

  private mergeValues(match: Match): Data {
    const [base, mine, theirs] = [match[BASE]?.data, match[MINE]!.data, match[THEIRS]!.data];
    const { kind } = match[MINE]!;
    const differences = this.sides.between.about(match).filter((difference) => difference.what === "value");
    if (differences.length === 0) return mine;
    const contested: Difference[] = [];
    const values = differences.map((difference) => {
      const { keys, aspect } = difference;
      const [was, a, b] = [base, mine, theirs].map((data) => readKeys(data, keys));
      const isKnown = base !== undefined || aspect !== "meaning";
      if (isKnown && isSameData(was, a)) return b;
      if (isKnown && isSameData(was, b)) return a;
      const lists = [was, a, b].map((value) => value ?? []);
      if (kind.sets?.includes(keys.at(-1)!) && lists.every(isList))
        return mergeSet(...(lists as [string[], string[], string[]]));
      if (aspect === "layout") return compareText(canonicalText(a), canonicalText(b)) > 0 ? a : b;
      contested.push(difference);
      return a;
    });
    if (contested.length > 0) this.clashes.push({ cause: "value", subject: match, differences: contested });
    const isAllFrom = (data: Data): boolean => differences.every(({ keys }, i) => readKeys(data, keys) === values[i]);
    const whole = [mine, theirs].find(isAllFrom);
    if (whole) return whole;
    // The start decides the order of the keys.
    const start = compareText(canonicalText(mine), canonicalText(theirs)) < 0 ? mine : theirs;
    return differences.reduce((data, { keys }, i) => withKeys(data, keys, values[i]), start);
  }

  private mergeList(holder: Match, kind: Kind, index: number): Match[] {
    const lists = [BASE, MINE, THEIRS].map((version) => holder[version]?.lists[index]!.map(({ match }) => match) ?? []);
    const [base, mine, theirs] = lists as [Match[], Match[], Match[]];
    const textOf = (match: Match): string => `${thingOf(match).step} ${thingOf(match).name}`;
    let merged = mergeOrder(base, mine, theirs, textOf);
    if (merged.isContested && compareText(mine.map(textOf).join(), theirs.map(textOf).join()) > 0)
      merged = mergeOrder(base, theirs, mine, textOf);
    const order = [...merged.order];
    if (kind.orderedAmong && !isSameOrder(mine, theirs) && !isSameOrder(base, mine) && !isSameOrder(base, theirs)) {
      const groupOf = (match: Match): string | undefined =>
        kind.orderedAmong!(thingOf(match).data, thingOf(match).parent!.data, this.sides.library);
      const [was, a, b] = lists.map((list) => groupBy(list, groupOf));
      const places = groupBy(order.keys(), (i) => groupOf(order[i]!));
      for (const [group, at] of places) {
        if (group === undefined || at.length < 2) continue;
        const inner = mergeOrder(was!.get(group) ?? [], a!.get(group) ?? [], b!.get(group) ?? [], textOf);
        for (const [i, member] of inner.order.entries()) order[at[i]!] = member;
        if (inner.isContested) this.noteOrderClash(holder, inner.order);
      }
    }
    const members = order.filter((match) => this.isPresent(match) && this.homeOf(match) === holder);
    return kind === WIRE ? [...members, ...(this.following.get(holder) ?? [])] : members;
  }

  private noteOrderClash(holder: Match, members: readonly Match[]): void {
    const group = new Set(members);
    const differences = this.sides.between
      .about(holder)
      .filter((each) => each.what === "order" && each.members.some((member) => group.has(member)));
    const shared = members.find((match) => match[MINE] && match[THEIRS])!;
    if (differences.length > 0) this.clashes.push({ cause: "order", subject: shared, differences });
  }
}

/** An empty list is written or left out as the side that changed this has it. */
function withListKeys(data: Data, match: Match): Data {
  return match[MINE]!.kind.within.reduce((merged, { list }) => {
    const [was, a, b] = [BASE, MINE, THEIRS].map((version) => match[version]?.data[list]);
    return Boolean(a) === Boolean(b) ? merged : withKey(merged, list, was ? undefined : (a ?? b));
  }, data);
}

function mergeSet(base: readonly string[], a: readonly string[], b: readonly string[]): string[] {
  const [was, inA, inB] = [new Set(base), new Set(a), new Set(b)];
  const [first, second] = [a, b].sort((x, y) => compareText(x.join(), y.join()));
  const { order } = mergeOrder([...was], [...new Set(first)], [...new Set(second)], String);
  return order.filter((member) => !was.has(member) || (inA.has(member) && inB.has(member)));
}
