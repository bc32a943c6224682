/** The settings of each kind of thing in a scene. */
import type { FieldSpec } from "../../../definition/ports.ts";
import type { FieldValue, SceneDocument } from "../../../document/schema.ts";
import { MATERIAL_NAMES, PROP_LOOKS } from "../../../runtime/world/assets.ts";
import { appearanceOf } from "../room/appearance.ts";
import { type Box, LAMP_COLOR, LAMP_RADIUS } from "../room/layout.ts";
import { boxOf, entryOf, type Item, rulesOf } from "./items.ts";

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

/** A number that moves the bottom or the top of the item's box. */
function upright(
  label: string,
  read: (box: Box) => number,
  span: (box: Box, value: number) => [number, number],
  resized: boolean,
): Detail {
  return {
    label,
    spec: { type: "float" },
    read: (scene, item) => read(boxOf(scene, item)),
    write(scene, item, value) {
      const box = boxOf(scene, item);
      const [bottom, top] = span(box, Number(value ?? 0));
      const changed: Box = { min: [box.min[0], box.min[1], bottom], max: [box.max[0], box.max[1], top] };
      rulesOf(item.kind).reshape(entryOf(scene, item)!, changed, resized);
    },
  };
}

const base = upright(
  "Base",
  ({ min }) => min[2],
  ({ min, max }, z) => [z, z + max[2] - min[2]],
  false,
);
const height = upright(
  "Height",
  ({ min, max }) => max[2] - min[2],
  ({ min }, tall) => [min[2], min[2] + Math.max(1, tall)],
  true,
);
const material = keyed("Material", "material", { type: "text", choices: MATERIAL_NAMES, default: "concrete" });

const seen = (scene: SceneDocument, { index }: Item) => appearanceOf(scene, { tags: [], ...scene.props![index]! });

const facing: Detail = {
  label: "Facing",
  spec: { type: "float", unit: "°" },
  read: (scene, { index }) => scene.spawns![index]!.angles?.[1] ?? 0,
  write: (scene, { index }, yaw) => void (scene.spawns![index]!.angles = [0, Number(yaw ?? 0), 0]),
};

export const DETAILS: Record<Item["kind"], readonly Detail[]> = {
  walls: [material, height, base],
  zones: [height, base],
  props: [
    keyed("Look", "look", { type: "text", choices: PROP_LOOKS }, (scene, item) => seen(scene, item).look),
    material,
    keyed("Colour", "color", { type: "color" }, (scene, item) => seen(scene, item).color),
    keyed("Solid", "solid", { type: "bool", default: true }),
    keyed("Tags", "tags", { type: "text[]", default: [] }),
    height,
    base,
  ],
  spawns: [facing, base],
  lights: [
    keyed("Colour", "color", { type: "color", default: LAMP_COLOR }),
    keyed("Reach", "radius", { type: "float", min: 1, default: LAMP_RADIUS }),
    base,
  ],
};
