import { type FlowNode, keyOf, placeOfScope } from "../../compiler/check/flow.ts";
import { behaviourOf, inCopy, narrows, type Picked, pickedCopy, usesFor } from "../../debug/trace/copies.ts";
import type { NodeHistory } from "../../debug/trace/history.ts";
import { brief, briefText } from "../../debug/trace/observed-values.ts";
import type { TraceRecorder } from "../../debug/trace/trace-recorder.ts";
import { CROWDED, crowdStatusOf, hasKeys, statusOf } from "../../debug/why/pending.ts";
import { lastUsed } from "../../debug/why/why.ts";
import { fullGraphName } from "../../document/name-ids.ts";
import { MICROS } from "../../runtime/values/time.ts";
import { useNearby } from "../canvas/state/nearby.ts";
import { pickEntity, rememberPicked, shownEntity } from "../session/picking.ts";
import { reveal } from "../session/selection.ts";
import { usePanelUpdates, usePreview } from "../session/session.ts";
import { useDocument } from "../stores/document.ts";
import { useMapSelection } from "../stores/inspected.ts";
import { type LiveNode, useLive } from "../stores/live.ts";
import { shownGraphName } from "../stores/view.ts";

/** How long a wire stays lit, at normal speed. */
const LIT_SECONDS = 0.4;

function isSame(a: LiveNode, b: LiveNode): boolean {
  return (
    a.fault === b.fault &&
    a.isActive === b.isActive &&
    a.status.join("\n") === b.status.join("\n") &&
    a.lit.size === b.lit.size &&
    [...a.lit].every((port) => b.lit.has(port)) &&
    a.values.size === b.values.size &&
    [...a.values].every(([name, text]) => b.values.get(name) === text)
  );
}

function litPorts(history: NodeHistory | undefined, since: number): string[] {
  return [...(history?.entries ?? [])].flatMap(([port, { micros }]) =>
    !port.isInput && micros >= since ? port.name : [],
  );
}

function faultOf(history: NodeHistory | undefined): string | undefined {
  const { fault, entered, latest } = history ?? {};
  return fault && fault.order > ((entered ?? latest)?.order ?? 0) ? fault.name : undefined;
}

/** One use of a node: in a plain graph, in the picked copy, or with none picked, in all the copies together. */
function liveUseOf(recorder: TraceRecorder, node: FlowNode, picked: Picked | null, litSince: number): LiveNode {
  const { engine } = recorder;
  const behaviour = behaviourOf(engine, node);
  const isPicked = narrows(picked, behaviour);
  // A behaviour's only copy needs no picking to show its values.
  const only = behaviour?.count === 1 && node.type.role !== "state" && recorder.copies.remembers(behaviour.first!);
  if (behaviour && !isPicked && !only) {
    const history = recorder.history.of(node, null);
    const status = crowdStatusOf(recorder, node);
    const isActive = node.type.role === "state" && status.length > 0;
    return { status, values: new Map(), lit: new Set(litPorts(history, litSince)), isActive, fault: faultOf(history) };
  }
  return inCopy(engine, isPicked ? pickedCopy(engine, behaviour!, picked) : (behaviour?.first ?? engine.root), () => {
    const history = recorder.historyOf(node);
    const values = new Map(Array.from(history?.values ?? [], ([name, value]) => [name, briefText(value)]));
    const status = statusOf(recorder, node);
    const activeNode = recorder.activeNodeOf(node);
    const showsReadouts =
      activeNode && (history ?? status.length > 0) && !hasKeys(node) && recorder.runCountOf(node) < CROWDED;
    for (const [name, { reads }] of showsReadouts ? Object.entries(node.type.readouts ?? {}) : [])
      if (!reads) values.set(name, briefText(brief(activeNode!.readout(name, null, {}))));
    const isActive = node.type.role === "state" && activeNode?.open === true;
    return { status, values, lit: new Set(litPorts(history, litSince)), isActive, fault: faultOf(history) };
  });
}

/** Undefined for a node with nothing to show. A node in a subgraph has several uses, and shows the last one's values. */
function liveNodeOf(recorder: TraceRecorder, all: readonly FlowNode[], litSince: number): LiveNode | undefined {
  const picked = shownEntity();
  const uses = usesFor(recorder.engine, all, picked);
  const each = uses.map((use) => liveUseOf(recorder, use, picked, litSince));
  const { values, fault } = each[uses.length > 1 ? uses.indexOf(lastUsed(recorder, uses, picked).node) : 0]!;
  const status = each.flatMap((live, i) =>
    live.status.map((line) => (uses.length > 1 ? `${uses[i]!.scope.path.split("/").at(-1)} · ${line}` : line)),
  );
  const lit = new Set(each.flatMap((live) => [...live.lit]));
  if (status.length + values.size + lit.size === 0 && fault === undefined) return undefined;
  return { status, values, lit, isActive: each.some(({ isActive }) => isActive), fault };
}

function refreshNodes(): void {
  const { replay, focus, playing, speed, halt } = usePreview.getState();
  const before = useLive.getState().nodes;
  const graph = shownGraphName();
  const nodes = new Map<string, LiveNode>();
  const litFor = halt ? 0 : LIT_SECONDS * MICROS * (playing ? speed : 1);
  // Only the cards near the view, and the wires that cross it, can show anything.
  const { cards, arrows, ...nearby } = useNearby.getState();
  const wires = [...nearby.wires, ...arrows.flatMap((arrow) => arrow.wires)];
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
    usePanelUpdates.subscribe(rememberPicked),
    useNearby.subscribe(refreshNodes),
    useMapSelection.subscribe(({ item }) => {
      const prop = item?.kind === "props" && useDocument.getState().document.scene?.props?.[item.index];
      if (prop) pickEntity(prop.id);
    }),
    useDocument.subscribe(
      ({ opening }, before) => opening !== before.opening && useLive.setState({ breakpoints: new Map(), picked: null }),
    ),
    usePreview.subscribe(({ replay, halt }, before) => {
      if (!replay && before.replay) refreshNodes();
      if (halt === before.halt) return;
      useLive.setState({ stoppedAt: halt?.node ? keyOf(halt.node) : null });
      // Stopping again after an edit must not take the designer away from what they are editing.
      if (!halt?.node || before.goal !== null) return;
      reveal(fullGraphName(placeOfScope(halt.node.scope)), halt.node.document.id);
    }),
  ];
  return () => stops.forEach((stop) => stop());
}
