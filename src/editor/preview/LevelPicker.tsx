import { type ReactElement, useSyncExternalStore } from "react";
import { currentMoment, onMoment, usePreview } from "../session/session.ts";
import { playLevel } from "./scene/levels.ts";

/** The level that the game is in. Choosing another takes the players there. */
export function LevelPicker(): ReactElement | null {
  const levels = useSyncExternalStore(onMoment, () => currentMoment()?.document.levels);
  const played = useSyncExternalStore(onMoment, () => currentMoment()?.game.server.level);
  const takesInput = usePreview(({ replay }) => replay?.takesInput);
  if (takesInput === undefined || !levels?.length) return null;
  return (
    <select
      className="input preview-level"
      aria-label="Level being played"
      title="The level being played"
      disabled={!takesInput}
      value={played ?? ""}
      onChange={({ target }) => playLevel(target.value)}
    >
      {played === null && <option value="">No level</option>}
      {levels.map(({ name }) => (
        <option key={name}>{name}</option>
      ))}
    </select>
  );
}
