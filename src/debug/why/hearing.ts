/** Why a node was out of an event's reach, or is not running at all. */
import type { FlowNode } from "../../compiler/check/flow.ts";
import { BUILT_IN_EVENTS } from "../../document/declarations.ts";
import { behaviourOf, narrows, type Picked } from "../trace/copies.ts";
import type { TraceEntry } from "../trace/trace-entry.ts";
import { TARGET, type TraceRecorder } from "../trace/trace-recorder.ts";
import type { Waypoint } from "./upstream.ts";

/** Why a copy was not among those that an event was meant for. */
function unaddressedReason({ recorder, node, copy }: Waypoint, event: TraceEntry): string | undefined {
  const behaviour = behaviourOf(recorder.engine, node);
  if (!behaviour) return undefined;
  const { first } = behaviour.row;
  const { targets, behavioursOfWho } = event.address!;
  const self = copy.self?.id ?? "this copy";
  const isBuiltIn = BUILT_IN_EVENTS.some(({ name }) => name === event.name);
  const start = recorder.historyOf(recorder.wiring.nodes[first]!)?.latest;
  if (start && start.order > event.order && start.cause !== event) return "its copy had not started yet";
  if (node.view.literal("all")) return undefined;
  if (targets.length > 0) return targets.includes(self) ? undefined : `it was aimed at ${targets[0]}, not at ${self}`;
  if (event.who === self) return undefined;
  if (isBuiltIn) return `it was about ${event.who}, not ${self}`;
  return behavioursOfWho.includes(first) ? `its who was ${event.who}, so only that entity's copy heard it` : undefined;
}

/** Why a node that listens did not hear an event. Undefined if nothing kept it from hearing. */
export function unheardReason(place: Waypoint, event: TraceEntry): string | undefined {
  const { type, view } = place.node;
  const source = type.source?.(view);
  const unaddressed = unaddressedReason(place, event);
  if (unaddressed || source?.kind !== "callback") return unaddressed;
  const target = event.observed?.find(([label]) => label === TARGET)?.[1];
  const about = target === undefined ? "not about" : `aimed at ${String(target)}, not at`;
  return event.note || (source.tag ? `it was ${about} anything tagged ${source.tag}` : undefined);
}

/** Why a node in a behaviour has no copy to run in. Undefined if it has some. */
export function absenceText({ engine }: TraceRecorder, node: FlowNode, picked: Picked | null): string | undefined {
  const behaviour = behaviourOf(engine, node)!;
  const { tag, level } = behaviour.row;
  const says = (reason: string): string => `is not running, because ${reason}`;
  if (!narrows(picked, behaviour) && behaviour.count > 0) return undefined;
  if (level !== undefined && engine.levels!.name !== level) return says(`its level ${level} is not loaded`);
  if (!narrows(picked, behaviour))
    return says(tag === undefined ? "no call is pending for it to stand in for" : `nothing has the tag ${tag}`);
  if (!engine.world.entities.has(picked.id)) return says(`${picked.id} is not in the game`);
  return says(tag === undefined ? `no call of ${picked.id}'s is pending` : `${picked.id} does not have the tag ${tag}`);
}
