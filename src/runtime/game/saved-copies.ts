/** The copies of a behaviour in a snapshot. What they have in common is saved once, and each holds only how it differs. */
import { ACTIVE } from "../engine/instance.ts";
import { NONE } from "../engine/program.ts";
import type { Restorer } from "../engine/restore.ts";
import type { Encoded, SavedInstance } from "../engine/snapshot-format.ts";
import type { Encoder } from "../engine/snapshot.ts";
import type { Entity } from "../values/entity.ts";
import type { Json } from "../values/types.ts";
import type { Behaviour } from "./behaviour.ts";
import type { Behaviours } from "./behaviours.ts";

/** For each part that differs from the blank instance's: its index, and the keys that differ. */
type Differences = [index: number, keys: object][];

type SavedCopy = [
  self: Encoded,
  serial: number,
  nodes: Differences,
  conditionals: Differences,
  streams: SavedInstance["streams"],
];

interface SavedBehaviour {
  uid: string;
  started: number;
  blank: SavedInstance;
  /** For each node and each conditional of `blank`: the index of its state among the nodes. */
  states: [nodes: number[], conditionals: number[]];
  copies: SavedCopy[];
}

function differences<Part extends { isIdle?: boolean }>(parts: readonly Part[], blank: readonly Part[]): Differences {
  const found: Differences = [];
  for (const [index, part] of parts.entries()) {
    let keys: object | undefined;
    for (const key in part) {
      const value = part[key];
      if (key !== "isIdle" && value !== (blank[index] as Part)[key] && (value as unknown[]).length !== 0)
        keys = { ...keys, [key]: value };
    }
    if (keys) found.push([index, keys]);
  }
  return found;
}

export function saveCopies(behaviours: readonly Behaviour[], encoder: Encoder): Json {
  const saved = behaviours.map((behaviour): SavedBehaviour => {
    const { row, started, nodes, state } = behaviour;
    const { engine } = state;
    const blank = encoder.instance(behaviour.blank);
    const indexOf = (position: number): number => engine.nodes[position]?.slotIndex ?? NONE;
    const rows = engine.tables.conditionals.filter(({ node }) => engine.templateOf(node) === behaviour);
    return {
      uid: encoder.uid(row.name, row.uid),
      started,
      blank,
      states: [nodes.map((node) => indexOf(node.row.state)), rows.map((each) => indexOf(each.state))],
      copies: behaviour.instances().map((copy) => {
        const { nodes: held, conditionals, streams } = encoder.instance(copy);
        return [
          encoder.encode(copy.self),
          copy.serial,
          differences(held, blank.nodes),
          differences(conditionals, blank.conditionals),
          streams,
        ];
      }),
    };
  });
  return saved as unknown as Json;
}

export function loadCopies(behaviours: Behaviours, restorer: Restorer, saved: Json = []): void {
  const byUid = new Map(behaviours.all.map((behaviour) => [behaviour.row.uid, behaviour]));
  for (const { uid, started, blank, states, copies } of saved as unknown as SavedBehaviour[]) {
    const behaviour = byUid.get(uid);
    if (behaviour) behaviour.started = started;
    else if (copies.length > 0) restorer.drop("the copies of", uid, "the behaviour is gone");
    for (const [self, serial, nodeChanges, conditionalChanges, streams] of behaviour ? copies : []) {
      const nodes = blank.nodes.map((node) => ({ ...node }));
      const conditionals = blank.conditionals.map((conditional) => ({ ...conditional }));
      for (const [index, keys] of nodeChanges) Object.assign(nodes[index]!, keys);
      for (const [index, keys] of conditionalChanges) Object.assign(conditionals[index]!, keys);
      for (const [list, parts] of [nodes, conditionals].entries()) {
        for (const [index, part] of parts.entries()) {
          const state = nodes[states[list]![index]!];
          part.isIdle = state !== undefined && !(Number(state.open) & ACTIVE);
        }
      }
      const copy = behaviours.addCopy(behaviour!, restorer.decode(self) as Entity | null, serial);
      restorer.restoreInstance(copy, { nodes, conditionals, streams });
    }
  }
}
