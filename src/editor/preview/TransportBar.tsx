import { ChevronLeft, ChevronRight, Pause, Play, RotateCcw, StepForward } from "lucide-react";
import type { ReactElement } from "react";
import { KEYS } from "../session/commands.ts";
import { usePreview } from "../session/session.ts";
import {
  restart,
  setSpeed,
  SPEEDS,
  backATick,
  forwardATick,
  advanceToNext,
  togglePlaying,
} from "../session/transport.ts";
import { Button, IconButton } from "../ui/Button.tsx";
import { Tooltip } from "../ui/Tooltip.tsx";

export function TransportBar(): ReactElement {
  const playing = usePreview((state) => state.playing);
  const speed = usePreview((state) => state.speed);
  return (
    <div className="preview-group">
      <Tooltip text={playing ? "Pause" : "Play on from here"} keys={KEYS.play}>
        <Button
          className="preview-play"
          variant={playing ? undefined : "primary"}
          icon={playing ? Pause : Play}
          onClick={togglePlaying}
        >
          {playing ? "Pause" : "Play"}
        </Button>
      </Tooltip>
      <IconButton icon={RotateCcw} label="Restart" keys={KEYS.restart} onClick={restart} />
      <IconButton icon={ChevronLeft} label="Back a tick" keys={KEYS.tickBack} onClick={backATick} />
      <IconButton icon={ChevronRight} label="Forward a tick" keys={KEYS.tickOn} onClick={forwardATick} />
      <IconButton icon={StepForward} label="Forward an item" keys={KEYS.item} onClick={() => advanceToNext("item")} />
      <select
        className="input"
        aria-label="Speed"
        data-changed={speed !== 1 || undefined}
        value={speed}
        onChange={(event) => setSpeed(Number(event.target.value))}
      >
        {SPEEDS.map((choice) => (
          <option key={choice} value={choice}>
            {choice}×
          </option>
        ))}
      </select>
    </div>
  );
}
