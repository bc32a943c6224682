/** Finds what is wrong with a merged version and with neither side, and the changes that are behind it. */
import { unknownNames } from "../../compiler/advice/unknown-names.ts";
import { analyze } from "../../compiler/check/analyze.ts";
import { MOST_KEPT } from "../../compiler/check/reporter.ts";
import type { NodeLibrary } from "../../definition/node.ts";
import { CompileError, type Diagnostic, isError } from "../../document/diagnostics.ts";
import { groupBy } from "../../document/group-by.ts";
import { parsePath } from "../../document/name-ids.ts";
import { spellsName, wordsIn } from "../../document/names.ts";
import type { CuewireDocument } from "../../document/schema.ts";
import { readKeys } from "../versions/data.ts";
import { type Difference, subjectOf } from "../versions/differences.ts";
import { applyEdits, editsFor } from "../versions/edits.ts";
import { GRAPH, LEVEL, NODE, SCENE, WIRE } from "../versions/kinds.ts";
import { type Match, type Thing, thingOf, thingsOf } from "../versions/things.ts";
import type { Clash } from "./combine.ts";
import { BASE, MINE, otherSide, RESULT, SIDES, type Sides, THEIRS } from "./sides.ts";

export type Version = "mine" | "theirs" | "merged";

/** Gives a version the contents of the levels and spreadsheets that it names. Undefined if they cannot be read. */
export type Fill = (document: CuewireDocument, version: Version) => Promise<CuewireDocument | undefined>;

/** The errors, and the warnings that a name has lost its meaning or gained another. */
function problemsOf(document: CuewireDocument, library: NodeLibrary): Diagnostic[] {
  try {
    const analysis = analyze({ ...document, conflicts: undefined }, library);
    return [
      ...analysis.diagnostics.filter((each) => isError(each) || each.code === "shadowed-variable"),
      ...unknownNames(analysis),
    ];
  } catch (thrown) {
    if (thrown instanceof CompileError) return [...thrown.diagnostics];
    throw thrown;
  }
}

/** `clashes` are those that are already known. */
export async function findBreakage(
  sides: Sides,
  merged: CuewireDocument,
  clashes: readonly Clash[],
  fill: Fill,
): Promise<Clash[]> {
  const { library, between } = sides;
  const problemsIn = async (document: CuewireDocument, version: Version): Promise<Diagnostic[] | undefined> => {
    const filled = await fill(document, version);
    return filled && problemsOf(filled, library);
  };
  const known: Diagnostic[] = [];
  const unknownAmong = (problems: readonly Diagnostic[] = []): Diagnostic[] => {
    // A list that was cut short says what is wrong, but not everywhere that it is.
    const keyOf = ({ code, message, level, graph, node, row, field, path }: Diagnostic): string =>
      JSON.stringify([
        code,
        message,
        known.length < MOST_KEPT && [level, graph, node, row, field, path?.replace(/\d+/g, "")],
      ]);
    const keys = new Set(known.map(keyOf));
    return problems.filter((problem) => !keys.has(keyOf(problem)));
  };
  let problems = (await problemsIn(merged, "merged")) ?? [];
  for (const side of SIDES) {
    if (problems.length === 0) break;
    const document = sides.file[side]!.toData() as CuewireDocument;
    known.push(...((await problemsIn(document, side === MINE ? "mine" : "theirs")) ?? []));
    problems = unknownAmong(problems);
  }
  if (problems.length === 0) return staleUses(sides);

  const causes = new Causes(sides);
  const found = problems.map((problem) => causes.clashFor(problem));
  // The causes are a guess. Where choosing a side would not be enough, the whole graph must go that way.
  const atStake = between.withDependents([...clashes, ...found].flatMap(({ differences }) => differences));
  for (const side of SIDES) {
    const settled = applyEdits(merged, editsFor(atStake, RESULT, side), library);
    for (const problem of unknownAmong(await problemsIn(settled, "merged"))) found.push(causes.graphClashFor(problem));
  }
  return [...found, ...staleUses(sides)];
}

/** Only its definition could say whether a node of an unknown type means something that the other side has renamed. */
function staleUses({ changes, library }: Sides): Clash[] {
  return SIDES.flatMap((side) => {
    const renamed = changes[otherSide(side)].all.flatMap(({ what, match }) =>
      what === "name" && match[RESULT] && thingOf(match).kind !== NODE ? [match] : [],
    );
    return (renamed.length > 0 ? changes[side].all : []).flatMap((change): Clash[] => {
      const node = change.match[RESULT]?.closest(NODE);
      const found: Clash[] = [];
      const judge = (thing: Thing, written: unknown): void => {
        const stale = library.has(thing.data.type as string)
          ? undefined
          : renamed.find((match) => spellsName(written, match[BASE]!.givenName));
        if (!stale) return;
        const problem = `"${stale[BASE]!.givenName}" is now "${stale[RESULT]!.name}", and a node of the unknown type "${thing.data.type as string}" may still use it.`;
        found.push({ cause: "check", subject: thing.match, differences: [], problem });
      };
      if (node && change.what === "value") judge(node, readKeys(change.match[RESULT]!.data, change.keys));
      if (change.what === "presence")
        change.match[RESULT]?.walk(
          (thing) => thing.kind === NODE && judge(thing, [thing.data.fields, thing.data.rows]),
        );
      return found;
    });
  });
}

