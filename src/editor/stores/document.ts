import { applyPatches, enablePatches, type Patch, produceWithPatches, setAutoFreeze } from "immer";
import { create } from "zustand";
import { newUid } from "../../document/identity.ts";
import { type CuewireDocument, FORMAT_VERSION } from "../../document/schema.ts";
import { withHomes } from "../../project/homes.ts";
import { PLAYER, PLAYER_SIZE } from "../../runtime/world/body.ts";
import { changesBetween, withinGraph } from "./changes.ts";
import { unreadablePlace } from "./guard.ts";
import { notify } from "./notices.ts";

enablePatches();
// Freezing would visit every node of a newly opened file.
setAutoFreeze(false);

const MOST_UNDO_ENTRIES = 500;

export interface UndoEntry {
  readonly label: string;
  readonly gesture?: string;
  readonly patches: readonly Patch[];
  readonly inverse: readonly Patch[];
}

/** The nearest step of each is last. */
export interface UndoSteps {
  readonly past: readonly UndoEntry[];
  readonly future: readonly UndoEntry[];
}

interface DocumentState extends UndoSteps {
  /** Never changed in place, so what an edit did not touch keeps its identity. */
  readonly document: CuewireDocument;
  /** Changes whenever another file is opened, as opposed to this one being edited. */
  readonly opening: number;
  /** It is joined from the parts of a project, and each member of its lists says which. */
  readonly isProject: boolean;
}

export function emptyDocument(): CuewireDocument {
  return {
    cuewire: FORMAT_VERSION,
    name: "Untitled",
    scene: { kinds: [{ tag: PLAYER, size: [...PLAYER_SIZE] }] },
    graphs: [{ name: "main", uid: newUid(), nodes: [], wires: [] }],
  };
}

export const useDocument = create<DocumentState>(() => ({
  document: emptyDocument(),
  opening: 0,
  isProject: false,
  past: [],
  future: [],
}));

/**
 * The one way to change the document. Edits in a row with the same `gesture` are one undo step. An edit that would make
 * a file that cannot be opened is refused with a notice.
 */
export function edit(label: string, change: (draft: CuewireDocument) => void, gesture?: string): void {
  const { document, isProject } = useDocument.getState();
  const [edited, ...steps] = produceWithPatches(document, (draft: CuewireDocument) => {
    change(draft);
  });
  if (edited === document) return;
  const next = isProject ? withHomes(edited, document) : edited;
  const [patches, inverse] = next !== edited || steps[0].some(shiftsGraphs) ? bothWays(document, next) : steps;
  if (patches.length === 0) return;
  const unreadable = unreadablePlace(next, patches);
  if (unreadable !== undefined)
    return notify(`"${label}" was not done: the file could not be opened with that value at ${unreadable}.`, {
      tone: "error",
      id: "refused edit",
    });
  commit(next, { label, gesture, patches, inverse });
}

/** Immer takes one graph or level going from a list as a change to all those after it. */
function shiftsGraphs({ path }: Patch): boolean {
  return withinGraph(path)?.length === 0 || (path[0] === "levels" && path.length === 2);
}

function bothWays(before: CuewireDocument, after: CuewireDocument): [patches: Patch[], inverse: Patch[]] {
  return [changesBetween(before, after), changesBetween(after, before)];
}

/** Shows another version of the same file, as one undo step. */
export function loadVersion(label: string, version: CuewireDocument): void {
  const [patches, inverse] = bothWays(useDocument.getState().document, version);
  commit(version, { label, patches, inverse });
}

function commit(document: CuewireDocument, entry: UndoEntry): void {
  const { past } = useDocument.getState();
  const last = past.at(-1);
  const entries =
    entry.gesture !== undefined && last?.gesture === entry.gesture
      ? [
          ...past.slice(0, -1),
          { ...entry, patches: [...last.patches, ...entry.patches], inverse: [...entry.inverse, ...last.inverse] },
        ]
      : [...past.slice(1 - MOST_UNDO_ENTRIES), entry];
  useDocument.setState({ document, past: entries, future: [] });
}

export function undo(): void {
  const { document, past, future } = useDocument.getState();
  const entry = past.at(-1);
  if (entry)
    useDocument.setState({
      document: applyPatches(document, entry.inverse),
      past: past.slice(0, -1),
      future: [...future, entry],
    });
}

export function redo(): void {
  const { document, past, future } = useDocument.getState();
  const entry = future.at(-1);
  if (entry)
    useDocument.setState({
      document: applyPatches(document, entry.patches),
      past: [...past, entry],
      future: future.slice(0, -1),
    });
}

/** Shows another file. */
export function replaceDocument(
  document: CuewireDocument,
  { past = [], future = [], isProject = false }: Partial<Pick<DocumentState, "past" | "future" | "isProject">> = {},
): void {
  useDocument.setState(({ opening }) => ({ document, opening: opening + 1, isProject, past, future }));
}
