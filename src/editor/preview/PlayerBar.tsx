import { LogOut, Plus, Wifi } from "lucide-react";
import { Popover } from "radix-ui";
import type { CSSProperties, ReactElement } from "react";
import { PreviewReplay } from "../../debug/replay/preview-replay.ts";
import { LinkSettings } from "../debugger/LinkSettings.tsx";
import { LiveStatus } from "../debugger/live/GamePicker.tsx";
import { RecordingChip } from "../debugger/recording/RecordingChip.tsx";
import { playerColor } from "../session/player-colours.ts";
import { addPlayer, freePlayerId, hasPerfectLink } from "../session/players.ts";
import {
  asLive,
  asPreview,
  asRecording,
  focusPlayer,
  sendInput,
  usePanelUpdates,
  usePreview,
} from "../session/session.ts";
import { Button } from "../ui/Button.tsx";
import { Tooltip } from "../ui/Tooltip.tsx";

function PlayerChip({ replay, id }: { replay: PreviewReplay; id: string }): ReactElement {
  const inFocus = usePreview(({ focus }) => focus === id);
  const isPerfect = usePanelUpdates(() => hasPerfectLink(replay, id));
  return (
    <div className="player-chip" style={{ "--player": playerColor(id) } as CSSProperties}>
      <Tooltip text={`Control and hear ${id}`}>
        <button
          type="button"
          className="clip"
          aria-label={`Control ${id}`}
          aria-pressed={inFocus}
          onClick={() => focusPlayer(id)}
        >
          {id}
        </button>
      </Tooltip>
      <Popover.Root>
        <Tooltip text="Latency, jitter, loss and leaving">
          <Popover.Trigger aria-label={`Connection of ${id}`} data-poor={!isPerfect || undefined}>
            <Wifi size={13} aria-hidden />
          </Popover.Trigger>
        </Tooltip>
        <Popover.Portal>
          <Popover.Content
            className="popup player-popup vstack"
            aria-label={`Connection of ${id}`}
            sideOffset={6}
            collisionPadding={8}
          >
            <LinkSettings replay={replay} id={id} />
            <Button icon={LogOut} onClick={() => sendInput({ remove: id })}>
              Leave the game
            </Button>
          </Popover.Content>
        </Popover.Portal>
      </Popover.Root>
    </div>
  );
}

export function PlayerBar(): ReactElement {
  const replay = usePreview((state) => asPreview(state.replay));
  const isFull = usePanelUpdates(() => freePlayerId(replay) === undefined);
  const players = usePreview((state) => state.players);
  const recording = usePreview((state) => asRecording(state.replay));
  if (recording)
    return (
      <div className="preview-group preview-players">
        {asLive(recording) ? <LiveStatus /> : <RecordingChip name={recording.name} />}
      </div>
    );
  return (
    <div className="preview-group preview-players">
      {replay && players.map((id) => <PlayerChip key={id} replay={replay} id={id} />)}
      {replay?.source.settings.local && (
        <span className="soft clip">This test has no players. Restart to add some.</span>
      )}
      <Button variant="quiet" icon={Plus} disabled={isFull} onClick={addPlayer}>
        <span className="preview-wordy">Add player</span>
      </Button>
    </div>
  );
}
