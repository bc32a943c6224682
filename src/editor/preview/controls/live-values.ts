import type { Replay } from "../../../debug/replay/replay.ts";
import { BUILT_IN_VARIABLES } from "../../../document/declarations.ts";
import type { GraphDocument } from "../../../document/schema.ts";
import { NONE } from "../../../runtime/engine/program.ts";
import { copiesOn } from "../../../runtime/game/behaviour.ts";
import { toHost } from "../../../runtime/values/host.ts";
import type { HostValue, ValueType } from "../../../runtime/values/types.ts";
import { asPreview, sendInput } from "../../session/session.ts";

export interface LiveValue {
  readonly label: string;
  readonly type: ValueType;
  readonly read: () => HostValue;
  readonly write?: (value: HostValue) => void;
}

/** A variable that a behaviour declares, or a subgraph that it uses, matters only to the entities that run it. */
function mattersTo({ traced, game }: Replay, name: string, id: string): boolean {
  const entity = game.server.engine.world.entities.get(id);
  if (!entity) return false;
  const declares = ({ variables = [] }: Pick<GraphDocument, "variables">): boolean =>
    variables.some((each) => each.name === name);
  const running = copiesOn(entity).map(({ template }) => traced.server.nodes[template.row.first]!.scope);
  return (
    [traced.document, ...(traced.document.levels ?? [])].some(declares) ||
    running.some(({ graph, path }) => declares(graph) || name.startsWith(`${path}/`))
  );
}

/** The server's variables, those of each of some entities, the answers to queries, and one client's variables. */
export function liveValues(replay: Replay, entities: readonly string[], player: string | null): LiveValue[] {
  const { server } = replay.game;
  const { variables } = server.engine.tables;
  const values: LiveValue[] = [];
  for (const { name, type, slot, const: isConstant } of variables.slice(BUILT_IN_VARIABLES.length)) {
    for (const of of slot === NONE ? [undefined] : entities.filter((id) => mattersTo(replay, name, id)))
      values.push({
        label: of === undefined ? name : `${of}.${name}`,
        type,
        read: () => server.get(name, of),
        write:
          isConstant || !replay.takesInput
            ? undefined
            : (value) => sendInput({ set: { [name]: value }, ...(of !== undefined && { of }) }),
      });
  }
  // A stand-in's answer depends on the arguments, so there is no one value to show.
  const sandbox = asPreview(replay)?.sandbox;
  const asked = replay.traced.document.queries?.filter(
    ({ name, standIn }) => sandbox && (standIn === undefined || name in sandbox.answers),
  );
  for (const { name, returns } of asked ?? [])
    values.push({
      label: `${name}()`,
      type: returns,
      read: () => sandbox!.answerTo({ name, returns }),
      write: (value) => sendInput({ answer: { [name]: value } }),
    });
  const [, client] = replay.journal.sides(player);
  for (const [index, { name, type, slot }] of client?.engine.tables.variables.entries() ?? [])
    if (slot === NONE)
      values.push({ label: `${name} on ${client!.player}`, type, read: () => toHost(client!.engine.read(index)) });
  return values;
}
