import { useSyncExternalStore } from "react";
import type { Vec3 } from "../../../runtime/values/types.ts";
import { currentMoment, onMoment, usePreview } from "../../session/session.ts";
import { entitiesAt, type ShownEntity } from "../scene/entities.ts";
import { positionOf } from "../scene/layout.ts";
import { viewedLevel } from "../scene/levels.ts";
import type { ShownScene } from "../scene/shown-scene.ts";

const unplayed = new WeakMap<ShownScene, ShownEntity[]>();

function propsAtHome(shown: ShownScene): readonly ShownEntity[] {
  if (!unplayed.has(shown)) {
    const entities = shown.scene.props!.map((prop): ShownEntity => {
      const angles = (prop.values?.angles as Vec3 | undefined) ?? [0, 0, 0];
      return { id: prop.id, tags: prop.tags ?? [], position: positionOf(prop), angles, runsBehaviour: false };
    });
    unplayed.set(shown, entities);
  }
  return unplayed.get(shown)!;
}

/** The game's entities if it is in the level that the map is on, and otherwise that level's props as they start. */
export function useMapEntities(shown: ShownScene): readonly ShownEntity[] {
  const isRunning = usePreview(({ replay }) => replay !== null);
  return useSyncExternalStore(onMoment, () => {
    const moment = currentMoment();
    return isRunning && moment?.game.server.level === viewedLevel() ? entitiesAt(moment) : propsAtHome(shown);
  });
}
