import { flushSync } from "react-dom";
import { graphAt } from "../../document/name-ids.ts";
import { showingChange } from "../canvas/actions/in-view.ts";
import { canvasCommands } from "../canvas/gestures/commands.ts";
import { settleDrafts } from "../checking/rename.ts";
import { debugPanels } from "../debugger/panels.ts";
import { addDeclaration } from "../editing/declaration-kinds.ts";
import { DECLARABLE } from "../editing/declare.ts";
import { showNextProblem } from "../editing/reveal.ts";
import { exportDocument } from "../files/export.ts";
import { chooseFile, openNew } from "../files/open.ts";
import { saveToDisk } from "../files/save.ts";
import { previewCommands } from "../session/commands.ts";
import { useAnalysis } from "../stores/analysis.ts";
import { redo, undo, useDocument } from "../stores/document.ts";
import {
  chooseLayout,
  LAYOUT_NAMES,
  type LayoutName,
  showDialog,
  showDock,
  showPane,
  showSidebar,
  toggleMaximised,
} from "../stores/layout.ts";
import { placeInManual, showManual } from "../stores/manual.ts";
import { toggleTheme } from "../stores/theme.ts";
import { graphsInSight, showGraph, useView } from "../stores/view.ts";
import type { Command } from "../ui/command.ts";

function stepGraph(step: number): void {
  const { graph, level } = useView.getState();
  const tabs = graphsInSight(useDocument.getState().document, level).map(({ index }) => index);
  if (tabs.length > 0) showGraph(tabs.at((tabs.indexOf(graph) + step) % tabs.length)!);
}

function renameInspected(): void {
  // Rendered at once, or the first letters typed would run as shortcuts.
  flushSync(() => showPane("Inspector"));
  document.querySelector<HTMLInputElement>(".inspector .name-input")?.select();
}

/** Opens the manual, at the selected node if there is just one. */
function showHelp(): void {
  const { graph, nodes } = useView.getState();
  const shown = graphAt(useDocument.getState().document, graph);
  const node = nodes.size === 1 ? shown?.nodes?.find(({ id }) => nodes.has(id)) : undefined;
  showManual(node && placeInManual(useAnalysis.getState().library.get(node.type)));
}

/** The command runs once any name that has been typed is in the document. */
function settled(run: () => unknown): () => void {
  return () => void settleDrafts().then(run);
}

export function layoutCommand(name: LayoutName): Command {
  const keys = [String(LAYOUT_NAMES.indexOf(name) + 1)];
  return { title: `${name} layout`, group: "View", keys, run: () => chooseLayout(name) };
}

/** The commands that the toolbar also has a place for. */
export const commands = {
  new: { title: "New file", group: "File", run: () => void openNew() },
  open: { title: "Open…", group: "File", keys: ["Mod+O"], run: chooseFile },
  recent: { title: "Recent files…", group: "File", run: () => showDialog("recent") },
  history: { title: "History…", group: "File", run: () => showDialog("history") },
  save: { title: "Save", group: "File", keys: ["Mod+S"], run: settled(saveToDisk) },
  export: { title: "Export as JSON", group: "File", keys: ["Mod+E"], run: settled(exportDocument) },
  examples: { title: "Examples…", group: "File", run: () => showDialog("gallery") },
  undo: { title: "Undo", group: "Edit", keys: ["Mod+Z"], run: settled(() => showingChange(undo)) },
  redo: { title: "Redo", group: "Edit", keys: ["Mod+Shift+Z", "Mod+Y"], run: settled(() => showingChange(redo)) },
  find: { title: "Find", group: "Edit", keys: ["Mod+F"], run: () => showDialog("find") },
  theme: { title: "Switch between dark and light", group: "View", run: toggleTheme },
  palette: { title: "Command palette", group: "Help", keys: ["Mod+K"], run: () => showDialog("commands") },
  manual: { title: "Manual", group: "Help", keys: ["F1"], run: showHelp },
  shortcuts: { title: "Keyboard shortcuts", group: "Help", keys: ["?"], run: () => showDialog("shortcuts") },
} satisfies Record<string, Command>;

export const ALL_COMMANDS: readonly Command[] = [
  ...Object.values(commands),
  { title: "Rename", group: "Edit", keys: ["F2"], run: renameInspected },
  ...canvasCommands,
  { title: "New behaviour", group: "Build", run: () => showDialog("behaviour") },
  ...DECLARABLE.map((what): Command => ({ title: `New ${what}`, group: "Build", run: () => addDeclaration(what) })),
  { title: "Next problem", group: "View", keys: ["F4"], run: showNextProblem },
  { title: "Next graph", group: "View", keys: ["PageDown"], run: () => stepGraph(1) },
  { title: "Previous graph", group: "View", keys: ["PageUp"], run: () => stepGraph(-1) },
  ...LAYOUT_NAMES.map(layoutCommand),
  { title: "Maximise the canvas", group: "View", keys: ["Shift+Space"], run: () => toggleMaximised("canvas") },
  { title: "Maximise the preview", group: "View", keys: ["Shift+P"], run: () => toggleMaximised("preview") },
  ...["nodes", "outline", "project"].map((tab): Command => ({
    title: `Show the ${tab} tab`,
    group: "View",
    run: () => showSidebar(tab),
  })),
  ...["problems", "changes", "compiled", ...debugPanels.map(({ id }) => id)].map((tab): Command => ({
    title: `Show the ${tab} tab`,
    group: "View",
    run: () => showDock(tab),
  })),
  ...previewCommands,
];

export const COMMAND_GROUPS: readonly Command["group"][] = [
  "File",
  "Edit",
  "Build",
  "Arrange",
  "View",
  "Preview",
  "Help",
];
