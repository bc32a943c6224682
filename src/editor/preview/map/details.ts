/** The settings of each kind of thing in a scene. */
import type { FieldSpec } from "../../../definition/ports.ts";
import type { FieldValue, SceneDocument, ZoneDocument } from "../../../document/schema.ts";
import { SHAPE_NAMES, type ShapeName } from "../../../document/zone-shape.ts";
import { MATERIAL_NAMES, PROP_LOOKS } from "../../../runtime/world/assets.ts";
import { tidy } from "../../editing/literals.ts";
import { appearanceOf } from "../scene/appearance.ts";
import { type Box, byAxis, centreOf, sizeOf } from "../scene/boxes.ts";
import { LAMP_COLOR, LAMP_RADIUS } from "../scene/layout.ts";
import { shapeNameOf } from "../scene/zone-form.ts";
import { editedScene, mapSpace } from "./edited-scene.ts";
import { setAngle } from "./handles.ts";
import {
  type BodyKey,
  bodyOfProp,
  boxOf,
  entryOf,
  grid,
  type Item,
  rulesOf,
  setZoneShape,
  shifted,
  takeBodyOfKind,
} from "./items.ts";

export interface Detail {
  readonly label: string;
  readonly spec: Omit<FieldSpec, "help">;
  read(scene: SceneDocument, item: Item): FieldValue | undefined;
  /** Changes a draft. */
  write(scene: SceneDocument, item: Item, value: FieldValue | undefined): void;
}

/** A key of the item itself. `usual` is what it shows while the key is missing. */
function keyed(label: string, key: string, spec: Detail["spec"], usual?: Detail["read"]): Detail {
  return {
    label,
    spec,
    read: (scene, item) => (entryOf(scene, item)![key] as FieldValue | undefined) ?? usual?.(scene, item),
    write(scene, item, value) {
      if (value === undefined) delete entryOf(scene, item)![key];
      else entryOf(scene, item)![key] = value;
    },
  };
}

/** A number that is read from the item's box, and changes it. */
function measure(
  label: string,
  resizes: boolean,
  read: (box: Box) => number,
  change: (box: Box, value: number) => Box,
): Detail {
  return {
    label,
    spec: { type: "float" },
    read: (scene, item) => tidy(read(boxOf(scene, item))),
    write(scene, item, value) {
      if (typeof value === "number")
        rulesOf(item.kind).reshape(entryOf(scene, item)!, change(boxOf(editedScene(), item), value), resizes);
    },
  };
}

const x = measure(
  "X",
  false,
  (box) => centreOf(box)[0],
  (box, to) => shifted(box, [to - centreOf(box)[0], 0]),
);
const y = measure(
  "Y",
  false,
  (box) => centreOf(box)[1],
  (box, to) => shifted(box, [0, to - centreOf(box)[1]]),
);
const base = measure(
  "Base",
  false,
  ({ min }) => min[2],
  ({ min, max }, z) => ({ min: [min[0], min[1], z], max: [max[0], max[1], z + max[2] - min[2]] }),
);
/** The shortest that a length can be. */
const least = (): number => grid() / 16;

const extent = (label: string, axis: 0 | 1 | 2): Detail =>
  measure(
    label,
    true,
    (box) => sizeOf(box)[axis],
    (box, length) => {
      const grown = Math.max(least(), length) - sizeOf(box)[axis];
      // It grows upwards from its base, and sideways from its middle.
      const below = axis === 2 ? 0 : grown / 2;
      return {
        min: byAxis((i) => box.min[i] - (i === axis ? below : 0)),
        max: byAxis((i) => box.max[i] + (i === axis ? grown - below : 0)),
      };
    },
  );
const boxed = [x, y, extent("Width", 0), extent("Depth", 1), extent("Height", 2), base];

/** A part of a prop's body, which may be its kind's. While that says nothing, it shows what is drawn. */
function ofBody(label: string, key: Exclude<BodyKey, "size">, spec: Detail["spec"]): Detail {
  const detail = keyed(label, key, spec);
  return {
    ...detail,
    read(scene, { index }) {
      const prop = scene.props![index]!;
      return bodyOfProp(prop)[key] ?? (key === "solid" ? undefined : appearanceOf(scene, prop)[key]);
    },
    write(scene, item, value) {
      takeBodyOfKind(scene.props![item.index]!);
      detail.write(scene, item, value);
    },
  };
}

