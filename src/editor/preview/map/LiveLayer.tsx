import { type CSSProperties, type KeyboardEvent, type PointerEvent, type ReactElement } from "react";
import { round } from "../../../runtime/engine/operations.ts";
import { PLAYER, PLAYER_SIZE } from "../../../runtime/world/body.ts";
import { pickEntity, useShownEntity } from "../../session/picking.ts";
import { playerColor } from "../../session/player-colours.ts";
import { focusPlayer, sendInput } from "../../session/session.ts";
import { boxOfEntity, entitiesIn } from "../flat/outlines.ts";
import { centreOf, type Point, sizeOf } from "../scene/boxes.ts";
import { bearingOf, inView, type PlanCamera, rectOf, toPixels, toPlan, yawBetween } from "../scene/camera.ts";
import type { ShownEntity } from "../scene/entities.ts";
import { type Highlights, isHighlighted } from "../scene/highlights.ts";
import { onPlan } from "../scene/plan.ts";
import { hasMoved, type ShownScene } from "../scene/shown-scene.ts";
import { startDrag } from "./drag.ts";
import { editedScene } from "./edited-scene.ts";
import { grid, nudgeOf } from "./items.ts";
import { useMapEntities } from "./map-moment.ts";
import { Marker } from "./Marker.tsx";

const MOST_PICKABLE = 256;
const MOST_PLAYERS = 64;

interface LayerProps {
  readonly shown: ShownScene;
  readonly camera: PlanCamera;
  readonly highlights: Highlights;
}

/** Stands a player at a point: on the ground, or in a level file's model, as high as they were. */
function put({ space, scene, model }: ShownScene, player: ShownEntity, [x, y]: Point): void {
  const { id, size = PLAYER_SIZE, position } = player;
  const height = space.isFlat || model ? position[space.up] : (scene.ground ?? 0) + size[space.up] / 2;
  const decimals = grid() < 1 ? 2 : 0;
  sendInput({ set: { position: [...onPlan(space, [round(x, decimals), round(y, decimals), height])] }, of: id });
}

function Player({ player, shown, camera, highlights }: LayerProps & { player: ShownEntity }): ReactElement {
  const { id, angles, size = PLAYER_SIZE } = player;
  const position = onPlan(shown.space, player.position);
  const [x, y] = toPixels(camera, position);
  const radius = Math.max(7, (size[0] / 2) * camera.zoom);
  const bearing = bearingOf(camera, angles[1]);
  const drag = (press: PointerEvent<SVGElement>): void => {
    if (press.button !== 0) return;
    focusPlayer(id);
    pickEntity(id);
    startDrag(press, (start) => ({
      move: (pixel) => put(shown, player, toPlan(camera, [x + pixel[0] - start[0], y + pixel[1] - start[1]])),
    }));
  };
  const turn = (press: PointerEvent<SVGElement>): void =>
    startDrag(press, () => ({
      move: (pixel) => sendInput({ set: { angles: [0, yawBetween(camera, [x, y], pixel), 0] }, of: id }),
    }));
  const nudge = (event: KeyboardEvent): void => {
    const step = nudgeOf(event.key);
    if (!step) return;
    event.preventDefault();
    put(shown, player, [position[0] + step[0], position[1] + step[1]]);
  };
  return (
    <g
      className="map-player"
      style={{ "--tint": playerColor(id) } as CSSProperties}
      data-named={isHighlighted(player, highlights) || undefined}
    >
      <g transform={`translate(${x} ${y}) rotate(${bearing})`} className="map-gaze">
        <path
          d={`M0 0 L${radius * 3} ${-radius * 3} A${radius * 4.24} ${radius * 4.24} 0 0 1 ${radius * 3} ${radius * 3} Z`}
        />
        <circle cx={radius * 4.24} r={3} onPointerDown={turn}>
          <title>{`Drag to turn ${id}`}</title>
        </circle>
      </g>
      <g role="button" tabIndex={0} aria-label={`Move player ${id}`} onPointerDown={drag} onKeyDown={nudge}>
        <Marker at={[x, y]} radius={radius} bearing={bearing} />
        <text x={x} y={y + 3.5} textAnchor="middle">
          {id.slice(0, 1)}
        </text>
      </g>
    </g>
  );
}

function PickedRing({ entity, shown, camera }: LayerProps & { entity: ShownEntity }): ReactElement {
  const box = boxOfEntity(shown, entity);
  const [[x, y], [width, depth]] = [toPixels(camera, centreOf(box)), sizeOf(box)];
  const radius = Math.max(7, (Math.hypot(width, depth) / 2) * camera.zoom) + 3;
  return <circle className="map-picked" role="img" aria-label={`${entity.id} is picked`} cx={x} cy={y} r={radius} />;
}

/** What can be taken hold of at the moment being shown: the players, and whatever runs a behaviour. */
export function LiveLayer(layer: LayerProps): ReactElement {
  const { shown, camera } = layer;
  const entities = useMapEntities(shown);
  const pickedId = useShownEntity()?.id;
  const picked = entities.find(({ id }) => id === pickedId);
  const edited = new Set(editedScene(shown).props?.map(({ id }) => id));
  const runners = entities.filter(
    (entity) =>
      entity.runsBehaviour && !entity.tags.includes(PLAYER) && (!edited.has(entity.id) || hasMoved(shown, entity)),
  );
  const pickable = entitiesIn(shown, runners, inView(camera));
  const pick = (press: PointerEvent, id: string): void => {
    if (press.button !== 0) return;
    press.stopPropagation();
    pickEntity(id);
  };
  return (
    <g>
      {pickable.slice(0, MOST_PICKABLE).map((entity) => (
        <rect
          key={entity.id}
          className="map-pickable"
          {...rectOf(camera, boxOfEntity(shown, entity))}
          rx={3}
          data-pickable={entity.id}
          onPointerDown={(press) => pick(press, entity.id)}
        />
      ))}
      {picked && <PickedRing entity={picked} {...layer} />}
      {entities
        .filter(({ tags }) => tags.includes(PLAYER))
        .slice(0, MOST_PLAYERS)
        .map((player) => (
          <Player key={player.id} player={player} {...layer} />
        ))}
    </g>
  );
}
