import type { ReactElement } from "react";
import type { Replay } from "../../debug/replay/replay.ts";
import { sendInput, usePanelUpdates } from "../session/session.ts";
import { ValueInput } from "./ValueInput.tsx";

const SETTINGS = [
  { key: "latency", label: "Latency", unit: "ms", scale: 1000, most: 10_000 },
  { key: "jitter", label: "Jitter", unit: "ms", scale: 1000, most: 10_000 },
  { key: "loss", label: "Loss", unit: "%", scale: 100, most: 100 },
] as const;

/** One player's latency, jitter and loss. */
export function LinkSettings({ replay, id }: { replay: Replay; id: string }): ReactElement {
  usePanelUpdates(() => JSON.stringify(replay.sandbox.networkOf(id)));
  const link = replay.sandbox.networkOf(id);
  return (
    <div className="link-settings">
      {SETTINGS.map(({ key, label, unit, scale, most }) => (
        <label key={key}>
          <span className="soft">{label}</span>
          <ValueInput
            label={`${label} of ${id}`}
            type="float"
            value={link[key] * scale}
            onCommit={(value) =>
              sendInput({ network: { ...link, [key]: Math.max(0, Math.min(most, value as number)) / scale }, of: id })
            }
          />
          <span className="soft">{unit}</span>
        </label>
      ))}
    </div>
  );
}
