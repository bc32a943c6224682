import { applyPatches, enablePatches, type Patch, produceWithPatches, setAutoFreeze } from "immer";
import { create } from "zustand";
import { type CuewireDocument, FORMAT_VERSION } from "../../document/schema.ts";

enablePatches();
// Freezing walks the whole of a newly opened file.
setAutoFreeze(false);

const MOST_UNDO_STEPS = 500;

interface Step {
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
  readonly past: readonly Step[];
  readonly future: readonly Step[];
}

export function emptyDocument(): CuewireDocument {
  return { cuewire: FORMAT_VERSION, name: "Untitled", graphs: [{ name: "main", nodes: [], wires: [] }] };
}

export const useDocument = create<DocumentState>(() => ({
  document: emptyDocument(),
  opening: 0,
  past: [],
  future: [],
}));

/** The one way to change the document. Edits in a row with the same `gesture` are one undo step. */
export function edit(label: string, change: (draft: CuewireDocument) => void, gesture?: string): void {
  const { document, past } = useDocument.getState();
  const [next, patches, inverse] = produceWithPatches(document, (draft: CuewireDocument) => {
    change(draft);
  });
  if (patches.length === 0) return;
  const last = past.at(-1);
  const steps =
    gesture !== undefined && last?.gesture === gesture
      ? [
          ...past.slice(0, -1),
          { label, gesture, patches: [...last.patches, ...patches], inverse: [...inverse, ...last.inverse] },
        ]
      : [...past.slice(1 - MOST_UNDO_STEPS), { label, gesture, patches, inverse }];
  useDocument.setState({ document: next, past: steps, future: [] });
}

export function undo(): void {
  const { document, past, future } = useDocument.getState();
  const step = past.at(-1);
  if (step)
    useDocument.setState({
      document: applyPatches(document, step.inverse),
      past: past.slice(0, -1),
      future: [...future, step],
    });
}

export function redo(): void {
  const { document, past, future } = useDocument.getState();
  const step = future.at(-1);
  if (step)
    useDocument.setState({
      document: applyPatches(document, step.patches),
      past: [...past, step],
      future: future.slice(0, -1),
    });
}

/** Shows another file, with no history. */
export function replaceDocument(document: CuewireDocument): void {
  useDocument.setState(({ opening }) => ({ document, opening: opening + 1, past: [], future: [] }));
}
