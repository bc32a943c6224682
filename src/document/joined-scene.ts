import type { CuewireDocument, SceneDocument } from "./schema.ts";
import { statedSpace } from "./space.ts";

/** The game's scene and a level's as one. In each list the level's come first, and its spawn points replace the game's. */
export function joinedScene(document: CuewireDocument, level: string | null): SceneDocument {
  const { scene: game = {}, levels } = document;
  const own = levels?.find(({ name }) => name === level)?.scene ?? {};
  const lists = (["zones", "walls", "props", "lights"] as const).map(
    (key) => [key, [...(own[key] ?? []), ...(game[key] ?? [])]] as const,
  );
  return {
    ...game,
    ...own,
    ...Object.fromEntries(lists),
    kinds: [...(game.kinds ?? []), ...(own.kinds ?? [])],
    space: statedSpace(document),
  };
}
