import { showDock } from "../stores/layout.ts";
import { toggleBreakpoint, useLive } from "../stores/live.ts";
import type { Command } from "../ui/command.ts";
import { askWhy } from "./ask-why.ts";
import { addPlayer } from "./players.ts";
import { selectedKeys } from "./selection.ts";
import { saveAsTest } from "./test-results.ts";
import { replayOn, restart, stepBack, stepFrame, stepTo, togglePlaying } from "./transport.ts";

export const KEYS = {
  play: "F8",
  restart: "Shift+F8",
  frameOn: "F7",
  frameBack: "Shift+F7",
  item: "F10",
  node: "Mod+F10",
  breakpoint: "F9",
  why: "Y",
} as const;

const hasSelection = (): boolean => selectedKeys().length > 0;

export const previewCommands: readonly Command[] = (
  [
    { title: "Play or pause", keys: [KEYS.play], run: togglePlaying },
    { title: "Restart the preview", keys: [KEYS.restart], run: restart },
    { title: "Replay the recorded inputs from here", run: replayOn },
    { title: "Step a frame", keys: [KEYS.frameOn], run: stepFrame },
    { title: "Step back a frame", keys: [KEYS.frameBack], run: stepBack },
    { title: "Step an item", keys: [KEYS.item], run: () => stepTo("item") },
    { title: "Step to the next node", keys: [KEYS.node], run: () => stepTo("node") },
    { title: "Add a player", run: addPlayer },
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
    { title: "Why did it fire, or not?", keys: [KEYS.why], enabled: hasSelection, run: askWhy },
    { title: "Save as test", run: saveAsTest },
    { title: "Run the tests", run: () => showDock("tests") },
  ] satisfies Omit<Command, "group">[]
).map((command) => ({ ...command, group: "Preview" }));
