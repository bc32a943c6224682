/** Finds the waits and gates that keep one memory for all the entities whose signals reach them. */
import { BUILT_IN_EVENTS } from "../../document/declarations.ts";
import { eventsRaisedBy, keysOf } from "../../document/keys.ts";
import type { CuewireDocument } from "../../document/schema.ts";
import { type FlowNode, placeOf, type Port } from "../check/flow.ts";
import type { Flow } from "../check/link.ts";
import { suppliedType } from "../check/origins.ts";
import type { Reporter } from "../check/reporter.ts";

export interface SharedNode {
  readonly node: FlowNode;
  /** What one entity can do to another's wait, where keeping one for each would mend that. */
  readonly hazard?: "cancel" | "restart";
}

/** The events that are known to come with a `who`. Others may be about the whole game. */
function personalEvents(document: CuewireDocument): Set<string> {
  const inputs = document.scenarios?.flatMap((scenario) => scenario.inputs ?? []) ?? [];
  return new Set([
    ...BUILT_IN_EVENTS.map(({ name }) => name),
    ...eventsRaisedBy(keysOf(document)),
    ...(document.events ?? []).filter(({ open }) => open).map(({ name }) => name),
    ...inputs.flatMap(({ emit, who, press }) => (who ? emit : press) ?? []),
  ]);
}

function reachedFrom(starts: readonly Port[], isBarrier: (port: Port) => boolean): Set<Port> {
  const reached = new Set(starts);
  for (const { after } of reached) for (const next of after) if (!isBarrier(next)) reached.add(next);
  return reached;
}

/** For the server. A client has one player, and each copy of a behaviour has its own waits. */
export function sharedNodes({ nodes, ports }: Flow, document: CuewireDocument): SharedNode[] {
  const candidates = nodes.filter(
    ({ shape, view, scope, document: { muted } }) =>
      shape.fields.get("per")?.mode === "key" && !view.has("per") && !scope.declarations.hasSelf && !muted,
  );
  if (candidates.length === 0) return [];
  const events = personalEvents(document);
  const givesWho = (port: Port): boolean =>
    port.spec.adds !== undefined && ("who" in port.spec.adds || suppliedType(port, "item") === "entity");
  const varies = (port: Port): boolean => {
    const { type, view } = port.node;
    // A Let may well name one entity.
    if (!givesWho(port) || type.kind === "state") return false;
    return type.source?.(view)?.kind !== "callback" || events.has(view.name("event"));
  };
  const sources = ports.filter(varies);
  const personal = reachedFrom(sources, givesWho);
  // A cancel that comes after a wait is as a rule that wait ending itself, which is no player's doing.
  const prompt = reachedFrom(sources, (port) => givesWho(port) || port.spec.waits === true);
  const general = reachedFrom(
    ports.filter((port) => (port.spontaneous || givesWho(port)) && !varies(port)),
    givesWho,
  );
  return candidates.flatMap((node): SharedNode[] => {
    const inputs = [...node.inputs.values()];
    if (!inputs.some((input) => input.after.length > 0 && personal.has(input))) return [];
    const cancel = node.inputs.get("cancel");
    // With `per`, a signal that is about nobody would no longer reach anybody's wait.
    if (!cancel || general.has(cancel)) return [{ node }];
    return [
      { node, hazard: prompt.has(cancel) ? "cancel" : node.view.name("again") === "restart" ? "restart" : undefined },
    ];
  });
}

export function findSharedWaits(flow: Flow, document: CuewireDocument, reporter: Reporter): void {
  for (const { node, hazard } of sharedNodes(flow, document))
    if (hazard && !node.document.note)
      reporter.warn(
        placeOf(node),
        "shared-wait",
        `Everyone shares this wait, so one player can ${hazard} another's.`,
        'Set "separate by" ("per" in the file) to who, or say in its note why it is shared.',
      );
}
