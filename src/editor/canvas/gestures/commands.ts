import { previewCommands } from "../../session/commands.ts";
import { notify } from "../../stores/notices.ts";
import { selectNodes, useView } from "../../stores/view.ts";
import type { Command } from "../../ui/command.ts";
import { addCommentHere, addEntry, nextOutput, openSearch, pointerDestination, searchFrom } from "../actions/add.ts";
import { align, distribute, type Edge, tidy } from "../actions/arrange.ts";
import {
  changeTurn,
  collapseSelection,
  deleteSelection,
  dissolveSelection,
  selectNextWire,
  toggleMuted,
} from "../actions/change.ts";
import { copyByCommand, duplicateSelection, pasteByCommand } from "../actions/clipboard.ts";
import { statesToFold, toggleFolded } from "../actions/fold.ts";
import { ifInView, isCanvasInUse } from "../actions/in-view.ts";
import { catalogue, contextOf } from "../catalogue/catalogue.ts";
import { centreOf } from "../geometry/rect.ts";
import type { Card } from "../model/diagram.ts";
import { labelPoint, routeOf } from "../model/route.ts";
import { cardsOf, everything, selectionBounds } from "../model/selection.ts";
import { fit, zoomBy } from "../state/camera.ts";
import {
  currentDiagram,
  currentSelection,
  openOverlay,
  selectedWire,
  toggleExpanded,
  useCanvas,
} from "../state/stores.ts";
import { openSubgraph } from "./pointer.ts";
import { type ScrollMode, useScrollMode } from "./wheel.ts";

export const ZOOM_STEP = 1.25;

const nodeCount = (): number => currentSelection().nodes.size;
const hasNodes = (): boolean => nodeCount() > 0;
const hasItems = (): boolean => hasNodes() || currentSelection().comments.size > 0;
const hasAnything = (): boolean => hasItems() || selectedWire() !== undefined;
const hasTurn = (): boolean => selectedWire()?.turn !== undefined;
const onlyCard = (): Card | undefined =>
  nodeCount() === 1 ? cardsOf(currentDiagram(), currentSelection().nodes)[0] : undefined;

export function fitAll(): void {
  fit(currentDiagram().bounds);
}

export function toggleSnapping(): void {
  useCanvas.setState(({ snapping }) => ({ snapping: !snapping }));
}

export function openMenu(): void {
  const wire = selectedWire();
  const bounds = selectionBounds(currentDiagram(), currentSelection());
  const at = wire ? labelPoint(routeOf(wire)) : bounds && centreOf(bounds);
  if (at) openOverlay({ kind: "menu", at });
}

function selectAll(): void {
  const { nodes, comments } = everything(currentDiagram());
  selectNodes(nodes, comments);
}

function quickAdd(title: string, key: string): Command {
  const run = (): void => {
    const entry = catalogue(contextOf(currentDiagram())).find((candidate) => candidate.title === title);
    addEntry(entry!, pointerDestination());
  };
  return { title: `Add ${title}`, group: "Build", keys: [key], run };
}

function alignment(edge: Edge, key: string): Command {
  return {
    title: `Align ${edge}`,
    group: "Arrange",
    keys: [key],
    enabled: () => nodeCount() > 1,
    run: () => align(edge),
  };
}

function scrolling(mode: ScrollMode, effect: string): Command {
  const run = (): void => {
    useScrollMode.setState({ mode });
    notify(`Scrolling now ${effect}.`);
  };
  return { title: `Scrolling ${effect}`, group: "View", enabled: () => useScrollMode.getState().mode !== mode, run };
}

const nodeCommands: readonly Command[] = [
  {
    title: "Wire on from this node",
    group: "Build",
    keys: ["W"],
    enabled: () => nextOutput() !== undefined,
    run: () => searchFrom(nextOutput()!),
  },
  {
    title: "Open subgraph",
    group: "View",
    enabled: () => onlyCard()?.layout.type?.role === "subgraph",
    run: () => openSubgraph(onlyCard()!),
  },
  {
    title: "Show or hide more fields",
    group: "View",
    keys: ["H"],
    enabled: () => !!onlyCard()?.layout.extras.length,
    run: () => toggleExpanded(onlyCard()!.id),
  },
  {
    title: "Fold or unfold states",
    group: "Arrange",
    keys: ["Shift+F"],
    enabled: () => statesToFold().length > 0,
    run: () => toggleFolded(statesToFold()),
  },
  { title: "Mute or unmute", group: "Build", keys: ["M"], enabled: hasNodes, run: () => ifInView(toggleMuted) },
];

