import type { LinkContext } from "../../definition/node.ts";
import { uidUnless } from "../../document/identity.ts";
import { type ActiveNodeRow, NONE, type ReaderRow, readoutChannel, type Tables } from "../../runtime/engine/program.ts";
import type { Json } from "../../runtime/values/types.ts";
import type { CheckedSide, LiveField } from "../check/check-side.ts";
import { keyField } from "../check/field-environment.ts";
import { type FlowNode, isOff } from "../check/flow.ts";
import { uidOf } from "../check/identities.ts";
import { ChunkLayout } from "./chunks.ts";
import { declaredTables } from "./declared-tables.ts";
import { keyHash, settingsHash } from "./fingerprints.ts";
import { FunctionTable, type Placed } from "./functions.ts";
import { behaviourRows, levelRows, standInRows } from "./game-tables.ts";
import { sourceRows } from "./sources.ts";
import { needsRows } from "./waiting-values.ts";

/** One side's program before it is loaded. `source` is an expression for the array of its functions. */
export interface EmittedSide {
  readonly tables: Tables;
  readonly source: string;
}

/** `precached` holds what links each node that plays an event, and `shared` the tables that the side starts with. */
export function emitSide(
  side: CheckedSide,
  precached?: ReadonlyMap<FlowNode, Json>,
  shared: Tables["shared"] = {},
): EmittedSide {
  const { check, nodes } = side;
  const { declarations } = check;
  const functions = new FunctionTable(check.constants);
  const layout = new ChunkLayout(side);
  const readers: [FlowNode, LiveField, Placed][] = [];
  const readerOf = (node: FlowNode, field: LiveField): number =>
    readers.push([node, field, functions.add(`${field.reading.prelude}return ${field.code}`)]) - 1;
  const linkContext: LinkContext = { side: declarations.side, table: (name) => (shared[name] ??= []) };

  const { conditionals, callbacks } = sourceRows(side, layout, readerOf);

  const activeNodes = side.activeNodes.map((node): ActiveNodeRow => {
    const key = keyField(node);
    const linked = precached?.get(node) ?? node.type.link?.(node.view, linkContext);
    const watched = check.watchedChannels.has(readoutChannel(declarations.variableRows, node.position));
    const group = node.type.role === "state" && (node.literals.group as string);
    return {
      node: node.index,
      settings: settingsHash(node, isOff(node), linked, watched),
      key: keyHash(side, node),
      ...(group && { group: `${node.scope.uid} ${node.state ? uidOf(node.state) : ""} ${group}` }),
      type: node.type.type,
      // A node that is off is its own state, which nothing opens.
      state: isOff(node) ? node.position : (node.state?.position ?? NONE),
      fields: node.literals,
      rows: node.literalRows,
      readers: Object.fromEntries(
        Array.from(side.liveFields.get(node) ?? [], ([name, field]) => [name, readerOf(node, field)]),
      ),
      outputs: Object.fromEntries(
        Array.from(node.outputs, ([name, port]) => [name, [layout.entryOf(port), check.layerShapeOf(port)]]),
      ),
      keyedByEntity:
        key === undefined
          ? node.type.kind === "source"
          : (node.inferred?.get(key) ?? node.shape.fields.get(key)!.type) === "entity",
      watched,
      ...(linked !== undefined && { linked }),
    };
  });

  const lists = {
    needs: needsRows(side),
    behaviours: behaviourRows(side),
    standIns: standInRows(side, layout),
    levels: levelRows(side),
  };
  for (const [name, rows] of Object.entries(lists)) if (rows.length > 0) shared[name] = rows;
  const declared = declaredTables(declarations);
  for (const node of nodes) {
    if (!node.writtenAt) continue;
    const query = declared.queries[declarations.queries.get(node.view.name("query"))!.index]!;
    query.standIn = [
      readerOf(node, side.liveFields.get(node)!.get("value")!),
      check.layerShapeOf(node.outputs.get("out")!),
    ];
  }
  const entries = layout.place(functions);
  const { source, constants } = functions.finish();
  // In the order that they must be made.
  const services = {
    DATA: shared.data !== undefined || declarations.variableRows.some((row) => row.const),
    BEHAVIOURS: lists.behaviours.length > 0,
    LEVELS: lists.levels.length > 0,
    CONDITIONALS: conditionals.length > 0,
    WATCHERS: readers.some(([node, { reading }]) => reading.rechecked && node.position !== NONE),
    ACTION_CALLS: declared.actions.some(({ waits }) => waits),
    STAND_INS: lists.standIns.length > 0,
    WAITING_VALUES: lists.needs.length > 0,
  };
  const renamed = nodes.filter(
    (node) => node.uid !== undefined && node.uid !== `${node.scope.uid}/${node.document.id}`,
  );
  const tables: Tables = {
    side: declarations.side,
    traced: check.traced,
    scopes: side.scopes.map(({ graph, path, uid }) => ({ graph: graph.name, path, ...uidUnless(path, uid) })),
    nodeIds: nodes.map(({ document }) => document.id),
    nodeScopes: nodes.map(({ scope }) => scope.index),
    nodeUids: Object.fromEntries(renamed.map(({ index, uid }) => [index, uid!])),
    loops: side.loops,
    ...declared,
    services: Object.entries(services).flatMap(([name, isNeeded]) => (isNeeded ? name : [])),
    conditionals,
    callbacks,
    activeNodes,
    layerShapes: check.layerShapes(),
    entries: entries(),
    readers: readers.map(([node, { reading }, placed]): ReaderRow => {
      const { channels, channelsOfWho, among, readsSignalValues } = reading;
      const narrowed = among && !among.has(undefined) && { among: [...among] as string[] };
      return { ...placed, node: node.index, channels, channelsOfWho, ...narrowed, readsSignalValues };
    }),
    constants,
    shared,
  };
  return { tables, source };
}
