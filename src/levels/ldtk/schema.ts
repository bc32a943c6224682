/** The parts of LDtk's JSON that are read. Lists that can be long are checked a member at a time. */
import { z } from "zod";
import { coordinate, count } from "../model/text.ts";

const unchecked = z.array(z.unknown()).default([]);
const pair = z.tuple([coordinate, coordinate]);
const rect = z.tuple([coordinate, coordinate, coordinate, coordinate]);
const optionalText = z.string().nullish();

const field = z.object({ __identifier: z.string(), __type: z.string(), __value: z.unknown().optional() });
const fields = z.array(field).default([]);

export const entity = z.object({
  __identifier: z.string(),
  __pivot: pair.optional(),
  __smartColor: optionalText,
  /** Before version 1.0 it had `srcRect`. */
  __tile: z
    .object({ tilesetUid: count, x: count, y: count, w: count, h: count })
    .partial()
    .extend({ srcRect: rect.optional() })
    .nullish(),
  iid: optionalText,
  defUid: count.optional(),
  px: pair,
  width: coordinate.optional(),
  height: coordinate.optional(),
  fieldInstances: fields,
});

export const tile = z.object({ px: pair, src: pair, f: count.default(0), a: z.number().default(1) });

export const layer = z.object({
  __identifier: z.string(),
  __type: z.string(),
  __cWid: count,
  __cHei: count,
  __gridSize: count.min(1),
  __opacity: z.number().default(1),
  __pxTotalOffsetX: coordinate.default(0),
  __pxTotalOffsetY: coordinate.default(0),
  __tilesetDefUid: count.nullish(),
  layerDefUid: count.optional(),
  visible: z.boolean().default(true),
  intGridCsv: z.array(count).optional(),
  /** Before version 0.8. Its values count from 0. */
  intGrid: z.array(z.object({ coordId: count, v: count })).nullish(),
  autoLayerTiles: unchecked,
  gridTiles: unchecked,
  entityInstances: unchecked,
});

export const level = z.object({
  identifier: z.string(),
  iid: optionalText,
  pxWid: count,
  pxHei: count,
  __bgColor: optionalText,
  bgRelPath: optionalText,
  __bgPos: z.object({ topLeftPx: pair, scale: pair, cropRect: rect }).nullish(),
  externalRelPath: optionalText,
  fieldInstances: fields,
  layerInstances: z.array(z.unknown()).nullish(),
});

const defs = z.object({
  entities: z
    .array(
      z.object({
        uid: count,
        width: coordinate.default(0),
        height: coordinate.default(0),
        pivotX: coordinate.default(0),
        pivotY: coordinate.default(0),
        resizableX: z.boolean().default(false),
        resizableY: z.boolean().default(false),
        renderMode: optionalText,
        color: optionalText,
      }),
    )
    .default([]),
  layers: z
    .array(
      z.object({
        uid: count,
        intGridValues: z
          .array(z.object({ value: count.optional(), identifier: optionalText, color: optionalText }))
          .default([]),
      }),
    )
    .default([]),
  tilesets: z
    .array(
      z.object({
        uid: count,
        relPath: optionalText,
        tileGridSize: count,
        spacing: count.default(0),
        padding: count.default(0),
        pxWid: count.default(0),
        enumTags: z
          .array(z.object({ enumValueId: z.string(), tileIds: z.array(count).transform((ids) => new Set(ids)) }))
          .default([]),
      }),
    )
    .default([]),
});

export const project = z.object({
  defs: defs.prefault({}),
  levels: z.array(level).default([]),
  worlds: z.array(z.object({ identifier: z.string(), levels: z.array(level) })).default([]),
});

export type LdtkProject = z.output<typeof project>;
export type LdtkLevel = z.output<typeof level>;
export type LdtkLayer = z.output<typeof layer>;
export type LdtkField = z.output<typeof field>;
