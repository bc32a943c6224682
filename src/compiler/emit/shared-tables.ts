import type { DataType } from "../../document/data-types.ts";
import { sideOf } from "../../document/name-index.ts";
import type { CuewireDocument, GraphDocument, SceneDocument } from "../../document/schema.ts";
import { spaceIn, statedSpace } from "../../document/space.ts";
import { withoutStandIns } from "../../document/stand-ins.ts";
import type { EventScript } from "../../runtime/effects/event-table.ts";
import type { Side, Tables } from "../../runtime/engine/program.ts";
import { messageTables } from "../../runtime/messages/catalog.ts";
import { copyJson, isList, type Json } from "../../runtime/values/types.ts";
import { Z_UP } from "../../runtime/world/space.ts";
import { hashText } from "../check/check-playback.ts";
import type { CheckedSide } from "../check/check-side.ts";
import { dataForClients, dataRows } from "./data-rows.ts";

/** Layout and comments are left out, so that tidying a graph does not make clients fetch it again. */
function bare({
  name,
  uid,
  side,
  subgraph,
  for: tag,
  variables,
  nodes = [],
  wires = [],
}: GraphDocument): GraphDocument {
  return {
    name,
    uid,
    side,
    subgraph,
    for: tag,
    variables,
    nodes: nodes.map(({ id, type, state, muted, fields, rows, inPlace, uid, uids }) => ({
      id,
      type,
      state,
      muted,
      fields,
      rows,
      inPlace,
      uid,
      uids,
    })),
    wires: wires.map(([from, to]) => [from, to]),
  };
}

/** What traces and spawning need of a scene, with nothing about the props but their bodies. */
function physicalScene({ floor, ground, view, walls, spawns, kinds, props }: SceneDocument = {}): SceneDocument {
  const bodies = props
    ?.filter(({ size }) => size)
    .map(({ id, size, solid, material }) => ({ id, size, solid, material }));
  return { floor, ground, view, walls, spawns, kinds, props: bodies };
}

/** The client graphs as a file of their own, for clients to fetch. It holds nothing that is the server's alone. */
function clientDocument(document: CuewireDocument, data: readonly DataType[]): CuewireDocument {
  const { cuewire, messageProfile, messages, scene } = document;
  const onClient = (item: { side?: Side }): boolean => sideOf(item) === "client";
  const enums = document.enums?.filter((each) => data.some(({ declaration }) => declaration === each));
  const tables = data.flatMap(({ table }) => (table ? { ...table, from: undefined } : []));
  return {
    cuewire,
    ...(data.length > 0 && { enums, tables }),
    variables: document.variables?.filter(onClient),
    events: document.events?.filter((event) => onClient(event) || event.open),
    actions: document.actions?.filter(onClient),
    queries: document.queries?.filter(onClient),
    messageProfile,
    messages,
    tagUids: document.tagUids,
    scene: { ...physicalScene(scene), space: statedSpace(document), zones: scene?.zones },
    levels: document.levels?.map((level) => ({ name: level.name, scene: physicalScene(level.scene), graphs: [] })),
    graphs: document.graphs.filter(onClient).map(bare),
  };
}

/** The lists that playback and messages read from each side's `tables.shared`. Empty ones are left out. */
export function sharedTables(client: CheckedSide, table: readonly EventScript[]): Record<Side, Tables["shared"]> {
  const { declarations, traced } = client.check;
  const { document, data } = declarations;
  const clientData = dataForClients(client);
  const { events = [] } = document;
  const graphs = client.nodes.length > 0 ? [JSON.stringify(clientDocument(withoutStandIns(document), clientData))] : [];
  const scene = physicalScene(document.scene);
  const isPhysical = (parts: SceneDocument): boolean =>
    Object.values(parts).some((part) => (isList(part) ? part.length > 0 : part));
  const levelScenes = (document.levels ?? []).flatMap((level) =>
    isPhysical(physicalScene(level.scene)) ? [copyJson([level.name, physicalScene(level.scene)])] : [],
  );
  const messages = messageTables(document);
  const space = [spaceIn(document)].filter((each) => each !== Z_UP);
  return {
    server: nonEmpty({
      openEvents: events.filter((event) => event.open && sideOf(event) === "server").map(({ name }) => name),
      clientGraphs: graphs.map((text) => JSON.parse(text) as Json),
      keys: document.keys ? [copyJson(document.keys)] : [],
      data: dataRows(data.all, declarations),
      messages,
      space,
    }),
    client: nonEmpty({
      playback: table,
      // A breakpoint's condition may name any of them.
      data: dataRows(traced ? data.all : clientData, declarations),
      graphsHash: graphs.map(hashText),
      scene: isPhysical(scene) ? [copyJson(scene)] : [],
      levelScenes,
      messages,
      space,
    }),
  };
}

function nonEmpty(lists: Record<string, readonly unknown[]>): Tables["shared"] {
  return Object.fromEntries(Object.entries(lists).filter(([, list]) => list.length > 0)) as Tables["shared"];
}
