import type { ReactElement } from "react";
import { PreviewReplay } from "../../debug/replay/preview-replay.ts";
import { roundedText } from "../../definition/explain.ts";
import { readNumber } from "../editing/literals.ts";
import { sendInput, usePanelUpdates } from "../session/session.ts";
import { notify } from "../stores/notices.ts";
import { ValueInput } from "./ValueInput.tsx";

const TIME = {
  show: (seconds: number): string => `${roundedText(seconds * 1000, 3)} ms`,
  read: (text: string): number | undefined => readNumber(readNumber(text) === undefined ? text : `${text}ms`, "s"),
  most: 10,
  wanted: "a time from 0 to 10 s, such as 200 ms",
};

const SHARE = {
  show: (share: number): string => `${roundedText(share * 100, 3)}%`,
  read: (text: string): number => (readNumber(text.replace(/%\s*$/, "")) ?? NaN) / 100,
  most: 1,
  wanted: "from 0% to 100%",
};

const SETTINGS = [
  { key: "latency", label: "Latency", ...TIME },
  { key: "jitter", label: "Jitter", ...TIME },
  { key: "loss", label: "Loss", ...SHARE },
] as const;

/** One player's latency, jitter and loss. A number with no unit is milliseconds, or a percentage. */
export function LinkSettings({ replay, id }: { replay: PreviewReplay; id: string }): ReactElement {
  usePanelUpdates(() => JSON.stringify(replay.sandbox.networkOf(id)));
  const link = replay.sandbox.networkOf(id);
  const commit = ({ key, label, read, most, wanted }: (typeof SETTINGS)[number], text: string): void => {
    const value = read(text) ?? NaN;
    if (value >= 0 && value <= most) sendInput({ network: { ...link, [key]: value }, of: id });
    else notify(`${label} must be ${wanted}, not “${text}”.`, { tone: "warning", id: "input" });
  };
  return (
    <div className="link-settings">
      {SETTINGS.map((setting) => (
        <label key={setting.key}>
          <span className="soft">{setting.label}</span>
          <ValueInput
            label={`${setting.label} of ${id}`}
            type="text"
            value={setting.show(link[setting.key])}
            onCommit={(text) => commit(setting, text as string)}
          />
        </label>
      ))}
    </div>
  );
}
