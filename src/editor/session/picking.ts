/** Which entity's copies of behaviours the canvas and the debugger show. */
import { type Picked, pickOf } from "../../debug/trace/copies.ts";
import { useLive } from "../stores/live.ts";
import { goTo } from "./clock.ts";
import { refreshPanels, usePreview } from "./session.ts";

/** An entity that runs no behaviour cannot be picked, and leaves the pick as it is. */
export function pickEntity(id: string | null): void {
  const { replay, focus } = usePreview.getState();
  const entities = replay?.journal.sides(focus).map(({ engine }) => engine.world.entities.get(id ?? ""));
  const entity = entities?.find((each) => each?.copy);
  useLive.setState({ selectedEntity: id });
  if (id !== null && !entity) return;
  useLive.setState({ picked: entity ? pickOf(entity) : null });
  refreshPanels();
}

/** While the game is stopped in a copy, that is the one. */
export function shownEntity(): Picked | null {
  return usePreview.getState().halt?.self ?? useLive.getState().picked;
}

export function useShownEntity(): Picked | null {
  const halted = usePreview(({ halt }) => halt?.self);
  const picked = useLive((live) => live.picked);
  return halted ?? picked;
}

/** In a crowd, the past of the picked entity's copies may have to be played again. */
export function rememberPicked(): void {
  const { replay, goal } = usePreview.getState();
  const { picked } = useLive.getState();
  const bookmark = picked && goal === null && replay?.follow(picked.id);
  if (bookmark) goTo(bookmark);
}
