import { type ReactElement, useLayoutEffect, useRef } from "react";
import { fullGraphName } from "../../../document/name-ids.ts";
import type { Conflict } from "../../../document/schema.ts";
import { ConflictChoices } from "../../changes/ConflictChoices.tsx";
import { useDocument } from "../../stores/document.ts";
import { useView } from "../../stores/view.ts";
import { ToneIcon } from "../../ui/ToneIcon.tsx";
import { overlaps } from "../geometry/rect.ts";
import type { Card } from "../model/diagram.ts";
import { screenPoint, useCamera, visibleRect } from "../state/camera.ts";
import { useCanvas, useGesture } from "../state/stores.ts";

const WIDTH = 290;
const GAP = 8;

/** Both sides of a conflict, beside its node while that is selected. */
export function ConflictPanel(): ReactElement | null {
  const conflicts = useDocument(({ document }) => document.conflicts);
  const id = useView(({ nodes }) => (conflicts && nodes.size === 1 ? [...nodes][0] : undefined));
  const graph = useCanvas(({ diagram }) => diagram.name);
  const card = useCanvas(({ diagram }) => (id === undefined ? undefined : diagram.cards.get(id)));
  const isMoving = useGesture(({ move }) => move !== undefined);
  const conflict = card && conflicts!.find((each) => each.node === id && fullGraphName(each) === graph);
  return conflict && !isMoving ? <Panel card={card} conflict={conflict} /> : null;
}

/** It keeps its size at any zoom. It goes below the card if there is room, and else at its side. */
function Panel({ card, conflict }: { card: Card; conflict: Conflict }): ReactElement | null {
  const camera = useCamera();
  const element = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    if (!element.current) return;
    const { offsetHeight: height, style } = element.current;
    const [left, top] = screenPoint([card.x, card.y], camera);
    const [right, bottom] = screenPoint([card.x + card.width, card.y + card.height], camera);
    const beside = right + WIDTH + 2 * GAP < camera.width ? right + GAP : left - WIDTH - GAP;
    const [x, y] = bottom + height + 2 * GAP < camera.height ? [left, bottom + GAP / 2] : [beside, top];
    style.left = `${Math.max(GAP, Math.min(x, camera.width - WIDTH - GAP))}px`;
    style.top = `${Math.max(GAP, Math.min(y, camera.height - height - GAP))}px`;
  });
  if (!overlaps(card, visibleRect(camera))) return null;
  return (
    <section
      ref={element}
      className="popup conflict-panel"
      style={{ width: WIDTH }}
      aria-label={`Conflict at ${card.id}`}
    >
      <p>
        <ToneIcon tone="warning" />
        {conflict.text}
      </p>
      <ConflictChoices conflict={conflict} />
    </section>
  );
}
