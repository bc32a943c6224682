import { copyJson, isList } from "../values/types.ts";
import { dropNotice } from "./options.ts";
import { nodeUid, sharedList, type Tables } from "./program.ts";
import type { Restorer } from "./restore.ts";
import type { Encoded, SavedNode, SavedValues, Snapshot } from "./snapshot-format.ts";
import type { NeedsRow } from "./waiting-values.ts";

/** An enum's value or a row in a snapshot: the identities of its type and itself, and its name if that differs. */
export type SavedData = [type: string, uid: string, id?: string];

/** What is gone from a signal and the signals before it: how to name each value, by its identity on the signal. */
type Lacks = ReadonlyMap<string, string>;

const NOTHING: Lacks = /* @__PURE__ */ new Map();

function firstOf<Item>(items: readonly Item[], test: (item: Item) => string | undefined): string | undefined {
  for (const item of items) {
    const found = test(item);
    if (found !== undefined) return found;
  }
  return undefined;
}

/**
 * Takes out of a snapshot the enum values and rows that the program no longer has. A list loses only that member, a
 * variable goes back to its starting value, and a wait that would need the value ends.
 */
export class DataLosses {
  /** By signal. Undefined if the snapshot holds nothing that is gone. */
  private lacks: Lacks[] | undefined;
  /** By node, the identities of the values that are read from a signal after it has waited there. */
  private readonly needs = new Map<string, string[]>();

  constructor(
    private readonly tables: Tables,
    private readonly restorer: Restorer,
    /** Undefined for one that the program still has. */
    private readonly nameIfGone: (saved: SavedData) => string | undefined,
  ) {}

  /** The snapshot itself if it fits, and otherwise a copy. */
  fit(original: Snapshot): Snapshot {
    const { tables } = this;
    const constants = new Set(tables.variables.flatMap((row) => (row.const ? (row.uid ?? row.name) : [])));
    const holdsConstant = (values: SavedValues): boolean => values.some(([uid]) => constants.has(uid));
    const fits = ![original.variables, ...original.entities.map(({ values }) => values)].some(holdsConstant);
    if (fits && this.goneIn(original) === undefined) return original;

    const snapshot = copyJson(original);
    const keptOf = (values: SavedValues): SavedValues =>
      values.flatMap(([uid, saved]): SavedValues => {
        const value = this.withoutGoneMembers(saved, "the variable", uid);
        const gone = this.goneIn(value);
        const why = constants.has(uid) ? "it is now a constant" : gone && `its value, ${gone}, no longer exists`;
        if (why) this.restorer.drop("the variable", uid, why);
        return why ? [] : [[uid, value]];
      });
    snapshot.variables = keptOf(snapshot.variables);
    for (const entity of snapshot.entities) entity.values = keptOf(entity.values);
    const lacks: Lacks[] = [];
    for (const signal of snapshot.signals) {
      let lacking = lacks[signal.before] ?? NOTHING;
      signal.values = signal.values.flatMap(([uid, type, saved]): typeof signal.values => {
        const value = this.withoutGoneMembers(saved, "the waiting value", uid);
        const gone = this.goneIn(value);
        if (gone === undefined) return [[uid, type, value]];
        lacking = new Map(lacking).set(uid, gone);
        this.restorer.dropped.add(dropNotice(`the waiting value ${gone}`, "it no longer exists"));
        return [];
      });
      lacks.push(lacking);
    }
    this.lacks = lacks;
    for (const [position, ...needs] of sharedList<NeedsRow>(tables, "needs")) {
      const uidsOf = ([name, shapes]: (typeof needs)[number]): string[] =>
        shapes.map((index) => {
          const { names, uids = names } = tables.layerShapes[index]!;
          return uids[names.indexOf(name)]!;
        });
      this.needs.set(nodeUid(tables, tables.activeNodes[position]!.node), needs.flatMap(uidsOf));
    }
    return snapshot;
  }

  /** For the nodes of what `fit` returned. */
  fitNodes(nodes: readonly SavedNode[]): void {
    for (const node of this.lacks ? nodes : []) {
      const keeps = (what: string, parts: unknown): boolean => {
        const gone = this.goneIn(parts, this.needs.get(node.path));
        if (gone !== undefined) this.restorer.drop(what, node.path, `${gone} no longer exists`);
        return gone === undefined;
      };
      node.slots = node.slots.filter(({ key, memory }) => keeps("some memory and waits of", [key, memory]));
      for (const slot of node.slots) slot.runs = slot.runs.filter((run) => keeps("a wait of", run));
    }
  }

  /** The first value in some JSON that is gone. The `needed` values of its signals count too. */
  private goneIn(json: unknown, needed?: readonly string[]): string | undefined {
    if (typeof json !== "object" || json === null) return undefined;
    if (isList(json)) return firstOf(json, (part) => this.goneIn(part, needed));
    const { data, signal } = json as { data?: SavedData; signal?: number };
    const parts = Object.values(json);
    // A run has `data` too, among other keys.
    if (data && parts.length === 1) return this.nameIfGone(data);
    const lacking =
      needed && signal !== undefined ? firstOf(needed, (uid) => this.lacks![signal]?.get(uid)) : undefined;
    return lacking ?? this.goneIn(parts, needed);
  }

  private withoutGoneMembers(saved: Encoded, what: string, uid: string): Encoded {
    if (!isList(saved)) return saved;
    return saved.filter((member) => {
      const gone = this.goneIn(member);
      if (gone !== undefined) this.restorer.drop(`${gone} in ${what}`, uid, "it no longer exists");
      return gone === undefined;
    });
  }
}
