import { type ReactElement, useEffect, useEffectEvent, useRef, useState } from "react";
import type { NameId } from "../../document/name-ids.ts";
import type { CuewireDocument } from "../../document/schema.ts";
import { rename } from "../editing/rename.ts";
import { useDocument } from "../stores/document.ts";
import { setDraft, useDrafts } from "../stores/drafts.ts";
import { notify } from "../stores/notices.ts";

/** Renames on Enter or on leaving, and every use follows. A name that is refused stays, with the reason, until Escape. */
export function NameInput({
  id,
  name,
  label,
  takesFocus,
  onAccept,
  apply = (text) => rename(id, text),
}: {
  id: NameId;
  name: string;
  label: string;
  takesFocus?: boolean;
  /** Enter was pressed, and the name was not refused. */
  onAccept?: () => void;
  /** Makes the edit, or returns the reason that it cannot. */
  apply?: (name: string) => string | undefined;
}): ReactElement {
  const key = `${id} ${name}`;
  const draft = useDrafts((drafts) => drafts[key]);
  const [refusal, setRefusal] = useState<string>();
  const input = useRef<HTMLInputElement>(null);
  useEffect(() => {
    if (!takesFocus) return undefined;
    const take = (): void => {
      if (input.current !== document.activeElement) input.current?.select();
    };
    take();
    // Again, after a menu or dialog that has just closed has handed the focus back.
    const timer = setTimeout(take, 20);
    return () => clearTimeout(timer);
  }, [takesFocus, id]);
  /** The document that the draft was typed for. */
  const typedFor = useRef<CuewireDocument>(null);
  // Selecting another node unmounts the input with no blur event.
  const finishUnseen = useEffectEvent(() => {
    const text = useDrafts.getState()[key];
    if (text === undefined || typedFor.current !== useDocument.getState().document) return;
    setDraft(key, undefined);
    const reason = apply(text.trim());
    if (reason) notify(`"${name}" keeps its name. ${reason}`, { tone: "warning" });
  });
  useEffect(() => () => finishUnseen(), []);
  const finish = (text: string | undefined): boolean => {
    const reason = text === undefined || text.trim() === name ? undefined : apply(text.trim());
    setRefusal(reason);
    if (reason === undefined) setDraft(key, undefined);
    return reason === undefined;
  };
  return (
    <div className="name-field grow">
      <input
        ref={input}
        className="input code name-input"
        aria-label={label}
        aria-invalid={refusal !== undefined && draft !== undefined}
        data-applied={draft === undefined || undefined}
        spellCheck={false}
        value={draft ?? name}
        onChange={({ target }) => {
          typedFor.current = useDocument.getState().document;
          setDraft(key, target.value);
        }}
        onBlur={() => finish(useDrafts.getState()[key])}
        onKeyDown={(event) => {
          if (event.key === "Enter" && finish(draft)) onAccept?.();
          if (event.key === "Escape") finish(undefined);
        }}
      />
      {draft !== undefined && refusal && <p role="alert">{refusal}</p>}
    </div>
  );
}
