import { applyPatches, enablePatches, type Patch, produceWithPatches, setAutoFreeze } from "immer";
import { create } from "zustand";
import { newUid } from "../../document/identity.ts";
import { type CuewireDocument, FORMAT_VERSION } from "../../document/schema.ts";
import { PLAYER, PLAYER_SIZE } from "../../runtime/world/body.ts";
import { unreadablePlace } from "./guard.ts";
import { notify } from "./notices.ts";

enablePatches();
// Freezing would visit every node of a newly opened file.
setAutoFreeze(false);

const MOST_UNDO_ENTRIES = 500;

interface UndoEntry {
  readonly label: string;
  readonly gesture: string | undefined;
  readonly patches: readonly Patch[];
  readonly inverse: readonly Patch[];
}

interface DocumentState {
  /** Never changed in place, so what an edit did not touch keeps its identity. */
  readonly document: CuewireDocument;
  /** Changes whenever another file is opened, as opposed to this one being edited. */
  readonly opening: number;
  readonly past: readonly UndoEntry[];
  readonly future: readonly UndoEntry[];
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
  past: [],
  future: [],
}));

/**
 * The one way to change the document. Edits in a row with the same `gesture` are one undo step. An edit that would make
 * a file that cannot be opened is refused with a notice.
 */
export function edit(label: string, change: (draft: CuewireDocument) => void, gesture?: string): void {
  const { document, past } = useDocument.getState();
  const [next, patches, inverse] = produceWithPatches(document, (draft: CuewireDocument) => {
    change(draft);
  });
  if (patches.length === 0) return;
  const unreadable = unreadablePlace(next, patches);
  if (unreadable !== undefined)
    return notify(`"${label}" was not done: the file could not be opened with that value at ${unreadable}.`, {
      tone: "error",
      id: "refused edit",
    });
  const last = past.at(-1);
  const entries =
    gesture !== undefined && last?.gesture === gesture
      ? [
          ...past.slice(0, -1),
          { label, gesture, patches: [...last.patches, ...patches], inverse: [...inverse, ...last.inverse] },
        ]
      : [...past.slice(1 - MOST_UNDO_ENTRIES), { label, gesture, patches, inverse }];
  useDocument.setState({ document: next, past: entries, future: [] });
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

/** Shows another file, with no history. */
export function replaceDocument(document: CuewireDocument): void {
  useDocument.setState(({ opening }) => ({ document, opening: opening + 1, past: [], future: [] }));
}
