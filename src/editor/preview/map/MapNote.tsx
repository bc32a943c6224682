import { type ReactElement, type RefObject, useEffect, useState, useSyncExternalStore } from "react";
import { currentMoment, onMoment, usePreview } from "../../session/session.ts";
import { Button } from "../../ui/Button.tsx";
import { boxOfEntity, entitiesIn, outlinesOf } from "../flat/outlines.ts";
import { areaOf, type Box, type Point } from "../scene/boxes.ts";
import { type PlanCamera, toPlan } from "../scene/camera.ts";
import type { ShownEntity } from "../scene/entities.ts";
import { playLevel, viewedLevel } from "../scene/levels.ts";
import type { ShownScene } from "../scene/shown-scene.ts";
import { isInside } from "../scene/zone-form.ts";
import { pixelOf } from "./drag.ts";
import { useMapEntities } from "./map-moment.ts";

/** In pixels. */
const SLACK = 3;

/** The smallest thing at a point, by the names that a graph knows it by. */
function describe(
  shown: ShownScene,
  entities: readonly ShownEntity[],
  [x, y]: Point,
  slack: number,
): string | undefined {
  const round: Box = { min: [x - slack, y - slack, 0], max: [x + slack, y + slack, 0] };
  const found = [
    ...entitiesIn(shown, entities, round).map((entity) => {
      const { id, tags } = entity;
      const text = `${shown.zoneNames.has(id) ? "Zone " : ""}${id}${tags.length > 0 ? `, tagged ${tags.join(", ")}` : ""}`;
      return { text, area: areaOf(boxOfEntity(shown, entity)) };
    }),
    ...outlinesOf(shown)
      .zones.filter(({ zone, points }) => !shown.props.has(zone.name) && isInside(points, [x, y]))
      .map(({ zone, box }) => ({ text: `Zone ${zone.name}`, area: areaOf(box) })),
  ];
  return found.sort((a, b) => a.area - b.area)[0]?.text;
}

interface MapNoteProps {
  readonly shown: ShownScene;
  readonly camera: PlanCamera;
  readonly sheet: RefObject<HTMLElement | null>;
}

/** Names what is under the pointer, which a level file's objects have no other way of telling. */
export function PointedAt({ shown, camera, sheet }: MapNoteProps): ReactElement | null {
  const [pixel, setPixel] = useState<Point>();
  const entities = useMapEntities(shown);
  useEffect(() => {
    const [element, listening] = [sheet.current!, new AbortController()];
    const follow = (event: PointerEvent): void => setPixel(event.buttons === 0 ? pixelOf(element, event) : undefined);
    element.addEventListener("pointermove", follow, { signal: listening.signal });
    element.addEventListener("pointerleave", () => setPixel(undefined), { signal: listening.signal });
    return () => listening.abort();
  }, [sheet]);
  const text = pixel && describe(shown, entities, toPlan(camera, pixel), SLACK / camera.zoom);
  return text ? <p className="map-help clip">{text}</p> : null;
}

/** Says so when the game is in another level than the map. */
export function Elsewhere(): ReactElement | null {
  const played = useSyncExternalStore(onMoment, () => currentMoment()?.game.server.level);
  const takesInput = usePreview(({ replay }) => replay?.takesInput);
  const viewed = viewedLevel();
  if (takesInput === undefined || played === undefined || played === viewed) return null;
  return (
    <p className="map-elsewhere">
      <span>{played === null ? "The game is in no level." : `The game is in ${played}.`}</span>
      {takesInput && viewed !== null && <Button onClick={() => playLevel(viewed)}>Play here</Button>}
    </p>
  );
}
