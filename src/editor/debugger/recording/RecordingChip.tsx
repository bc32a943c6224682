import "./recording.css";
import { Film, X } from "lucide-react";
import type { ReactElement } from "react";
import { closeRecording } from "../../session/recordings.ts";
import { IconButton } from "../../ui/Button.tsx";

/** Says that the pane shows a real game, and goes back to the preview. */
export function RecordingChip({ name }: { name: string }): ReactElement {
  return (
    <div className="recording-chip">
      <Film size={13} aria-hidden />
      <span className="clip" title={name}>
        {name}
      </span>
      <IconButton icon={X} label="Close the recording" onClick={closeRecording} />
    </div>
  );
}
