import { type KeyboardEvent, type PointerEvent, type ReactElement, useEffect, useMemo } from "react";
import type { SceneDocument } from "../../../document/schema.ts";
import { useDocument } from "../../stores/document.ts";
import { useMapSelection } from "../../stores/inspected.ts";
import { centreOf, type Point } from "../scene/boxes.ts";
import { type PlanCamera, rectOf, toPixels } from "../scene/camera.ts";
import { boxOf } from "./items.ts";
import { linksIn, linkTo, stopLinking, useLinking } from "./links.ts";

interface LayerProps {
  /** All that the map shows. What can be edited comes first. */
  readonly scene: SceneDocument;
  readonly camera: PlanCamera;
}

/** With more links than this, only the selected prop's are drawn. */
const MOST_LINKS = 200;
/** In pixels: from an arrow's tip to the middle of its prop, and round a prop that can be picked. */
const TIP_GAP = 9;
const TARGET_MARGIN = 5;

/** An arrow for each setting that names another prop. Those of the selected prop stand out, and are named. */
export function LinkLayer({ scene, camera }: LayerProps): ReactElement {
  const document = useDocument((state) => state.document);
  const selected = useMapSelection(({ item }) => (item?.kind === "props" ? item.index : undefined));
  const links = useMemo(() => linksIn(document, scene), [document, scene]);
  const pixelOf = (index: number): Point => toPixels(camera, centreOf(boxOf(scene, { kind: "props", index })));
  return (
    <g>
      {links.map(({ from, to, name }, i) => {
        const isOwn = from === selected || to === selected;
        if (!isOwn && links.length > MOST_LINKS) return null;
        const [[x, y], [toX, toY]] = [pixelOf(from), pixelOf(to)];
        const length = Math.max(0, Math.hypot(toX - x, toY - y) - TIP_GAP);
        const degrees = (Math.atan2(toY - y, toX - x) * 180) / Math.PI;
        const label = `${scene.props![from]!.id}.${name} is ${scene.props![to]!.id}`;
        return (
          <g key={i} className="map-link" role="img" aria-label={label} data-own={isOwn || undefined}>
            <path d={`M0 0H${length}m-6 -4l6 4l-6 4`} transform={`translate(${x} ${y}) rotate(${degrees})`} />
            {isOwn && (
              <text x={(x + toX) / 2} y={(y + toY) / 2 - 3} textAnchor="middle">
                {name}
              </text>
            )}
          </g>
        );
      })}
    </g>
  );
}

/** While a setting is being picked for, it lies over the map and makes each prop a button. */
export function LinkTargets({ scene, camera }: LayerProps): ReactElement | null {
  const link = useLinking((linking) => linking.link);
  useEffect(() => {
    if (!link) return undefined;
    const listening = new AbortController();
    const onKey = (event: globalThis.KeyboardEvent): void => {
      if (event.key !== "Escape") return;
      event.stopPropagation();
      stopLinking();
    };
    addEventListener("keydown", onKey, { signal: listening.signal, capture: true });
    return () => listening.abort();
  }, [link]);
  if (!link || !scene.props?.[link.prop]) return null;
  const props = scene.props
    .map(({ id }, index) => ({ id, ...rectOf(camera, boxOf(scene, { kind: "props", index })) }))
    .filter(({ x, y, width, height }) => x < camera.width && y < camera.height && x + width > 0 && y + height > 0)
    .sort((a, b) => b.width * b.height - a.width * a.height);
  const miss = (press: PointerEvent): void => {
    if (press.button === 0) press.stopPropagation();
  };
  return (
    <g className="map-targets">
      <rect width="100%" height="100%" onPointerDown={miss} />
      {props.map(({ id, x, y, width, height }, i) => (
        <rect
          key={i}
          role="button"
          tabIndex={0}
          aria-label={`Link to ${id}`}
          x={x - TARGET_MARGIN}
          y={y - TARGET_MARGIN}
          width={width + 2 * TARGET_MARGIN}
          height={height + 2 * TARGET_MARGIN}
          rx={TARGET_MARGIN}
          onPointerDown={miss}
          onClick={() => linkTo(id)}
          onKeyDown={(event: KeyboardEvent) => (event.key === "Enter" || event.key === " ") && linkTo(id)}
        >
          <title>{id}</title>
        </rect>
      ))}
    </g>
  );
}

export function LinkHelp(): ReactElement | null {
  const link = useLinking((linking) => linking.link);
  if (!link) return null;
  return (
    <p className="map-help">
      {link.isList ? `Click props to add them to ${link.name}, or take them out.` : `Click a prop to set ${link.name}.`}{" "}
      Escape ends it.
    </p>
  );
}
