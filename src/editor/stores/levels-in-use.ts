/** In a large game, the levels that are read, checked and compiled first. The rest follow in the background. */
import { create } from "zustand";
import type { CuewireDocument, LevelDocument } from "../../document/schema.ts";
import { useDocument } from "./document.ts";
import { useView } from "./view.ts";

/** A game is large if its levels have more nodes than this, counting a level file as so many. */
const LARGE = { nodes: 5000, nodesInFile: 200 };

/** The names of the levels that the running game has been in. With "all" it could need any. */
export const usePlayedLevels = create<{ played: ReadonlySet<string> | "all" }>(() => ({ played: new Set() }));

function isLarge({ levels = [] }: CuewireDocument): boolean {
  const sizeOf = ({ graphs = [], scene }: LevelDocument): number =>
    graphs.reduce((sum, { nodes = [] }) => sum + nodes.length, scene?.from === undefined ? 0 : LARGE.nodesInFile);
  return levels.reduce((sum, level) => sum + sizeOf(level), 0) > LARGE.nodes;
}

/** Their names. Undefined if all are. */
export function levelsInUse(): ReadonlySet<string> | undefined {
  const { document } = useDocument.getState();
  const { played } = usePlayedLevels.getState();
  if (played === "all" || !isLarge(document)) return undefined;
  const shown = document.levels![useView.getState().level ?? -1];
  return new Set(shown ? [shown.name, ...played] : played);
}

/** Calls back when another level is looked at or played, if that changes `levelsInUse`. */
export function onLevelsInUse(listener: () => void): void {
  const keyNow = (): string => JSON.stringify(levelsInUse() && [...levelsInUse()!].sort());
  let key = keyNow();
  const compare = (): void => {
    if (key !== (key = keyNow())) listener();
  };
  useDocument.subscribe(compare);
  useView.subscribe((view, before) => view.level !== before.level && compare());
  usePlayedLevels.subscribe(compare);
}
