/** Gives scenes their level files and tables their spreadsheets. */

import { create } from "zustand";
import { guessColumns } from "../../document/csv.ts";
import { declarationsIn } from "../../document/name-ids.ts";
import { camelCase } from "../../document/names.ts";
import type { CuewireDocument, SceneDocument, TableDocument } from "../../document/schema.ts";
import { statedSpace } from "../../document/space.ts";
import { hasEnding, splitFrom } from "../../levels/kinds.ts";
import type { Offer } from "../../levels/offers.ts";
import { FreshNames } from "../../refactor/edits/scope.ts";
import { isSameJson } from "../../runtime/values/types.ts";
import { PLAYER, PLAYER_SIZE } from "../../runtime/world/body.ts";
import { declare, hasLevelFile, setKindSize, usualPlayerSize } from "../editing/declare.ts";
import { edit, useDocument } from "../stores/document.ts";
import { inspect } from "../stores/inspected.ts";
import { showDialog, useLayout } from "../stores/layout.ts";
import { useNamedFiles } from "../stores/named-files.ts";
import { resolvedDocument, sceneOf } from "../stores/resolved.ts";

/** A level's scene, the game's own with null, or a table. */
export type Taker = { readonly level: number | null } | { readonly table: number };

/** What the dialog that lists files is choosing for, and if not among all there are, among which. */
export const useChoosing = create<{ taker: Taker; among?: readonly Offer[] }>(() => ({ taker: { level: null } }));

export function chooseSource(taker: Taker, among?: readonly Offer[]): void {
  useChoosing.setState({ taker, among });
  showDialog("source");
}

export function kindFor(taker: Taker): Offer["kind"] {
  return "table" in taker ? "sheet" : "level";
}

export function holderOf(document: CuewireDocument, taker: Taker): SceneDocument | TableDocument | undefined {
  return "table" in taker ? document.tables?.[taker.table] : sceneOf(document, taker.level);
}

export function fileNameOf(from: string): string {
  return from.slice(splitFrom(from)[0].lastIndexOf("/") + 1);
}

/** With undefined it stops using a file. A table then keeps the rows that it had read. */
export async function setSource(taker: Taker, from: string | undefined): Promise<void> {
  const label = from === undefined ? "Stop using the file" : `Use ${fileNameOf(from)}`;
  if ("level" in taker) return edit(label, (draft) => setLevelFile(draft, taker.level, from));
  const rows = resolvedDocument().tables?.[taker.table]?.rows;
  edit(label, (draft) => {
    const table = draft.tables![taker.table]!;
    delete table[from === undefined ? "from" : "rows"];
    Object.assign(table, from === undefined ? { rows: rows ?? [] } : { from });
  });
  if (from !== undefined) await addColumnsOf(from);
}

/** Makes a level for each level file, and a table for each spreadsheet. */
export async function addSources(offers: readonly Offer[]): Promise<void> {
  const { levels = [], tables = [], enums = [] } = useDocument.getState().document;
  const names = {
    level: new FreshNames(levels.map(({ name }) => name)),
    sheet: new FreshNames([...tables, ...enums].map(({ name }) => name)),
  };
  const added = offers.map(({ from, kind }) => {
    const [file, part] = splitFrom(fileNameOf(from));
    return {
      from,
      kind,
      name: names[kind].take(camelCase((part ?? file.replace(/\.\w+$/, "")).replace(/[-./]+/g, " ").trim())),
    };
  });
  edit(
    `Add ${added
      .map(({ name }) => name)
      .slice(0, 3)
      .join(", ")}`,
    (draft) => {
      for (const { from, kind, name } of added) {
        declare(draft, kind === "level" ? kind : "table", name);
        if (kind === "level") setLevelFile(draft, draft.levels!.length - 1, from);
        else delete Object.assign(draft.tables!.at(-1)!, { from }).rows;
      }
    },
  );
  const kind = added[0]!.kind === "level" ? "level" : "table";
  const index = declarationsIn(useDocument.getState().document, kind).findIndex(({ name }) => name === added[0]!.name);
  inspect({ kind, index });
  useLayout.setState({ sidebar: "project" });
  for (const { from, kind: each } of added) if (each === "sheet") await addColumnsOf(from);
}

function setLevelFile(draft: CuewireDocument, level: number | null, from: string | undefined): void {
  const owner = level === null ? draft : draft.levels![level]!;
  if (from === undefined) {
    for (const key of ["from", "classesFrom", "solidFrom", "propsFrom", "zonesFrom", "spawnsFrom"])
      delete owner.scene?.[key];
    if (Object.keys(owner.scene ?? {}).length === 0) delete owner.scene;
    return;
  }
  // A new file's player is sized for Half-Life's units, and would not fit through a door of the first real level.
  const isFirst = statedSpace(resolvedDocument()) === undefined && !hasLevelFile(draft);
  if (isFirst && isSameJson(draft.scene?.kinds?.find(({ tag }) => tag === PLAYER)?.size, PLAYER_SIZE)) {
    const space = hasEnding(splitFrom(from)[0], [".gltf", ".glb"]) ? "y-up" : "y-down";
    setKindSize(draft, PLAYER, usualPlayerSize({ ...draft, scene: { space } }));
  }
  (owner.scene ??= {}).from = from;
}

/** A table with no columns yet takes them from its spreadsheet's headings. The check says if that cannot be read. */
async function addColumnsOf(from: string): Promise<void> {
  const { opening } = useDocument.getState();
  const columns = await useNamedFiles
    .getState()
    .files.read(from)
    .then((bytes) => bytes && guessColumns(bytes))
    .catch(() => undefined);
  if (!columns || useDocument.getState().opening !== opening) return;
  edit("Add the spreadsheet's columns", (draft) => {
    for (const table of draft.tables ?? [])
      if (table.from === from && Object.keys(table.columns ?? {}).length === 0) table.columns = columns;
  });
}
