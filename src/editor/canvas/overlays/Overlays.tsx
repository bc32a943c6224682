import type { ReactElement } from "react";
import { useCanvas } from "../state/stores.ts";
import { CommentEditor } from "./CommentEditor.tsx";
import { ContextMenu } from "./ContextMenu.tsx";
import { FieldPopover } from "./FieldPopover.tsx";
import { NodeSearch } from "./NodeSearch.tsx";

export function Overlays(): ReactElement | null {
  const overlay = useCanvas((canvas) => canvas.overlay);
  if (!overlay) return null;
  if (overlay.kind === "search") return <NodeSearch key={String(overlay.at)} {...overlay} />;
  if (overlay.kind === "menu") return <ContextMenu at={overlay.at} settingsOf={overlay.settingsOf} />;
  if (overlay.kind === "comment") return <CommentEditor key={overlay.id} id={overlay.id} />;
  return <FieldPopover key={`${overlay.node} ${overlay.row} ${overlay.field}`} {...overlay} />;
}
