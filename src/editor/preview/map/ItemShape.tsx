import type { CSSProperties, ReactElement } from "react";
import type { SceneDocument } from "../../../document/schema.ts";
import { appearanceOf, ROUND_LOOKS } from "../scene/appearance.ts";
import { centreOf } from "../scene/boxes.ts";
import { bearingOf, type PlanCamera, rectOf, toPixels } from "../scene/camera.ts";
import { colorOr, LAMP_COLOR, materialColor, zoneColor } from "../scene/layout.ts";
import { footprintOf, shapeNameOf } from "../scene/zone-form.ts";
import { boxOf, type Item } from "./items.ts";
import { Marker } from "./Marker.tsx";

/** With up to this many props, their names are shown at any zoom. */
const FEW_PROPS = 5;

const tint = (color: string): CSSProperties => ({ "--tint": color }) as CSSProperties;

interface ItemShapeProps {
  readonly scene: SceneDocument;
  readonly item: Item;
  readonly camera: PlanCamera;
}

/** How one thing in the scene looks from above. */
export function ItemShape({ scene, item, camera }: ItemShapeProps): ReactElement {
  const { kind, index } = item;
  const box = boxOf(scene, item);
  const rect = rectOf(camera, box);
  const [x, y] = toPixels(camera, centreOf(box));
  switch (kind) {
    case "walls":
      // One that a player can walk under is drawn hollow.
      return (
        <rect
          {...rect}
          data-overhead={box.min[2] - (scene.ground ?? 0) >= 72 / camera.space.units || undefined}
          style={tint(materialColor(scene.walls![index]!.material))}
        />
      );
    case "zones": {
      const zone = scene.zones![index]!;
      const outline = footprintOf(camera.space, zone).map((point) => toPixels(camera, point));
      // The name sits on the highest corner, and the leftmost of those.
      const [left, top] = outline.reduce((best, next) => ((next[1] - best[1] || next[0] - best[0]) < 0 ? next : best));
      return (
        <g style={tint(zoneColor(index))}>
          <polygon points={outline.join(" ")} />
          <text x={left} y={top - 8} textAnchor={shapeNameOf(zone) === "sphere" ? "middle" : undefined}>
            {zone.name}
          </text>
        </g>
      );
    }
    case "props": {
      const prop = scene.props![index]!;
      const isCrowded = camera.zoom < 0.6 * camera.space.units && scene.props!.length > FEW_PROPS;
      const { look, color } = appearanceOf(scene, prop);
      return (
        <g style={tint(color)}>
          <circle className="map-grip" cx={x} cy={y} r={6} />
          <rect {...rect} rx={ROUND_LOOKS.includes(look) ? rect.width : 1} />
          <text x={x} y={rect.y + rect.height + 10} textAnchor="middle" data-quiet={isCrowded || undefined}>
            {prop.id}
          </text>
        </g>
      );
    }
    case "spawns":
      return (
        <Marker
          at={[x, y]}
          radius={Math.max(rect.width / 2, 7) + 4}
          bearing={bearingOf(camera, scene.spawns![index]!.angles?.[1] ?? 0)}
        />
      );
    case "lights":
      return <circle cx={x} cy={y} r={3.5} style={tint(colorOr(scene.lights![index]!.color, LAMP_COLOR))} />;
  }
}
