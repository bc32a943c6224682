/** Which differences only make sense together, such as a node and its wires. */
import { groupBy } from "../../document/group-by.ts";
import { readKeys } from "./data.ts";
import type { Difference } from "./differences.ts";
import { GRAPH, NODE, ROW, WIRE } from "./kinds.ts";
import type { Ends } from "./match.ts";
import { type Match, type Thing, thingOf, thingsOf } from "./things.ts";

export function isAboutPlace({ what }: Difference): boolean {
  return what === "presence" || what === "place";
}

/** A merge builds its result in the same matches, after the three versions that it reads. */
function sourcesOf(match: Match): Thing[] {
  return thingsOf(match.slice(0, 3));
}

/** The differences between two versions, by what they are about. */
export class DifferenceIndex {
  private readonly byMatch: ReadonlyMap<Match, Difference[]>;
  private readonly byNode = new Map<Match, Difference[]>();
  private readonly nodesByName = new Map<Thing, Map<string, Thing>>();

  constructor(
    readonly all: readonly Difference[],
    private readonly ends: ReadonlyMap<Thing, Ends>,
  ) {
    this.byMatch = groupBy(all, ({ match }) => match);
    for (const difference of all)
      for (const node of this.nodesNamedBy(difference))
        if (!this.byNode.get(node)?.push(difference)) this.byNode.set(node, [difference]);
  }

  about(match: Match): readonly Difference[] {
    return this.byMatch.get(match) ?? [];
  }

  /** The wires at a node that come or go, and the nodes that enter or leave it, if it is a state. */
  touching(node: Match): readonly Difference[] {
    return this.byNode.get(node) ?? [];
  }

  /** That it comes, goes or moves, or else that what it is in does. */
  placing(match: Match): Difference[] {
    const holders = sourcesOf(match).flatMap(({ parent }) => (parent ? [parent.match] : []));
    const own = this.about(match).filter(isAboutPlace);
    return [...own, ...[...new Set(holders)].flatMap((holder) => this.placing(holder))];
  }

  /** The nodes and rows that a difference needs: a wire's ends, or the states that a node enters or leaves. */
  nodesNamedBy(difference: Difference): Set<Match> {
    const things = sourcesOf(difference.match);
    const { kind } = things[0]!;
    const isOfState =
      kind === NODE && (difference.what === "value" ? difference.keys[0] === "state" : isAboutPlace(difference));
    const nodes = things.flatMap((thing) => {
      if (isOfState) return [this.nodeNamed(thing.parent!, thing.data.state)];
      const ends = kind === WIRE && isAboutPlace(difference) ? this.ends.get(thing)! : [];
      const ports = [thing.data.from, thing.data.to];
      return [
        ...ends,
        ...ends.map((node, i) =>
          node?.listOf(ROW).find((row) => row.knownBy === "identity" && ports[i] === `${node.name}.${row.name}`),
        ),
      ];
    });
    return new Set(nodes.flatMap((node) => (node ? [node.match] : [])));
  }

  /** These, and all that must go the same way for no wire, state or subgraph to be left without its other half. */
  withDependents(start: Iterable<Difference>): Difference[] {
    const found = new Set(start);
    for (const difference of found) {
      const next = [...this.nodesNamedBy(difference)].flatMap((node) => this.placing(node));
      if (isAboutPlace(difference)) {
        next.push(...this.placing(difference.match));
        for (const thing of sourcesOf(difference.match))
          thing.walk(({ match }) =>
            next.push(...this.touching(match), ...this.about(match).filter(({ what }) => what === "place")),
          );
        if (thingOf(difference.match).kind === GRAPH) next.push(...this.usesOf(thingOf(difference.match)));
      }
      for (const each of next) found.add(each);
    }
    return [...found];
  }

  private usesOf({ data, name }: Thing): Difference[] {
    const isUse = (thing: Thing): boolean => thing.kind === NODE && readKeys(thing.data, ["fields", "graph"]) === name;
    return data.subgraph ? this.all.filter((each) => each.what === "presence" && isUse(thingOf(each.match))) : [];
  }

  private nodeNamed(graph: Thing, id: unknown): Thing | undefined {
    if (typeof id !== "string") return undefined;
    if (!this.nodesByName.has(graph))
      this.nodesByName.set(graph, new Map(graph.listOf(NODE).map((node) => [node.name, node])));
    return this.nodesByName.get(graph)!.get(id);
  }
}