const facing: Detail = {
  label: "Facing",
  spec: { type: "float", unit: "°" },
  read: (scene, { index }) => scene.spawns![index]!.angles?.[1] ?? 0,
  write: (scene, { index }, yaw) => void (scene.spawns![index]!.angles = [0, Number(yaw ?? 0), 0]),
};

/** A setting of a zone that is never left out. */
function ofZone<Value extends FieldValue>(
  label: string,
  spec: Detail["spec"],
  read: (zone: ZoneDocument) => Value,
  write: (zone: ZoneDocument, value: Value) => void,
): Detail {
  return {
    label,
    spec,
    read: (scene, { index }) => read(scene.zones![index]!),
    write(scene, { index }, value) {
      if (value !== undefined) write(scene.zones![index]!, value as Value);
    },
  };
}

const shape = ofZone("Shape", { type: "text", choices: SHAPE_NAMES }, shapeNameOf, setZoneShape);
const angle = (label: string, axis: number): Detail =>
  ofZone(
    label,
    { type: "float", unit: "°" },
    ({ angles }) => angles?.[axis] ?? 0,
    (zone, degrees) => setAngle(zone, axis, degrees),
  );

const ZONE_DETAILS: Record<ShapeName, readonly Detail[]> = {
  box: [shape, angle("Turn", 1), ...boxed, angle("Pitch", 0), angle("Roll", 2)],
  sphere: [
    shape,
    ofZone(
      "Radius",
      { type: "float", min: 0 },
      ({ radius = 0 }) => radius,
      (zone, radius) => (zone.radius = Math.max(least(), radius)),
    ),
    x,
    y,
    ofZone(
      "Z",
      { type: "float" },
      ({ center }) => center![mapSpace().up],
      ({ center }, z) => (center![mapSpace().up] = z),
    ),
  ],
  prism: [
    shape,
    x,
    y,
    keyed("Bottom", "bottom", { type: "float", optional: true }),
    keyed("Top", "top", { type: "float", optional: true }),
  ],
};

const DETAILS: Record<Exclude<Item["kind"], "zones">, readonly Detail[]> = {
  walls: [...boxed, keyed("Material", "material", { type: "text", choices: MATERIAL_NAMES, default: "concrete" })],
  props: [
    keyed("Tags", "tags", { type: "text[]", refers: "tag", default: [] }),
    ...boxed,
    ofBody("Look", "look", { type: "text", choices: PROP_LOOKS }),
    ofBody("Material", "material", { type: "text", choices: MATERIAL_NAMES }),
    ofBody("Colour", "color", { type: "color" }),
    ofBody("Solid", "solid", { type: "bool", default: true }),
  ],
  spawns: [x, y, base, facing],
  lights: [
    x,
    y,
    base,
    keyed("Colour", "color", { type: "color", default: LAMP_COLOR }),
    keyed("Reach", "radius", { type: "float", min: 1 }, () => LAMP_RADIUS / mapSpace().units),
  ],
};

/** What a setting is called where y is up, and in 2D, which has none that is about height. */
const Y_UP_LABELS: Record<string, string> = { Y: "Z", Z: "Y" };
const FLAT_LABELS: Record<string, string> = { Depth: "Height" };
const HEIGHTS = ["Height", "Base", "Z", "Bottom", "Top", "Pitch", "Roll"];

export function detailsOf(scene: SceneDocument, { kind, index }: Item): readonly Detail[] {
  const { up, isFlat } = mapSpace();
  const labels = isFlat ? FLAT_LABELS : up === 1 ? Y_UP_LABELS : {};
  return (kind === "zones" ? ZONE_DETAILS[shapeNameOf(scene.zones![index]!)] : DETAILS[kind])
    .filter(({ label }) => !isFlat || !HEIGHTS.includes(label))
    .map((detail) => ({ ...detail, label: labels[detail.label] ?? detail.label }));
}
