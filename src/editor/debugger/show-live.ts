import type { FlowNode } from "../../compiler/check/flow.ts";
import { brief, briefText } from "../../debug/trace/observed-values.ts";
import type { TraceRecorder } from "../../debug/trace/trace-recorder.ts";
import { keyOf } from "../../debug/trace/traced-program.ts";
import { CROWDED, hasKeys, statusOf } from "../../debug/why/pending.ts";
import { MICROS } from "../../runtime/values/time.ts";
import { useNearby } from "../canvas/state/nearby.ts";
import { reveal } from "../session/selection.ts";
import { usePanelUpdates, usePreview } from "../session/session.ts";
import { useDocument } from "../stores/document.ts";
import { type LiveNode, useLive } from "../stores/live.ts";
import { useView } from "../stores/view.ts";

/** How long a wire stays lit, at normal speed. */
const LIT_SECONDS = 0.4;

function isSame(a: LiveNode, b: LiveNode): boolean {
  return (
    a.fault === b.fault &&
    a.status.join("\n") === b.status.join("\n") &&
    a.lit.size === b.lit.size &&
    [...a.lit].every((port) => b.lit.has(port)) &&
    a.values.size === b.values.size &&
    [...a.values].every(([name, text]) => b.values.get(name) === text)
  );
}

/** Undefined for a node with nothing to show. A node in a subgraph has several uses, and shows the last one's values. */
function liveNodeOf(recorder: TraceRecorder, uses: readonly FlowNode[], litSince: number): LiveNode | undefined {
  const node = recorder.history.lastUsed(uses);
  const history = recorder.history.nodes.get(node);
  const status = uses.flatMap((use) =>
    statusOf(recorder, use).map((line) => (uses.length > 1 ? `${use.scope.path.split("/").at(-1)} · ${line}` : line)),
  );
  if (!history && status.length === 0) return undefined;
  const lit = new Set<string>();
  for (const use of uses)
    for (const [port, { micros }] of recorder.history.nodes.get(use)?.entries ?? [])
      if (!port.isInput && micros >= litSince) lit.add(port.name);
  const values = new Map(Array.from(history?.values ?? [], ([name, value]) => [name, briefText(value)]));
  const activeNode = hasKeys(node) ? undefined : recorder.activeNodeOf(node);
  for (const [name, { reads }] of Object.entries(node.type.readouts ?? {}))
    if (activeNode && !reads && activeNode.runCount < CROWDED)
      values.set(name, briefText(brief(activeNode.readout(name, null, {}))));
  const fault =
    history?.fault && history.fault.order > (history.entered ?? history.latest ?? { order: 0 }).order
      ? history.fault.name
      : undefined;
  return { status, values, lit, fault };
}

function refreshNodes(): void {
  const { replay, focus, playing, speed, halt } = usePreview.getState();
  const before = useLive.getState().nodes;
  const graph = useDocument.getState().document.graphs[useView.getState().graph]?.name;
  const nodes = new Map<string, LiveNode>();
  const litFor = halt ? 0 : LIT_SECONDS * MICROS * (playing ? speed : 1);
  // Only the cards near the view, and the wires that cross it, can show anything.
  const { cards, wires } = useNearby.getState();
  const ids = new Set([...cards.map(({ id }) => id), ...wires.map(({ from }) => from.card.id)]);
  let changed = false;
  for (const recorder of replay?.journal.sides(focus) ?? []) {
    for (const id of ids) {
      const key = `${graph}/${id}`;
      const uses = recorder.wiring.uses.get(key);
      const next = uses && liveNodeOf(recorder, uses, recorder.engine.scheduler.now - litFor);
      if (!next) continue;
      const old = before.get(key);
      nodes.set(key, old && isSame(old, next) ? old : next);
      changed ||= nodes.get(key) !== old;
    }
  }
  if (changed || nodes.size !== before.size) useLive.setState({ nodes });
}

/** Keeps the canvas's live state on the moment that the preview shows. Returns a function that stops doing so. */
export function showLive(): () => void {
  const stops = [
    usePanelUpdates.subscribe(refreshNodes),
    useNearby.subscribe(refreshNodes),
    useDocument.subscribe(
      ({ opening }, before) => opening !== before.opening && useLive.setState({ breakpoints: new Map() }),
    ),
    usePreview.subscribe(({ replay, halt }, before) => {
      if (!replay && before.replay) refreshNodes();
      if (halt === before.halt) return;
      useLive.setState({ stoppedAt: halt?.node ? keyOf(halt.node) : null });
      // Stopping again after an edit must not take the designer away from what they are editing.
      if (!halt?.node || before.goal !== null) return;
      reveal(halt.node.scope.graph.name, halt.node.document.id);
    }),
  ];
  return () => stops.forEach((stop) => stop());
}