const wireCommands: readonly Command[] = [
  {
    title: "Run wire earlier",
    group: "Build",
    keys: ["["],
    enabled: hasTurn,
    run: () => changeTurn(selectedWire()!, -1),
  },
  { title: "Run wire later", group: "Build", keys: ["]"], enabled: hasTurn, run: () => changeTurn(selectedWire()!, 1) },
  { title: "Insert node on wire", group: "Build", enabled: () => selectedWire() !== undefined, run: openSearch },
];

const editCommands: readonly Command[] = [
  { title: "Cut", group: "Edit", keys: ["Mod+X"], enabled: hasItems, run: () => void copyByCommand(true) },
  { title: "Copy", group: "Edit", keys: ["Mod+C"], enabled: hasItems, run: () => void copyByCommand(false) },
  { title: "Duplicate", group: "Edit", keys: ["Mod+D", "Shift+D"], enabled: hasItems, run: duplicateSelection },
  {
    title: "Delete",
    group: "Edit",
    keys: ["Delete", "Backspace"],
    enabled: hasAnything,
    run: () => ifInView(deleteSelection),
  },
  {
    title: "Delete and reconnect",
    group: "Edit",
    keys: ["Mod+Delete", "Mod+Backspace"],
    enabled: hasNodes,
    run: () => ifInView(dissolveSelection),
  },
];

const groupingCommands: readonly Command[] = [
  { title: "Frame the selection", group: "Arrange", keys: ["C", "Mod+G"], enabled: hasItems, run: addCommentHere },
  {
    title: "Collapse into a subgraph",
    group: "Build",
    keys: ["Mod+Shift+G"],
    enabled: hasNodes,
    run: collapseSelection,
  },
];

const alignCommands: readonly Command[] = [
  alignment("left", "Alt+Shift+A"),
  alignment("right", "Alt+Shift+D"),
  alignment("top", "Alt+Shift+W"),
  alignment("bottom", "Alt+Shift+S"),
  { title: "Space evenly", group: "Arrange", enabled: () => nodeCount() > 2, run: distribute },
];

const debugCommands = previewCommands.filter(({ title }) => /^(Toggle breakpoint|Why)/.test(title));

/** The sections of the menu that a right-click opens. */
export const contextCommands = [
  nodeCommands,
  debugCommands,
  wireCommands,
  editCommands,
  groupingCommands,
  alignCommands,
];

const allCommands: readonly Command[] = [
  { title: "Add node", group: "Build", keys: ["Shift+A"], run: openSearch },
  quickAdd("Branch", "B"),
  quickAdd("Delay", "D"),
  ...nodeCommands,
  {
    title: "Select next wire",
    group: "Build",
    keys: ["E"],
    enabled: () => hasNodes() || useView.getState().wire !== null,
    run: selectNextWire,
  },
  ...wireCommands,
  ...editCommands,
  { title: "Paste", group: "Edit", keys: ["Mod+V"], run: () => void pasteByCommand() },
  { title: "Select all", group: "Edit", keys: ["Mod+A"], run: selectAll },
  { title: "Selection menu", group: "Edit", keys: ["Shift+F10", "ContextMenu"], enabled: hasAnything, run: openMenu },
  ...groupingCommands,
  { title: "Add note", group: "Arrange", keys: ["C"], enabled: () => !hasItems(), run: addCommentHere },
  ...alignCommands,
  { title: "Tidy layout", group: "Arrange", keys: ["Shift+L"], run: tidy },
  { title: "Snap to grid, on or off", group: "Arrange", run: toggleSnapping },
  { title: "Fit all", group: "View", keys: ["Home"], run: fitAll },
  {
    title: "Fit selection",
    group: "View",
    keys: ["F"],
    run: () => fit(selectionBounds(currentDiagram(), currentSelection()) ?? currentDiagram().bounds),
  },
  { title: "Zoom in", group: "View", keys: ["=", "+"], run: () => zoomBy(ZOOM_STEP) },
  { title: "Zoom out", group: "View", keys: ["-"], run: () => zoomBy(1 / ZOOM_STEP) },
  scrolling("auto", "zooms with a wheel and pans with two fingers"),
  scrolling("zoom", "always zooms"),
  scrolling("pan", "always pans"),
];

export const canvasCommands: readonly Command[] = allCommands.map((command) => ({
  ...command,
  enabled: () => isCanvasInUse() && command.enabled?.() !== false,
}));
