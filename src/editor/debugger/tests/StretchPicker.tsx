import { ArrowRightFromLine, X } from "lucide-react";
import type { ReactElement } from "react";
import { asRecording, usePreview, useReplay } from "../../session/session.ts";
import { playhead } from "../../session/transport.ts";
import { Button, IconButton } from "../../ui/Button.tsx";
import { Tooltip } from "../../ui/Tooltip.tsx";
import { clockText } from "../timeline/clock-text.ts";
import { TimeLink } from "../timeline/TimeLink.tsx";

/** The stretch of a recording that Save as test would keep. It ends at the moment that is shown. */
export function StretchPicker(): ReactElement | null {
  const replay = asRecording(useReplay());
  const testStart = usePreview((state) => state.testStart);
  if (!replay) return null;
  const from = testStart ?? replay.start;
  return (
    <div className="hstack test-stretch" role="group" aria-label="Stretch to save">
      <span className="soft">
        from <TimeLink micros={from} /> to {playhead() > from ? clockText(playhead()) : "…"}
      </span>
      {testStart !== null && (
        <IconButton icon={X} label="Start at the beginning" onClick={() => usePreview.setState({ testStart: null })} />
      )}
      <Tooltip text="Begin the test at the moment that is shown. Then go to where it should end.">
        <Button
          variant="quiet"
          icon={ArrowRightFromLine}
          onClick={() => usePreview.setState({ testStart: playhead() })}
        >
          Start here
        </Button>
      </Tooltip>
    </div>
  );
}
