import { SOCKETS, type ListedGame, type ToEditor, type ToGame } from "../../debug/live/messages.ts";
import { Recording } from "../../debug/recording/recording.ts";
import { LiveReplay } from "../../debug/replay/live-replay.ts";
import { messageOf } from "../../runtime/engine/fault.ts";
import { MICROS } from "../../runtime/values/time.ts";
import { socketTo } from "../files/server.ts";
import { notify } from "../stores/notices.ts";
import { goTo, keepUp } from "./clock.ts";
import { showRecording } from "./recordings.ts";
import { refreshPanels, usePreview } from "./session.ts";

/** Past either of these, the older half of a game's past is forgotten. */
const MOST_MICROS = 1200 * MICROS;
const MOST_BYTES = 64 * 2 ** 20;

/** Goes to the game's present, and stays with it. Breakpoints count from the time `from` on. */
export function goLive(replay: LiveReplay, from = replay.end): void {
  usePreview.setState({ playing: true });
  goTo((replay.keepsUpFrom = Math.max(replay.start, from)));
}

/** The editor's end of the link to one game. */
export class FollowedGame {
  /** Undefined until the game's first state has come. Replaced when the start of its past is forgotten. */
  replay: LiveReplay | undefined;
  private readonly socket: WebSocket;
  private readonly recording = new Recording();
  private blocks: Uint8Array[] = [];
  private bytes = 0;
  private selected: string | null = null;

  constructor(readonly game: ListedGame) {
    this.socket = socketTo(SOCKETS.follow, { game: game.id });
    this.socket.binaryType = "arraybuffer";
    this.socket.onmessage = ({ data }) => {
      try {
        if (typeof data === "string") this.hear(JSON.parse(data) as ToEditor);
        else this.blocks.push(new Uint8Array(data as ArrayBuffer));
      } catch (thrown) {
        this.socket.close();
        notify(`Cannot follow ${game.name}: ${messageOf(thrown)}`, { tone: "error", lasting: true, id: "live" });
      }
    };
    this.socket.onclose = () => {
      if (this.replay) this.replay.isOver = true;
      refreshPanels();
    };
  }

  get isOver(): boolean {
    return this.socket.readyState > WebSocket.OPEN;
  }

  select(id: string | null): void {
    if (id !== this.selected) this.tell({ kind: "select", id: (this.selected = id) });
  }

  /** A game that this had paused goes on. */
  close(): void {
    this.socket.close();
  }

  private tell(message: ToGame): void {
    if (this.socket.readyState === WebSocket.OPEN) this.socket.send(JSON.stringify(message));
  }

  private hear(message: ToEditor): void {
    if (message.kind === "refused") return notify(message.reason, { tone: "warning", id: "input" });
    const { recording, replay } = this;
    if (!replay) this.tell({ kind: "select", id: this.selected });
    for (const block of this.blocks.splice(0)) {
      recording.append(block);
      this.bytes += block.length;
    }
    // While the designer looks at the past it is kept, and once it is full the game is asked for no more.
    const isFull = this.bytes > MOST_BYTES || recording.end - recording.start > MOST_MICROS;
    if (isFull && replay && !replay.isKeepingUp) return void setTimeout(() => this.isOver || this.hear(message), 500);
    if (isFull) this.forgetOlderHalf();
    this.tell({ kind: "more" });
    if (!recording.isEmpty && recording.firstStep !== replay?.source.start.inputs) this.begin();
    else keepUp();
  }

  private forgetOlderHalf(): void {
    const { recording } = this;
    recording.dropBefore((recording.start + recording.end) / 2);
    this.bytes = recording.bytesBetween(-1, Infinity);
  }

  private begin(): void {
    const traced = usePreview.getState().replay?.traced;
    if (!traced) return;
    const reached = this.replay?.isKeepingUp ? this.replay.micros : undefined;
    this.replay?.pauseGame(false);
    this.replay = new LiveReplay(traced, this.recording, this.game.name, (message) => this.tell(message));
    showRecording(this.replay);
    goLive(this.replay, reached);
  }
}
