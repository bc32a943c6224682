/** Turns clashes into the conflicts that a file lists, each with the edits that settle it either way. */

import { groupBy } from "../../document/group-by.ts";
import { type Conflict, FILE } from "../../document/schema.ts";
import { changeText } from "../compare/diff.ts";
import { Narrator, placeOf, titleOf, whereOf } from "../compare/sentences.ts";
import { isSameData } from "../versions/data.ts";
import { type Difference, subjectOf } from "../versions/differences.ts";
import { editsFor } from "../versions/edits.ts";
import { NODE, WIRE } from "../versions/kinds.ts";
import { isAboutPlace } from "../versions/related.ts";
import { type Thing, thingOf } from "../versions/things.ts";
import { bothKeeper } from "./both.ts";
import type { Clash } from "./combine.ts";
import { BASE, MINE, otherSide, RESULT, SIDES, type SideNumber, type Sides, THEIRS } from "./sides.ts";

const MOST_CHANGES = 8;

/** Clashes that share a difference become one, which is told as the first of them. */
function joined(clashes: readonly Clash[]): Clash[] {
  const owners = clashes.map((_, i) => i);
  const ownerOf = (i: number): number => {
    while (owners[i] !== i) i = owners[i] = owners[owners[i]!]!;
    return i;
  };
  const firsts = new Map<Difference, number>();
  for (const [i, { differences }] of clashes.entries()) {
    for (const difference of differences) {
      const [a, b] = [ownerOf(firsts.get(difference) ?? i), ownerOf(i)];
      owners[Math.max(a, b)] = Math.min(a, b);
      firsts.set(difference, i);
    }
  }
  return Array.from(groupBy(clashes.keys(), ownerOf).values(), (group) => ({
    ...clashes[group[0]!]!,
    differences: [...new Set(group.flatMap((i) => clashes[i]!.differences))],
  }));
}

export function conflictsFor(clashes: readonly Clash[], sides: Sides): Conflict[] {
  const narrator = new Narrator(sides.library);
  const keepingBoth = bothKeeper(sides.library);
  const whole = joined(clashes).map((clash) => ({
    ...clash,
    differences: withBypasses(sides.between.withDependents(clash.differences), sides),
  }));
  return joined(whole).map((clash): Conflict => {
    const { differences } = clash;
    const subject = thingOf(clash.subject);
    const side = (number: SideNumber): Conflict["mine"] => ({
      changes: changesBehind(clash, number, sides, narrator),
      ...(differences.length > 0 && { edits: editsFor(differences, RESULT, number) }),
    });
    const both = keepingBoth(clash);
    const file = fileHolding(subject);
    const shownOn =
      subject.kind === WIRE
        ? sides.ends.get((clash.subject[MINE] ?? clash.subject[THEIRS])!)?.[0]?.match[RESULT]
        : undefined;
    return {
      text: headline(clash, subject),
      ...placeOf(shownOn ?? subject),
      mine: side(MINE),
      theirs: side(THEIRS),
      ...(both && { both }),
      ...(file !== undefined && { [FILE]: file }),
    };
  });
}

/** A side that took a node out and joined its wires did one thing. With the node and that wire, what follows fires twice. */
function withBypasses(differences: Difference[], { between, ends }: Sides): Difference[] {
  const bypasses = SIDES.flatMap((side) => {
    const cut = differences.flatMap(({ match }) => (match[BASE]?.kind === WIRE && !match[side] ? match[BASE]! : []));
    const [froms, tos] = ["from", "to"].map((end) => new Set(cut.map(({ data }) => data[end])));
    const starts = new Set(cut.flatMap((wire) => ends.get(wire)?.[0] ?? []));
    return [...starts]
      .flatMap((node) => between.touching(node.match))
      .filter(
        ({ match: { [BASE]: old, [side]: wire } }) => !old && froms!.has(wire?.data.from) && tos!.has(wire?.data.to),
      );
  });
  return [...differences, ...bypasses];
}

function fileHolding({ data, parent }: Thing): unknown {
  return data[FILE] ?? (parent && fileHolding(parent));
}

function headline({ cause, problem }: Clash, subject: Thing): string {
  const noun = subject.kind === NODE ? "the node " : "";
  const title = noun + titleOf(subject);
  switch (cause) {
    case "value":
      return `Both sides changed ${title}.`;
    case "name":
      return `Both sides renamed ${noun}${titleOf(subject, subject.match[BASE]?.givenName)}.`;
    case "place":
      return `The two sides do not agree on where ${title} belongs.`;
    case "order":
      return `Both sides changed the order of the ${subject.kind.noun}s.`;
    case "removal":
      return `One side removed ${title}, and the other changed it or uses it.`;
    default:
      return `Each side works alone, but not with the other. ${problem!}`;
  }
}

/** What one side did that is at stake. */
function changesBehind(
  { differences, subject }: Clash,
  side: SideNumber,
  { changes, ends }: Sides,
  narrator: Narrator,
): string[] {
  const here = whereOf(thingOf(subject));
  const tell = (difference: Difference, before: number): string => {
    const where = whereOf(subjectOf(difference));
    return changeText({ where: where === here ? "" : where, text: narrator.tell(difference, before, side) });
  };
  const isAlike = (a: Difference, b: Difference): boolean =>
    a.what === b.what && (a.what !== "value" || (b.what === "value" && isSameData(a.keys, b.keys)));
  const told = new Set<Difference>();
  const unknown: string[] = [];
  for (const difference of differences) {
    const { match } = difference;
    if (!isAboutPlace(difference) && !match[BASE])
      unknown.push(tell(difference, otherSide(side)).replace(/, was .*$/s, ""));
    else if (!isAboutPlace(difference)) {
      for (const change of changes[side].about(match)) if (isAlike(change, difference)) told.add(change);
    } else
      (match[side] ?? match[BASE])?.walk((thing) =>
        changes[side].about(thing.match).forEach((change) => told.add(change)),
      );
  }
  const goesWithNode = ({ match }: Difference): boolean =>
    !match[side] && ends.get(match[BASE]!)?.some((node) => node && !node.match[side]) === true;
  const texts = [
    ...unknown,
    ...[...told]
      .filter((change) => change.aspect !== "layout" && !goesWithNode(change))
      .map((change) => tell(change, BASE)),
  ];
  if (texts.length > MOST_CHANGES)
    return [...texts.slice(0, MOST_CHANGES - 1), `and ${texts.length - MOST_CHANGES + 1} more`];
  return texts.length > 0 ? texts : ["no change here"];
}
