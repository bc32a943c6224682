import { current, type Draft } from "immer";
import { sharedNodes } from "../../../compiler/advice/shared-waits.ts";
import { keyOf, type Port } from "../../../compiler/check/flow.ts";
import { linkFlow } from "../../../compiler/check/link.ts";
import { Reporter } from "../../../compiler/check/reporter.ts";
import { Declarations } from "../../../document/declarations.ts";
import { fullNameOf, levelOf } from "../../../document/name-ids.ts";
import type { CuewireDocument } from "../../../document/schema.ts";
import { WHO } from "../../../nodes/shared/fields.ts";
import { narrowedTo } from "../../../project/narrow.ts";
import { setField } from "../../../refactor/edits/fields.ts";
import type { GraphScope } from "../../../refactor/edits/scope.ts";
import { notify } from "../../stores/notices.ts";
import type { WireEnd } from "../model/wires.ts";

/** The outputs at which the signals that come to a port set out. */
function sourcesOf(port: Port): Port[] {
  const behind = new Set([port]);
  for (const { before } of behind) for (const earlier of before) behind.add(earlier);
  return [...behind].filter(({ spontaneous }) => spontaneous);
}

/**
 * Call on a draft in which a wire has just been led to this input. A wait that starts as an entity comes, by a source's
 * first output, and is cancelled as it goes, is that entity's own. The other way round it may well be meant for all, as
 * with a door that shuts once everyone has gone.
 */
export function keepForEachIfMeant(scope: GraphScope, { card, port }: WireEnd): void {
  const ends = ["in", "cancel"].map((input) => `${card.id}.${input}`);
  if (!ends.includes(`${card.id}.${port.name}`) || !card.layout.shape?.inputs.has("cancel")) return;
  const { graph } = scope;
  if (graph.side === "client" || !ends.every((end) => graph.wires?.some(([, to]) => to === end))) return;
  const level = levelOf(scope.document, graph)?.name;
  const document = narrowedTo(current(scope.document as Draft<CuewireDocument>), ({ name }) => name === level);
  const flow = linkFlow(new Declarations(document, "server"), scope.library, new Reporter());
  const key = `${fullNameOf(scope.document, graph)}/${card.id}`;
  const wait = sharedNodes(flow, document).find(({ node, hazard }) => hazard === "cancel" && keyOf(node) === key)?.node;
  if (!wait || wait.document.note) return;
  const [starts, stops] = [sourcesOf(wait.inputs.get("in")!), sourcesOf(wait.inputs.get("cancel")!)];
  const isComing = (source: Port): boolean => source === [...source.node.outputs.values()][0];
  if (
    !starts.every(isComing) ||
    !stops.every((stop) => !isComing(stop) && starts.some(({ node }) => node === stop.node))
  )
    return;
  setField(scope, card.id, "per", WHO);
  notify(`"${card.id}" now keeps a wait for each player. Clear its "separate by" to share one.`);
}
