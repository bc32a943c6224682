import type { CuewireDocument, GraphDocument, LevelDocument } from "../document/schema.ts";

/**
 * The game with only some of its levels in full, which is far less to check and compile. The others keep what can be
 * named from outside them: their variables, their behaviours' states, and a prop for each place that players arrive at.
 * Every graph and variable keeps its index, and what is kept keeps its identity.
 */
export function narrowedTo(document: CuewireDocument, isKept: (level: LevelDocument) => boolean): CuewireDocument {
  const { levels = [] } = document;
  if (levels.every(isKept)) return document;
  const ownProps = new Set(document.scene?.props?.map(({ id }) => id));
  const journeys = [document, ...levels.filter(isKept)]
    .flatMap(({ graphs = [] }) => graphs)
    .flatMap(({ nodes = [] }) => nodes.flatMap(({ type, fields }) => (type === "level" && fields?.at ? [fields] : [])));
  const outlineOf = ({ scene: { space, readFrom } = {}, graphs, ...level }: LevelDocument): LevelDocument => {
    const arrivals = new Set(
      journeys.flatMap(({ level: name, at }) => (name === level.name && typeof at === "string" ? at : [])),
    );
    const props = [...arrivals].flatMap((id) => (ownProps.has(id) ? [] : { id }));
    return { ...level, scene: { space, readFrom, props }, graphs: graphs?.map(emptied) };
  };
  return { ...document, levels: levels.map((level) => (isKept(level) ? level : outlineOf(level))) };
}

function emptied({ nodes = [], wires: _wires, comments: _comments, ...graph }: GraphDocument): GraphDocument {
  const states = graph.for === undefined ? [] : nodes.filter(({ type }) => type === "state");
  return { ...graph, nodes: states.map(({ id, type }) => ({ id, type })) };
}
