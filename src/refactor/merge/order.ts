/** Merges the order of one list. Unless it is contested, the result does not depend on which side is given first. */
import { groupBy } from "../../document/group-by.ts";
import { compareText } from "../versions/data.ts";

export interface MergedOrder<Member> {
  /** Every member of either side. */
  readonly order: readonly Member[];
  /** No order keeps what both sides did, so this is the first side's. */
  readonly isContested: boolean;
}

export function isSameOrder<Member>(a: readonly Member[], b: readonly Member[]): boolean {
  return a.length === b.length && a.every((member, i) => member === b[i]);
}

function ranksIn<Member>(list: readonly Member[]): Map<Member, number> {
  return new Map(list.map((member, i) => [member, i]));
}

/**
 * Two members swap if either side swapped them. One that a side added comes after all that it came after there. Where
 * both sides add at one place, `textOf` decides.
 */
export function mergeOrder<Member>(
  base: readonly Member[],
  a: readonly Member[],
  b: readonly Member[],
  textOf: (member: Member) => string,
): MergedOrder<Member> {
  if (isSameOrder(a, b)) return { order: a, isContested: false };
  const [inBase, inA, inB] = [new Set(base), new Set(a), new Set(b)];
  const isShared = (member: Member): boolean => inA.has(member) && inB.has(member);
  const old = [base, a, b].map((list) => list.filter((member) => inBase.has(member) && isShared(member)));
  const swapped = mergeSwaps(old[0]!, old[1]!, old[2]!);
  // What both have added must be in the same place on both sides.
  const [shared, check] = [a, b].map((side) => weave(swapped ?? old[1]!, [side.filter(isShared)], ([run]) => run!));
  const order = weave(shared!, [a, b], (runs) => {
    const [first, second] = runs.sort((x, y) => compareText(x.map(textOf).join(), y.map(textOf).join())) as [
      Member[],
      Member[],
    ];
    // What stands where its side removed something takes that one's turn.
    const removed = [first, second].map((run) => run.findIndex((member) => inBase.has(member))) as [number, number];
    if (removed[0] >= 0) return [...first.slice(0, removed[0]), ...second, ...first.slice(removed[0])];
    const at = Math.max(removed[1], 0);
    return [...second.slice(0, at), ...first, ...second.slice(at)];
  });
  return { order, isContested: !swapped || !isSameOrder(shared!, check!) };
}

/** Adds to a list what else the sides have. `fill` is given each side's run for one gap. */
function weave<Member>(
  list: readonly Member[],
  sides: (readonly Member[])[],
  fill: (runs: Member[][]) => Member[],
): Member[] {
  const ranks = ranksIn(list);
  const runs = sides.map((side) => {
    let gap = 0;
    return groupBy(side, (member) => {
      if (!ranks.has(member)) return gap;
      gap = Math.max(gap, ranks.get(member)! + 1);
      return undefined;
    });
  });
  const filling = (gap: number): Member[] =>
    runs.some((each) => each.has(gap)) ? fill(runs.map((each) => each.get(gap) ?? [])) : [];
  return [...filling(0), ...list.flatMap((member, i) => [member, ...filling(i + 1)])];
}

/** Three orders of the same members. Undefined if the swaps of the two sides go round in a circle. */
function mergeSwaps<Member>(base: Member[], a: Member[], b: Member[]): Member[] | undefined {
  if (isSameOrder(base, a) || isSameOrder(a, b)) return b;
  if (isSameOrder(base, b)) return a;
  const ranks = [base, a, b].map(ranksIn);
  const merged = base.toSorted((x, y) => {
    const [was, inA, inB] = ranks.map((rank) => Math.sign(rank.get(x)! - rank.get(y)!));
    return inA === was ? inB! : inA!;
  });
  // It must keep every pair that the sides agree on, and swap as many pairs as they have swapped between them.
  const apart = swapsBetween(a, b);
  const keepsAgreed = swapsBetween(merged, a) + swapsBetween(merged, b) === apart;
  return keepsAgreed && 2 * swapsBetween(merged, base) === swapsBetween(a, base) + swapsBetween(b, base) + apart
    ? merged
    : undefined;
}

/** How many pairs two orders have the other way round, counted with a Fenwick tree. */
function swapsBetween<Member>(a: readonly Member[], b: readonly Member[]): number {
  const ranks = ranksIn(a);
  const seen = new Uint32Array(a.length + 1);
  let swaps = 0;
  for (const member of b.toReversed()) {
    const rank = ranks.get(member)!;
    for (let i = rank; i > 0; i -= i & -i) swaps += seen[i]!;
    for (let i = rank + 1; i < seen.length; i += i & -i) seen[i]!++;
  }
  return swaps;
}
