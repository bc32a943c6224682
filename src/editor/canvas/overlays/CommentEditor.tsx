import { type KeyboardEvent, type ReactElement, useId } from "react";
import { findComment } from "../../../refactor/edits/comments.ts";
import { editGraph } from "../../editing/edit-graph.ts";
import { leaveOverlay } from "../state/focus.ts";
import { useCanvas } from "../state/stores.ts";
import { Floating } from "./Floating.tsx";

const COLOURS = {
  Grey: "#8b93a8",
  Red: "#e5566d",
  Amber: "#d99a2b",
  Green: "#35b37e",
  Blue: "#4c9aed",
  Violet: "#a873ec",
};

function onKeyDown(event: KeyboardEvent): void {
  if (event.key !== "Enter" || event.shiftKey) return;
  event.preventDefault();
  leaveOverlay();
}

export function CommentEditor({ id }: { id: string }): ReactElement | null {
  const comment = useCanvas(({ diagram }) => findComment(diagram.graph, id));
  const visit = useId();
  if (!comment) return null;
  const change = (changes: { text: string } | { color: string }, gesture?: string): void =>
    editGraph("Edit comment", ({ graph }) => Object.assign(findComment(graph, id)!, changes), gesture);
  return (
    <Floating at={comment.at} label="Edit comment" className="line-editor vstack">
      <textarea
        className="input"
        aria-label="Comment"
        value={comment.text}
        onFocus={({ target }) => target.select()}
        onChange={({ target }) => change({ text: target.value }, visit)}
        onKeyDown={onKeyDown}
      />
      <div className="hstack">
        {Object.entries(COLOURS).map(([name, color]) => (
          <button
            key={name}
            type="button"
            className="comment-colour"
            style={{ color }}
            aria-label={name}
            aria-pressed={comment.color === color}
            onClick={() => change({ color })}
          />
        ))}
        <span className="grow" />
        <span className="soft">Shift+Enter: new line</span>
      </div>
    </Floating>
  );
}
