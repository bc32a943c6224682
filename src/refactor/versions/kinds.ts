/**
 * The file's shape, as diff and merge see it: the kinds of thing, and which holds which. Any key that no kind claims is
 * a value of the thing that has it, so keys and nodes that Cuewire does not know need no entry.
 */
import type { NodeLibrary, NodeType } from "../../definition/node.ts";
import { identityIn, type Uids } from "../../document/identity.ts";
import { USUAL_KEYS } from "../../document/keys.ts";
import type { WireDocument } from "../../document/schema.ts";
import { type Data, isSameData, withKey } from "./data.ts";

export interface Kind {
  readonly noun: string;
  /** The key that holds them. */
  readonly list: string;
  /** Other keys of the holder that `read` and `write` look after. */
  readonly claims?: readonly string[];
  /** Each member as an object, however the file spells it. */
  read(holder: Data): readonly Data[];
  write(holder: Data, members: readonly Data[]): Data;
  readonly within: readonly Kind[];

  /** The key of its name. With neither this nor a `label`, it is known by its contents. */
  readonly nameKey?: string;
  /** What it is known by, if it has no name of its own. */
  label?(member: Data, holder: Data, library: NodeLibrary): string | undefined;
  /** The file keeps no uid for it. */
  readonly lacksUid?: boolean;
  /** The file spells only its name, under this key of the holder. */
  readonly spelledIn?: string;
  /** It exists without being declared, and is listed only once it has been renamed. */
  readonly isImplicit?: boolean;
  /** Its name must differ from the others of this family in its holder, and in all that is round that. */
  readonly family?: string;
  /** It can move to another holder. */
  readonly travels?: boolean;
  /** A conflict in it can be settled by keeping two. */
  readonly copies?: boolean;

  /** Members that give the same text here have an order that matters. */
  orderedAmong?(member: Data, holder: Data, library: NodeLibrary): string | undefined;
  /** Keys that only say how it is drawn. */
  readonly layout?: readonly string[];
  /** Keys that are for people to read, besides `help`. With true, all the rest are. */
  readonly words?: readonly string[] | true;
  /** Keys that hold a list of text in which each member stands alone. */
  readonly sets?: readonly string[];
}

const inOrder = (): string => "";

/** An empty list is written only where the holder had one. */
function withList(holder: Data, list: string, value: object, isEmpty: boolean): Data {
  return isEmpty && holder[list] === undefined ? holder : withKey(holder, list, value);
}

function listed(noun: string, list: string, more: Partial<Kind> = {}): Kind {
  return {
    noun,
    list,
    read: (holder) => (holder[list] ?? []) as Data[],
    write: (holder, members) => withList(holder, list, members, members.length === 0),
    within: [],
    ...more,
  };
}

function uidRecord(members: readonly Data[]): Data | undefined {
  const kept = members.filter(({ name, uid }) => uid !== undefined && uid !== name);
  return kept.length > 0 ? Object.fromEntries(kept.map(({ name, uid }) => [name as string, uid])) : undefined;
}

/** A list of names, or a record of types by name, whose identities are under another key. */
function names(noun: string, list: string, uidsKey: string, form: "list" | "types"): Kind {
  return listed(noun, list, {
    claims: [uidsKey],
    nameKey: "name",
    spelledIn: list,
    orderedAmong: inOrder,
    read: (holder) =>
      Object.entries((holder[list] ?? {}) as Data).map(([key, value]) => {
        const member = form === "list" ? { name: value as string } : { name: key, type: value };
        const uid = identityIn(holder[uidsKey] as Uids | undefined, member.name);
        return uid === member.name ? member : { ...member, uid };
      }),
    write(holder, members) {
      const spelling =
        form === "list"
          ? members.map(({ name }) => name)
          : Object.fromEntries(members.map(({ name, type }) => [name as string, type]));
      return withKey(withList(holder, list, spelling, members.length === 0), uidsKey, uidRecord(members));
    },
  });
}

function implicit(noun: string, list: string, spelledIn?: string): Kind {
  return listed(noun, list, {
    nameKey: "name",
    isImplicit: true,
    spelledIn,
    read: (holder) => Object.entries((holder[list] ?? {}) as Data).map(([name, uid]) => ({ name, uid })),
    write: (holder, members) => withKey(holder, list, uidRecord(members)),
  });
}

function declared(noun: string, list: string, more: Partial<Kind> = {}): Kind {
  return listed(noun, list, { nameKey: "name", family: noun, ...more });
}

/** Such a row's id is a use of a name that is declared elsewhere. */
function givesArgument(node: Data, library: NodeLibrary): boolean {
  return ["argument", "setting"].includes(library.get(node.type as string)?.rows?.label ?? "");
}