class Causes {
  private readonly byName: ReadonlyMap<string, Difference[]>;
  private readonly byGraph: ReadonlyMap<Match | undefined, Difference[]>;
  private readonly nodes = new Map<Thing, Map<string, Thing>>();

  constructor(private readonly sides: Sides) {
    const differences = sides.between.all.filter(({ aspect, what }) => aspect === "meaning" && what !== "name");
    this.byName = groupBy(differences, ({ match }) => thingOf(match).name);
    this.byGraph = groupBy(differences, (difference) => subjectOf(difference).closest(GRAPH)?.match);
  }

  /** Looks further and further from the problem, until it has found a change by each side. */
  clashFor(problem: Diagnostic): Clash {
    const { between } = this.sides;
    const { subject, field, row, wire } = problem;
    const at = this.thingAt(problem);
    const graph = at.closest(GRAPH);
    const inGraph = graph ? (this.byGraph.get(graph.match) ?? []) : [];
    const named = (name: string): Difference[] =>
      (this.byName.get(name) ?? []).filter(({ match }) => {
        const { kind, data } = thingOf(match);
        return (
          kind !== NODE ||
          data.type === "input" ||
          data.type === "output" ||
          thingsOf(match).some(({ parent }) => parent!.match === graph?.match)
        );
      });
    const inside: Difference[] = [];
    if (at.kind !== GRAPH && at.parent)
      for (const thing of thingsOf(at.match)) thing.walk(({ match }) => inside.push(...between.about(match)));
    const own = inside.filter(({ aspect, what }) => aspect === "meaning" && what !== "name");
    const isAtField = (each: Difference): boolean =>
      each.what !== "value" || row !== undefined || field === undefined || each.keys.includes(field);
    const theWire = wire === undefined ? undefined : graph?.listOf(WIRE)[wire];
    const nearest = [
      ...between.placing(at.match),
      ...(theWire ? between.placing(theWire.match) : own.filter(isAtField)),
      ...(subject ? named(subject.name) : []),
    ];
    const near = (): Difference[] => [
      ...nearest,
      ...own,
      ...between.touching(at.match),
      ...(at.kind === GRAPH || !at.parent ? [] : [...wordsIn(at.toData())].flatMap(named)),
      ...(subject
        ? (graph ? inGraph : between.all).filter(({ match }) =>
            thingsOf(match).some(({ data }) => spellsName(data, subject.name)),
          )
        : []),
    ];
    let differences = nearest;
    if (!this.isByBoth(differences)) differences = near();
    if (!this.isByBoth(differences))
      differences = this.isByBoth(inGraph) && !subject?.isUndeclared ? [...differences, ...inGraph] : nearest;
    return { cause: "check", subject: at.match, differences, problem: problem.message };
  }

  graphClashFor(problem: Diagnostic): Clash {
    const at = this.thingAt(problem);
    const graph = at.closest(GRAPH);
    const differences = (graph && this.byGraph.get(graph.match)) ?? [];
    return { cause: "check", subject: at.match, differences, problem: problem.message };
  }

  private isByBoth(differences: readonly Difference[]): boolean {
    const { changes } = this.sides;
    return [MINE, THEIRS].every((side) =>
      differences.some(
        ({ match }) =>
          changes[side].about(match).some(({ aspect }) => aspect === "meaning") ||
          changes[side].placing(match).length > 0,
      ),
    );
  }

  /** The innermost thing that the merged version has at a problem's place. */
  private thingAt({ level, graph, node, path = "" }: Diagnostic): Thing {
    let at = this.sides.file[RESULT]!;
    for (const [kind, name] of [
      [LEVEL, level],
      [GRAPH, graph],
    ] as const)
      at = (name !== undefined && at.listOf(kind)?.find((each) => each.name === name)) || at;
    if (at.kind === GRAPH && node !== undefined) {
      if (!this.nodes.has(at)) this.nodes.set(at, new Map(at.listOf(NODE).map((each) => [each.name, each])));
      return this.nodes.get(at)!.get(node) ?? at;
    }
    const steps = parsePath(path);
    for (const [i, key] of steps.entries()) {
      const kind = at.kind.within.find(({ list }) => list === key);
      at = (kind && at.listOf(kind)[kind === SCENE ? 0 : (steps[i + 1] as number)]) ?? at;
    }
    return at;
  }
}
