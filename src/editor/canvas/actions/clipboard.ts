import { CompileError, formatDiagnostic } from "../../../document/diagnostics.ts";
import { parseDocument } from "../../../document/parse.ts";
import { printDocument } from "../../../document/print.ts";
import type { CuewireDocument } from "../../../document/schema.ts";
import { withoutFiles } from "../../../project/parts.ts";
import { copyFragment } from "../../../refactor/clipboard/copy.ts";
import type { Pasted } from "../../../refactor/clipboard/paste-declarations.ts";
import { pasteFragment } from "../../../refactor/clipboard/paste.ts";
import { messageOf } from "../../../runtime/engine/fault.ts";
import { copyJson } from "../../../runtime/values/types.ts";
import { notify } from "../../stores/notices.ts";
import { selectNodes } from "../../stores/view.ts";
import { answerCopy, readClipboard, writeClipboard } from "../../ui/system-clipboard.ts";
import { centreOf, type Point, shifted } from "../geometry/rect.ts";
import { buildDiagram } from "../model/diagram.ts";
import { selectionBounds, stateAt, withContents } from "../model/selection.ts";
import { bringIntoView, surface } from "../state/camera.ts";
import { focusCanvas } from "../state/focus.ts";
import { currentDiagram, currentSelection } from "../state/stores.ts";
import { pointerDestination } from "./add.ts";
import { deleteSelection } from "./change.ts";
import { ifInView, isCanvasInUse } from "./in-view.ts";
import { editPlaces, freeSpot } from "./place.ts";

const KEEPS_ITS_OWN_CLIPBOARD = 'input, textarea, [contenteditable="true"], [role="dialog"]';

export function selectedFragment(): CuewireDocument | undefined {
  const diagram = currentDiagram();
  const { nodes, comments } = withContents(diagram, currentSelection());
  return nodes.size + comments.size > 0 ? withoutFiles(copyFragment(diagram, nodes, comments)) : undefined;
}

function removeCut(): void {
  ifInView(() => deleteSelection(withContents(currentDiagram(), currentSelection()), "Cut"));
}

/** The fragment's top left corner goes to `at`, or to the first free place below it. */
function insert(fragment: CuewireDocument, label: string, at: Point): void {
  const diagram = currentDiagram();
  const [source] = fragment.graphs;
  const incoming = source && buildDiagram({ document: fragment, graph: source, library: diagram.library });
  if (!incoming?.bounds) return notify("There are no nodes in what was pasted.", { tone: "warning" });
  for (const { node, x, y } of incoming.allCards.values()) node.at = [x, y];
  const [x, y] = freeSpot(diagram, { ...incoming.bounds, x: at[0], y: at[1] });
  const shift: Point = [x - incoming.bounds.x, y - incoming.bounds.y];
  let pasted: Pasted | undefined;
  editPlaces(label, (scope) => {
    pasted = pasteFragment(scope, fragment, shift, (id) =>
      stateAt(diagram, centreOf(shifted(incoming.allCards.get(id)!, shift))),
    );
  });
  if (!pasted) return;
  selectNodes(pasted.nodes, pasted.comments);
  bringIntoView(shifted(incoming.bounds, shift));
  focusCanvas();
  if (pasted.clashes.length > 0) notify(pasted.clashes.slice(0, 4).join(" "), { tone: "warning", lasting: true });
  else if (pasted.declared.length > 0)
    notify(`Also added ${pasted.declared.slice(0, 8).join(", ")}${pasted.declared.length > 8 ? " and more" : ""}.`);
}

export function pasteText(text: string): void {
  try {
    insert(parseDocument(text), "Paste", pointerDestination().at);
  } catch (thrown) {
    if (!(thrown instanceof CompileError)) throw thrown;
    const cause = text.includes('"cuewire"') ? formatDiagnostic(thrown.diagnostics[0]!) : "it holds no Cuewire nodes.";
    notify(`The clipboard could not be pasted: ${cause}`, { tone: "error", id: "paste" });
  }
}

export function duplicateSelection(): void {
  const diagram = currentDiagram();
  const fragment = selectedFragment();
  const bounds = selectionBounds(diagram, withContents(diagram, currentSelection()));
  if (fragment && bounds) insert(copyJson(fragment), "Duplicate", [bounds.x, bounds.y + bounds.height + 40]);
}

/** The browser's own events need no permission, unlike the commands below. Selected text is still copied as text. */
export function listenForClipboard(signal: AbortSignal): void {
  const isForCanvas = (): boolean => isCanvasInUse() && !document.activeElement?.closest(KEEPS_ITS_OWN_CLIPBOARD);
  const copy = (event: ClipboardEvent): void => {
    const isForText = !surface.element?.contains(document.activeElement) && getSelection()?.toString();
    const fragment = isForCanvas() && !isForText && selectedFragment();
    if (!fragment) return;
    answerCopy(event, printDocument(fragment));
    if (event.type === "cut") removeCut();
  };
  const paste = (event: ClipboardEvent): void => {
    if (!isForCanvas() || event.defaultPrevented) return;
    event.preventDefault();
    pasteText(event.clipboardData?.getData("text/plain") ?? "");
  };
  addEventListener("copy", copy, { signal });
  addEventListener("cut", copy, { signal });
  addEventListener("paste", paste, { signal });
}

function reportRefusal(thrown: unknown): void {
  notify(`The browser refused the clipboard, so use the keyboard shortcut. ${messageOf(thrown)}`, { tone: "error" });
}

export async function copyByCommand(cutting: boolean): Promise<void> {
  const fragment = selectedFragment();
  if (fragment) await writeClipboard(printDocument(fragment)).then(() => cutting && removeCut(), reportRefusal);
}

export async function pasteByCommand(): Promise<void> {
  await readClipboard().then(pasteText, reportRefusal);
}
