/** The rows of behaviours, stand-ins and levels. */
import { NONE } from "../../runtime/engine/program.ts";
import type { BehaviourRow } from "../../runtime/game/behaviour.ts";
import type { LevelRow } from "../../runtime/game/level.ts";
import type { StandInRow } from "../../runtime/game/stand-ins.ts";
import { same } from "../../runtime/values/types.ts";
import type { CheckedSide } from "../check/check-side.ts";
import { ownVariables } from "../check/link.ts";
import type { ChunkLayout } from "./chunks.ts";

export function behaviourRows({ behaviours, nodes, check }: CheckedSide): BehaviourRow[] {
  const { variables } = check.declarations;
  const own = behaviours.map(({ scope, action }) => (action === undefined ? (scope.graph.variables ?? []) : []));
  const disputed = new Set(
    own
      .flat()
      .flatMap((each) =>
        same(check.declarations.startingValueOf(each), variables.get(each.name)!.value) ? [] : each.name,
      ),
  );
  return behaviours.map(({ scope, first, end, action }, i) => ({
    name: scope.path,
    uid: scope.uid,
    ...(action === undefined && { tag: scope.graph.for! }),
    ...(scope.level && { level: scope.level.name }),
    first,
    end,
    all: nodes.slice(first, end).flatMap(({ index, literals }) => (literals.all === true ? index : [])),
    values: own[i]!.flatMap((each) =>
      disputed.has(each.name) ? [[variables.get(each.name)!.index, check.declarations.startingValueOf(each)]] : [],
    ),
  }));
}

export function standInRows({ behaviours, check }: CheckedSide, layout: ChunkLayout): StandInRow[] {
  return behaviours.flatMap(({ scope, action }, i): StandInRow[] => {
    if (action === undefined) return [];
    const way = scope.listed.find(({ type }) => type.role === "subgraphInput")!.outputs.get("out")!;
    return [[check.declarations.actions.get(action)!.index, i, layout.entryOf(way), check.layerShapeOf(way)]];
  });
}

export function levelRows({ levels, scopes }: CheckedSide): LevelRow[] {
  const ofUses = new Map(levels.map(({ scope }) => [scope.level, [] as number[]]));
  for (const scope of scopes)
    for (const { index, slot } of ownVariables(scope)) if (slot === NONE) ofUses.get(scope.level)?.push(index);
  return levels.map(({ scope: { level, declarations }, first, end }) => ({
    name: level!.name,
    uid: declarations.identityOf("level", level!.name),
    remember: level!.remember ?? false,
    first,
    end,
    variables: [
      ...(level!.variables ?? []).flatMap(({ name, per }) => (per ? [] : declarations.variables.get(name)!.index)),
      ...ofUses.get(level)!,
    ],
  }));
}
