import { type ReactElement, useEffect, useRef } from "react";
import type { NameId } from "../../document/name-ids.ts";
import { applyDraft, settleDraft } from "../checking/rename.ts";
import { useDocument } from "../stores/document.ts";
import { setDraft, useDrafts } from "../stores/drafts.ts";

interface NameInputProps {
  readonly id: NameId;
  readonly name: string;
  readonly label: string;
  readonly takesFocus?: boolean;
  /** Moves the focus on. It comes back if the name is refused. */
  readonly onEnter?: () => void;
}

/** Renames on Enter or on leaving, and every use follows. A name that is refused stays, with the reason, until Escape. */
export function NameInput({ id, name, label, takesFocus, onEnter }: NameInputProps): ReactElement {
  const draft = useDrafts((drafts) => (drafts[id]?.from === name ? drafts[id] : undefined));
  const input = useRef<HTMLInputElement>(null);
  useEffect(() => {
    if (takesFocus && input.current !== document.activeElement) input.current?.select();
  }, [takesFocus, id]);
  // Selecting another node unmounts the input with no blur event.
  useEffect(() => {
    const { opening } = useDocument.getState();
    return () => void (useDocument.getState().opening === opening && settleDraft(id));
  }, [id]);
  const accept = async (): Promise<void> => {
    const applied = applyDraft(id);
    onEnter?.();
    await applied;
    if (useDrafts.getState()[id]?.refusal) input.current?.focus();
  };
  return (
    <div className="name-field grow">
      <input
        ref={input}
        className="input code name-input"
        aria-label={label}
        aria-invalid={draft?.refusal !== undefined}
        aria-busy={draft?.isPending}
        data-applied={draft === undefined || draft.isPending || undefined}
        spellCheck={false}
        value={draft?.text ?? name}
        onChange={({ target }) => setDraft(id, target.value === name ? undefined : { from: name, text: target.value })}
        onBlur={() => void applyDraft(id)}
        onKeyDown={({ key }) => {
          if (key === "Enter") void accept();
          if (key === "Escape" && !draft?.isPending) setDraft(id, undefined);
        }}
      />
      {draft?.refusal && <p role="alert">{draft.refusal}</p>}
      {draft && !draft.refusal && <small className="soft">{draft.isPending ? "Renaming…" : "Enter renames"}</small>}
    </div>
  );
}