/** Whether the engine takes such nodes in file order: sources, and whatever it starts, re-checks or tells of events. */
function takesTurns(type: NodeType | undefined): boolean {
  if (!type || type.kind === "source" || type.role === "subgraph") return true;
  const { fields = {}, steps = {} } = type;
  return Object.values(fields).some(({ mode }) => mode === "rechecked") || Boolean(steps.setup ?? steps.heard);
}

export const ROW = listed("row", "rows", {
  nameKey: "id",
  label: (row, node, library) => (givesArgument(node, library) ? (row.id as string) : undefined),
  orderedAmong: (_row, node, library) => (givesArgument(node, library) ? undefined : ""),
});

export const NODE = listed("node", "nodes", {
  nameKey: "id",
  within: [ROW, implicit("value", "uids", "fields")],
  travels: true,
  copies: true,
  orderedAmong: (node, _graph, library) => (takesTurns(library.get(node.type as string)) ? "" : undefined),
  layout: ["at", "size", "folded", "foldedComments"],
  words: ["note"],
});

export const WIRE = listed("wire", "wires", {
  read: (graph) =>
    ((graph.wires ?? []) as WireDocument[]).map(([from, to, more]) => ({ from, to, ...(more && { more }) })),
  write(graph, members) {
    const wires = members.map(({ from, to, more }) => (more ? [from, to, more] : [from, to]));
    return withList(graph, "wires", wires, wires.length === 0);
  },
  label: ({ from, to }) => `${from as string} ${to as string}`,
  orderedAmong: ({ from }) => from as string,
  layout: ["more"],
});

export const COMMENT = listed("comment", "comments", {
  nameKey: "id",
  lacksUid: true,
  layout: ["at", "size", "color"],
  words: true,
});

export const VARIABLE = declared("variable", "variables", { travels: true });

export const GRAPH = declared("graph", "graphs", {
  within: [VARIABLE, NODE, WIRE, COMMENT],
  travels: true,
  orderedAmong: ({ subgraph }) => (subgraph ? undefined : ""),
});

export const SCENE = listed("scene", "scene", {
  read: ({ scene = {} }) => [scene as Data],
  write: (holder, [scene = {}]) => withList(holder, "scene", scene, Object.keys(scene).length === 0),
  label: () => "",
  words: ["hint"],
  within: [
    listed("wall", "walls"),
    listed("spawn point", "spawns", { orderedAmong: inOrder }),
    declared("zone", "zones", { travels: true, copies: true }),
    declared("prop", "props", { nameKey: "id", travels: true, copies: true, orderedAmong: inOrder, sets: ["tags"] }),
    listed("body", "kinds", { label: ({ tag }) => tag as string, orderedAmong: inOrder }),
    listed("light", "lights"),
  ],
});

export const LEVEL = declared("level", "levels", { within: [VARIABLE, SCENE, GRAPH] });
export const TAG = implicit("tag", "tagUids");
export const CONFLICT = listed("conflict", "conflicts");

const ARGUMENT = names("argument", "args", "uids", "types");
const atOneTime = ({ at }: Data): string => JSON.stringify(at ?? null);

export const FILE_KIND = listed("file", "", {
  words: ["name", "description", "$schema", "hiddenGroups"],
  sets: ["hiddenGroups", "ids", "tags"],
  within: [
    listed("key", "keys", {
      read: ({ keys = USUAL_KEYS }) => keys as Data[],
      write: (file, keys) => withList(file, "keys", keys, isSameData(keys, USUAL_KEYS)),
      label: ({ key, event }) => `${key as string} for ${event as string}`,
    }),
    declared("enum", "enums", { family: "type", within: [names("value", "values", "uids", "list")] }),
    declared("table", "tables", {
      family: "type",
      within: [
        names("column", "columns", "uids", "types"),
        listed("row", "rows", { nameKey: "id", copies: true, orderedAmong: inOrder }),
      ],
    }),
    VARIABLE,
    declared("event", "events", { within: [ARGUMENT], travels: true }),
    declared("action", "actions", {
      travels: true,
      within: [ARGUMENT, names("exit", "exits", "exitUids", "list"), names("result", "returns", "returnUids", "types")],
    }),
    declared("query", "queries", { within: [ARGUMENT], travels: true }),
    declared("message", "messages", { within: [ARGUMENT], orderedAmong: inOrder }),
    TAG,
    SCENE,
    // References number the graphs in this order.
    GRAPH,
    LEVEL,
    declared("test", "scenarios", {
      lacksUid: true,
      copies: true,
      within: [
        listed("input", "inputs", { orderedAmong: atOneTime }),
        listed("expected output", "expect", { orderedAmong: inOrder }),
      ],
    }),
    CONFLICT,
  ],
});
