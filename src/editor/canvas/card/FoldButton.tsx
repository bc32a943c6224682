import { FoldVertical, UnfoldVertical } from "lucide-react";
import type { ReactElement } from "react";
import { toggleFolded } from "../actions/fold.ts";
import type { CardProps } from "./parts.tsx";

export function FoldButton({ card, tabIndex }: CardProps): ReactElement {
  const { folded } = card.layout;
  const Icon = folded ? UnfoldVertical : FoldVertical;
  return (
    <button
      type="button"
      className="card-fold"
      tabIndex={tabIndex}
      aria-label={`${folded ? "Unfold" : "Fold"} ${card.id}`}
      data-help={folded ? "Show what is in this state" : "Fold this state to its name"}
      onClick={() => toggleFolded([card])}
    >
      <Icon size={14} aria-hidden />
    </button>
  );
}
