import { holdersIn } from "../../document/from.ts";
import { newUid } from "../../document/identity.ts";
import { levelOf } from "../../document/name-ids.ts";
import type { CuewireDocument, GraphDocument, LevelDocument } from "../../document/schema.ts";
import { spaceIn } from "../../document/space.ts";
import { FreshNames } from "../../refactor/edits/scope.ts";
import type { Side } from "../../runtime/engine/program.ts";
import type { ValueType, Vec3 } from "../../runtime/values/types.ts";
import { HULLS } from "../../runtime/world/body.ts";
import { halfIn } from "../../runtime/world/space.ts";
import { resolvedDocument } from "../stores/resolved.ts";

export const DECLARABLE = [
  "graph",
  "subgraph",
  "variable",
  "event",
  "action",
  "query",
  "message",
  "zone",
  "enum",
  "table",
  "level",
] as const;

export type Declarable = (typeof DECLARABLE)[number];

export interface DeclareOptions {
  readonly side?: Side;
  /** For a variable. */
  readonly type?: ValueType;
  readonly per?: "entity";
  /** The draft of a behaviour or a subgraph, whose own the variable is to be. */
  readonly within?: GraphDocument;
  /** The draft of a level, whose own the graph, variable or zone is to be. */
  readonly level?: LevelDocument;
  /** For a graph that is to be a behaviour. */
  readonly tag?: string;
}

export function isDeclarable(kind: string | undefined): kind is Declarable {
  return DECLARABLE.includes(kind as Declarable);
}

/** What a graph is called, if it is of a kind that can have variables of its own. */
export function ownerKindOf(graph: GraphDocument | undefined): "behaviour" | "subgraph" | undefined {
  return graph?.subgraph ? "subgraph" : graph?.for === undefined ? undefined : "behaviour";
}

/** Whether any scene of the edited document names one. */
export function hasLevelFile(document: CuewireDocument): boolean {
  return holdersIn(document).some(({ kind }) => kind === "scene");
}

/** What a declaration can belong to. */
export type Home = "behaviour" | "subgraph" | "level" | "game";

export const HOME_WORDS: Record<Home, string> = {
  behaviour: "in this behaviour",
  subgraph: "in this subgraph",
  level: "in this level",
  game: "for the whole game",
};

/** Where something that a graph names could be declared, the nearest first. */
export function homesFor(kind: Declarable, document: CuewireDocument, graph: GraphDocument | undefined): Home[] {
  const owner = kind === "variable" ? ownerKindOf(graph) : undefined;
  const isInLevel = ["variable", "zone", "subgraph"].includes(kind) && levelOf(document, graph);
  return [...(owner ? [owner] : []), ...(isInLevel ? (["level"] as const) : []), "game"];
}

export function placeFor(home: Home, draft: CuewireDocument, graph: GraphDocument | undefined): DeclareOptions {
  return home === "game" ? {} : home === "level" ? { level: levelOf(draft, graph) } : { within: graph };
}

/** Adds a declaration that is ready to use to a draft. */
export function declare(
  draft: CuewireDocument,
  kind: Declarable,
  name: string,
  { side, type = "float", per, within, level, tag }: DeclareOptions = {},
): void {
  const uid = newUid();
  const named = { name, uid, ...(side === "client" && { side }) };
  const owner = level ?? draft;
  switch (kind) {
    case "graph":
      return void (owner.graphs ??= []).push({
        ...named,
        ...(tag !== undefined && { for: tag }),
        nodes: [],
        wires: [],
      });
    case "level": {
      const first = new FreshNames(draft.graphs.map((graph) => graph.name)).take("rules");
      return void (draft.levels ??= []).push({ name, uid, graphs: [{ name: first, uid: newUid() }] });
    }
    case "subgraph": {
      const nodes = [
        { id: "enter", type: "input", at: [0, 0] as [number, number], uid: newUid() },
        { id: "done", type: "output", at: [560, 0] as [number, number], uid: newUid() },
      ];
      return void (owner.graphs ??= []).push({ ...named, subgraph: true, nodes, wires: [["enter.out", "done.in"]] });
    }
    case "variable":
      if (within) return void (within.variables ??= []).push({ name, uid, type });
      return void (owner.variables ??= []).push({ ...named, type, ...(per && { per }) });
    case "event":
      return void (draft.events ??= []).push(named);
    case "action":
      return void (draft.actions ??= []).push(named);
    case "query":
      return void (draft.queries ??= []).push({ ...named, returns: type });
    case "message":
      return void (draft.messages ??= []).push({ name, uid });
    case "zone": {
      // A cube that is four players wide, and stands on the ground.
      const [half, { up }] = [2 * usualPlayerSize(resolvedDocument())[0], spaceIn(resolvedDocument())];
      const corner = (way: number): [number, number, number] => [
        half * way,
        half * (way + Number(up === 1)),
        half * (way + Number(up === 2)),
      ];
      return void ((owner.scene ??= {}).zones ??= []).push({ name, uid, min: corner(-1), max: corner(1) });
    }
    case "enum":
      return void (draft.enums ??= []).push({ name, uid, values: ["value1"], uids: { value1: newUid() } });
    case "table":
      return void (draft.tables ??= []).push({ name, uid, rows: [] });
  }
}

/** Lets players raise the server's event of this name, declaring it if need be. */
export function declareOpenEvent(draft: CuewireDocument, name: string): void {
  const event = draft.events?.find((candidate) => candidate.name === name && candidate.side !== "client");
  if (event) event.open = true;
  else (draft.events ??= []).push({ name, uid: newUid(), open: true });
}

export type SuppliedList = "ids" | "tags";

/** Sets the entity ids or the tags that come from the game. */
export function setSupplied(draft: CuewireDocument, list: SuppliedList, names: readonly string[]): void {
  const supplied = (draft.supplied ??= {});
  if (names.length > 0) supplied[list] = [...names];
  else delete supplied[list];
  if (Object.keys(supplied).length === 0) delete draft.supplied;
}

/** Sets the body of every entity that has a tag and no size of its own. */
export function setKindSize(draft: CuewireDocument, tag: string, size: Vec3 | undefined): void {
  const kinds = ((draft.scene ??= {}).kinds ??= []);
  if (!kinds.some((kind) => kind.tag === tag)) kinds.push({ tag });
  const index = kinds.findIndex((kind) => kind.tag === tag);
  if (size) kinds[index]!.size = [...size];
  else delete kinds[index]!.size;
  if (Object.keys(kinds[index]!).length === 1) kinds.splice(index, 1);
}

/** In the file's own units. */
export function usualPlayerSize(document: CuewireDocument): Vec3 {
  const space = spaceIn(document);
  const [x, y, z] = halfIn(space, HULLS.standing);
  return [2 * x, 2 * y, space.isFlat ? 0 : 2 * z];
}
