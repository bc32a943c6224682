import {
  type CSSProperties,
  type KeyboardEvent,
  type PointerEvent,
  type ReactElement,
  useSyncExternalStore,
} from "react";
import type { SceneDocument } from "../../../document/schema.ts";
import { same } from "../../../runtime/values/types.ts";
import { PLAYER, PLAYER_SIZE } from "../../../runtime/world/body.ts";
import { pickEntity, useShownEntity } from "../../session/picking.ts";
import { playerColor } from "../../session/player-colours.ts";
import { currentMoment, focusPlayer, onMoment, sendInput } from "../../session/session.ts";
import { appearanceOf } from "../room/appearance.ts";
import { boxAround, type Point } from "../room/boxes.ts";
import { type Highlights, isHighlighted } from "../room/highlights.ts";
import { positionOf } from "../room/layout.ts";
import { entitiesAt, type ShownEntity } from "../scene/entities.ts";
import { type MapCamera, rectOf, toPixels, toPlan } from "./camera.ts";
import { startDrag } from "./drag.ts";
import { nudgeOf } from "./items.ts";
import { Marker } from "./Marker.tsx";

const MOST_SHOWN = 256;

/** Stands a player on the ground at a point. */
function put({ id, size = PLAYER_SIZE }: ShownEntity, [x, y]: Point): void {
  sendInput({ set: { position: [Math.round(x), Math.round(y), size[2] / 2] }, of: id });
}

function Player({
  player,
  camera,
  highlights,
}: {
  player: ShownEntity;
  camera: MapCamera;
  highlights: Highlights;
}): ReactElement {
  const { id, position, angles, size = PLAYER_SIZE } = player;
  const [x, y] = toPixels(camera, position);
  const radius = Math.max(7, (size[0] / 2) * camera.zoom);
  const drag = (press: PointerEvent<SVGElement>): void => {
    if (press.button !== 0) return;
    focusPlayer(id);
    pickEntity(id);
    startDrag(press, (start) => ({
      move: (pixel) => put(player, toPlan(camera, [x + pixel[0] - start[0], y + pixel[1] - start[1]])),
    }));
  };
  const turn = (press: PointerEvent<SVGElement>): void =>
    startDrag(press, () => ({
      move([toX, toY]) {
        const yaw = Math.round((Math.atan2(y - toY, toX - x) * 180) / Math.PI);
        sendInput({ set: { angles: [0, yaw, 0] }, of: id });
      },
    }));
  const nudge = (event: KeyboardEvent): void => {
    const step = nudgeOf(event.key);
    if (!step) return;
    event.preventDefault();
    put(player, [position[0] + step[0], position[1] + step[1]]);
  };
  return (
    <g
      className="map-player"
      style={{ "--tint": playerColor(id) } as CSSProperties}
      data-named={isHighlighted(player, highlights) || undefined}
    >
      <g transform={`translate(${x} ${y}) rotate(${-angles[1]})`} className="map-gaze">
        <path
          d={`M0 0 L${radius * 3} ${-radius * 3} A${radius * 4.24} ${radius * 4.24} 0 0 1 ${radius * 3} ${radius * 3} Z`}
        />
        <circle cx={radius * 4.24} r={3} onPointerDown={turn}>
          <title>{`Drag to turn ${id}`}</title>
        </circle>
      </g>
      <g role="button" tabIndex={0} aria-label={`Move player ${id}`} onPointerDown={drag} onKeyDown={nudge}>
        <Marker at={[x, y]} radius={radius} yaw={angles[1]} />
        <text x={x} y={y + 3.5} textAnchor="middle">
          {id.slice(0, 1)}
        </text>
      </g>
    </g>
  );
}

interface RingProps {
  readonly entity: ShownEntity;
  /** A prop that has not moved has its name beside it already. */
  readonly isNamed: boolean;
  readonly scene: SceneDocument;
  readonly camera: MapCamera;
}

function PickedRing({ entity, isNamed, scene, camera }: RingProps): ReactElement {
  const [x, y] = toPixels(camera, entity.position);
  const [width, depth] = appearanceOf(scene, entity).size;
  const radius = Math.max(7, (Math.hypot(width, depth) / 2) * camera.zoom) + 3;
  return (
    <g className="map-picked" role="img" aria-label={`${entity.id} is picked`}>
      <circle cx={x} cy={y} r={radius} />
      {isNamed && (
        <text x={x} y={y - radius - 3} textAnchor="middle">
          {entity.id}
        </text>
      )}
    </g>
  );
}

/** The players, and whatever else is not where the file put it, at the moment being shown. */
export function LiveLayer({
  scene,
  camera,
  highlights,
}: {
  scene: SceneDocument;
  camera: MapCamera;
  highlights: Highlights;
}): ReactElement {
  const moment = useSyncExternalStore(onMoment, currentMoment);
  const entities = moment ? entitiesAt(moment) : [];
  const pickedId = useShownEntity()?.id;
  const picked = entities.find(({ id }) => id === pickedId);
  const pick = (press: PointerEvent, id: string): void => {
    if (press.button !== 0) return;
    press.stopPropagation();
    pickEntity(id);
  };
  const startPositions = new Map(scene.props?.map((prop) => [prop.id, positionOf(prop)]));
  const moved = entities.filter(
    ({ id, tags, position }) => !tags.includes(PLAYER) && !same(startPositions.get(id), position),
  );
  return (
    <g>
      {moved.slice(0, MOST_SHOWN).map((entity) => {
        const { size, color } = appearanceOf(scene, entity);
        return (
          <rect
            key={entity.id}
            className="map-stray"
            {...rectOf(camera, boxAround(entity.position, size))}
            rx={3}
            fill={color}
            data-pickable={entity.runsBehaviour ? entity.id : undefined}
            onPointerDown={(press) => pick(press, entity.id)}
            data-named={isHighlighted(entity, highlights) || undefined}
          />
        );
      })}
      {picked && <PickedRing entity={picked} isNamed={moved.includes(picked)} scene={scene} camera={camera} />}
      {entities
        .filter(({ tags }) => tags.includes(PLAYER))
        .map((player) => (
          <Player key={player.id} player={player} camera={camera} highlights={highlights} />
        ))}
    </g>
  );
}
