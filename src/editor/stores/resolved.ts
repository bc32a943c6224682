/** The open document with what its level files and spreadsheets hold. It is for reading: edits go to `useDocument`. */
import { create } from "zustand";
import { shallow } from "zustand/shallow";
import type { Diagnostic } from "../../document/diagnostics.ts";
import type { CuewireDocument, SceneDocument } from "../../document/schema.ts";
import type { LevelDetails } from "../../levels/read-scene.ts";
import { isList } from "../../runtime/values/types.ts";
import { useDocument } from "./document.ts";

type Holder = { readonly from?: string } & Readonly<Record<string, unknown>>;

/** What a scene or a table became once its `from` was read. */
export interface Fill {
  readonly value: Holder;
  /** False if the file could not be read. */
  readonly isRead: boolean;
  readonly details?: LevelDetails;
}

interface FillsState {
  /** By the scene or the table, as the document had it then. */
  readonly fills: ReadonlyMap<Holder, Fill>;
  /** The problems of the files. */
  readonly diagnostics: readonly Diagnostic[];
  /** The rest is about an earlier version of the document, or of the files. */
  readonly isReading: boolean;
  /** The same, but perhaps only for the levels that are not in use. */
  readonly isReadingRest: boolean;
}

export const NOTHING_READ: FillsState = { fills: new Map(), diagnostics: [], isReading: false, isReadingRest: false };

export const useFills = create<FillsState>(() => NOTHING_READ);

let last: { source: CuewireDocument; fills: FillsState["fills"]; resolved: CuewireDocument } | undefined;

/**
 * It follows each edit at once, with what was last read. What a scene lists itself comes first, so an index into one of
 * its lists means the same in both documents. All that has not changed keeps its identity.
 */
export function resolvedDocument(): CuewireDocument {
  const source = useDocument.getState().document;
  const { fills } = useFills.getState();
  if (last?.source !== source || last.fills !== fills) last = { source, fills, resolved: filledIn(source) };
  return last.resolved;
}

export function useResolved<Part>(select: (document: CuewireDocument) => Part): Part {
  useFills(({ fills }) => fills);
  return useDocument(() => select(resolvedDocument()));
}

/** Calls back whenever `resolvedDocument` may give another. Returns a function that stops it. */
export function onResolved(listener: () => void): () => void {
  const stops = [useDocument.subscribe(listener), useFills.subscribe(listener)];
  return () => stops.forEach((stop) => stop());
}

/** A level's scene, or with null the game's own. */
export function sceneOf({ scene, levels }: CuewireDocument, level: number | null): SceneDocument | undefined {
  return level === null ? scene : levels?.[level]?.scene;
}

/** The drawing and the undeclared properties of that scene's level file, if it has one that could be read. */
export function levelDetails(level: number | null): LevelDetails | undefined {
  const scene = sceneOf(useDocument.getState().document, level);
  return scene && fillFor(scene)?.[1].details;
}

/** Its own, or if it has been edited since, that of one with the same file. */
export function fillFor(holder: Holder): readonly [Holder, Fill] | undefined {
  const { fills } = useFills.getState();
  if (holder.from === undefined) return undefined;
  if (fills.has(holder)) return [holder, fills.get(holder)!];
  return [...fills].find(([other]) => other.from === holder.from);
}

function filledIn(document: CuewireDocument): CuewireDocument {
  const withScene = <Owner extends { scene?: SceneDocument }>(owner: Owner): Owner =>
    owner.scene?.from === undefined ? owner : stable(owner, { ...owner, scene: filled(owner.scene) });
  const { tables, levels } = document;
  return stable(document, {
    ...document,
    ...(document.scene && { scene: filled(document.scene) }),
    ...(tables && { tables: stable(tables, tables.map(filled)) }),
    ...(levels && { levels: stable(levels, levels.map(withScene)) }),
  });
}

function filled<Value extends Holder>(holder: Value): Value {
  const { from, ...own } = holder as Holder;
  if (from === undefined) return holder;
  const [then, { value } = { value: {} }] = fillFor(holder) ?? [];
  if (then === holder) return value as Value;
  const lists = Object.entries(value).flatMap(([key, list]) => {
    const [ownThen, ownNow] = [then?.[key] ?? [], own[key] ?? []] as [unknown[], unknown[]];
    return isList(list) ? [[key, [...ownNow, ...list.slice(ownThen.length)]] as const] : [];
  });
  return stable(holder, { ...value, ...own, ...Object.fromEntries(lists) } as Value);
}

const madeFrom = new WeakMap<object, object>();

/** The source itself, or what was last made from it, if either has the same members. */
function stable<Value extends object>(source: Value, made: Value): Value {
  const same = [source, madeFrom.get(source)].find((other) => shallow(other, made)) as Value | undefined;
  madeFrom.set(source, same ?? made);
  return same ?? made;
}
