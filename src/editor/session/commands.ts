import type { Future } from "../../debug/replay/preview-replay.ts";
import { showDock } from "../stores/layout.ts";
import { toggleBreakpoint, useLive } from "../stores/live.ts";
import type { Command } from "../ui/command.ts";
import { addPlayer } from "./players.ts";
import { chooseRecording, closeRecording } from "./recordings.ts";
import { selectedKeys } from "./selection.ts";
import { asPreview, asRecording, usePreview } from "./session.ts";
import { saveAsTest } from "./test-results.ts";
import { advanceToNext, backATick, forwardATick, restart, switchFuture, togglePlaying } from "./transport.ts";

export const KEYS = {
  play: "F8",
  restart: "Shift+F8",
  tickOn: "F7",
  tickBack: "Shift+F7",
  item: "F10",
  node: "Mod+F10",
  breakpoint: "F9",
  why: "Y",
} as const;

const hasSelection = (): boolean => selectedKeys().length > 0;
const otherFuture = (): Future | undefined => asPreview(usePreview.getState().replay)?.futures[0];

export const OPEN_RECORDING: Command = { title: "Open a recording…", group: "Preview", run: chooseRecording };

export const previewCommands: readonly Command[] = (
  [
    { title: "Play or pause", keys: [KEYS.play], run: togglePlaying },
    { title: "Restart the preview", keys: [KEYS.restart], run: restart },
    {
      title: "Get the other future back",
      enabled: () => otherFuture() !== undefined,
      run: () => switchFuture(otherFuture()!),
    },
    { title: "Forward a tick", keys: [KEYS.tickOn], run: forwardATick },
    { title: "Back a tick", keys: [KEYS.tickBack], run: backATick },
    { title: "Forward an item", keys: [KEYS.item], run: () => advanceToNext("item") },
    { title: "Forward to the next node", keys: [KEYS.node], run: () => advanceToNext("node") },
    { title: "Add a player", enabled: () => asPreview(usePreview.getState().replay) !== null, run: addPlayer },
    {
      title: "Toggle breakpoint",
      keys: [KEYS.breakpoint],
      enabled: hasSelection,
      run: () => selectedKeys().forEach(toggleBreakpoint),
    },
    {
      title: "Remove all breakpoints",
      enabled: () => useLive.getState().breakpoints.size > 0,
      run: () => useLive.setState({ breakpoints: new Map() }),
    },
    { title: "Why did it fire, or not?", keys: [KEYS.why], enabled: hasSelection, run: () => showDock("why") },
    OPEN_RECORDING,
    {
      title: "Close the recording",
      enabled: () => asRecording(usePreview.getState().replay) !== null,
      run: closeRecording,
    },
    { title: "Save as test", run: saveAsTest },
    { title: "Run the tests", run: () => showDock("tests") },
  ] satisfies Omit<Command, "group">[]
).map((command) => ({ ...command, group: "Preview" }));
