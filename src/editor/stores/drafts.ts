import { create } from "zustand";
import type { NameId } from "../../document/name-ids.ts";

/** A name that has been typed but not yet applied. */
export interface Draft {
  /** The name that it would replace. */
  readonly from: string;
  readonly text: string;
  /** Why it was not applied, once that has been tried. */
  readonly refusal?: string;
  /** The rename is being worked out. */
  readonly isPending?: boolean;
}

/** By the id of what they are for. Autosave keeps them. */
export const useDrafts = create<Readonly<Record<NameId, Draft>>>(() => ({}));

export function setDraft(id: NameId, draft: Draft | undefined): void {
  const drafts = { ...useDrafts.getState() };
  if (draft === undefined) delete drafts[id];
  else drafts[id] = draft;
  useDrafts.setState(drafts, true);
}
