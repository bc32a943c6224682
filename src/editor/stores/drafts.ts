import { create } from "zustand";

/** Names that have been typed but not yet applied, by the id of what they are for. Autosave keeps them. */
export const useDrafts = create<Readonly<Record<string, string>>>(() => ({}));

export function setDraft(id: string, text: string | undefined): void {
  const drafts = { ...useDrafts.getState() };
  if (text === undefined) delete drafts[id];
  else drafts[id] = text;
  useDrafts.setState(drafts, true);
}
