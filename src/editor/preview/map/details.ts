/** The settings of each kind of thing in a scene. */
import type { FieldSpec } from "../../../definition/ports.ts";
import type { FieldValue, SceneDocument } from "../../../document/schema.ts";
import { MATERIAL_NAMES, PROP_LOOKS } from "../../../runtime/world/assets.ts";
import { tidy } from "../../editing/literals.ts";
import { appearanceOf } from "../room/appearance.ts";
import { type Box, centreOf, LAMP_COLOR, LAMP_RADIUS } from "../room/layout.ts";
import { boxOf, entryOf, type Item, rulesOf, shifted } from "./items.ts";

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
        rulesOf(item.kind).reshape(entryOf(scene, item)!, change(boxOf(scene, item), value), resizes);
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
const height = measure(
  "Height",
  true,
  ({ min, max }) => max[2] - min[2],
  ({ min, max }, tall) => ({ min, max: [max[0], max[1], min[2] + Math.max(1, tall)] }),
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
  walls: [x, y, height, base, material],
  zones: [x, y, height, base],
  props: [
    x,
    y,
    height,
    base,
    keyed("Look", "look", { type: "text", choices: PROP_LOOKS }, (scene, item) => seen(scene, item).look),
    material,
    keyed("Colour", "color", { type: "color" }, (scene, item) => seen(scene, item).color),
    keyed("Solid", "solid", { type: "bool", default: true }),
    keyed("Tags", "tags", { type: "text[]", default: [] }),
  ],
  spawns: [x, y, base, facing],
  lights: [
    x,
    y,
    base,
    keyed("Colour", "color", { type: "color", default: LAMP_COLOR }),
    keyed("Reach", "radius", { type: "float", min: 1, default: LAMP_RADIUS }),
  ],
};
