/** Settling a conflict by keeping both sides, where that has a meaning. */
import type { NodeLibrary } from "../../definition/node.ts";
import { groupBy } from "../../document/group-by.ts";
import { splitPort } from "../../document/names.ts";
import type { Conflict, Edit } from "../../document/schema.ts";
import { freshNamer } from "../versions/agree-names.ts";
import { type Data, readKeys, withKey, withKeys } from "../versions/data.ts";
import { NODE, WIRE } from "../versions/kinds.ts";
import type { Thing } from "../versions/things.ts";
import type { Clash } from "./combine.ts";
import { MINE, RESULT, THEIRS } from "./sides.ts";
import { placerAmong } from "./spread.ts";

const PROSE = ["text", "note", "help", "hint", "description"];

/** No two copies that it offers have the same name or place. */
export function bothKeeper(library: NodeLibrary): (clash: Clash) => Conflict["both"] {
  const copiers = new Map<Thing[], ReturnType<typeof copierFor>>();
  return ({ cause, subject, differences }) => {
    if (cause === "check") return { changes: ["all of it stays, for you to mend"], edits: [] };
    const values = differences.filter((difference) => difference.what === "value");
    if (cause !== "value" || values.length < differences.length) return undefined;
    const thing = subject[RESULT]!;
    const pairs = values.map(({ keys, aspect }) => {
      const [mine, theirs] = [MINE, THEIRS].map((side) => readKeys(subject[side]!.data, keys));
      const isProse = aspect === "words" && PROSE.includes(keys.join());
      const text = isProse && typeof mine === "string" && typeof theirs === "string" ? `${mine}\n${theirs}` : undefined;
      return { keys: [...keys], theirs, text };
    });
    if (pairs.every(({ text }) => text !== undefined))
      return {
        changes: ["both texts, mine first"],
        edits: pairs.map(({ keys, text }) => ({ path: thing.path, keys, value: text })),
      };
    if (!thing.kind.copies || (thing.kind === NODE && library.get(thing.data.type as string)?.role)) return undefined;
    if (!copiers.has(thing.siblings)) copiers.set(thing.siblings, copierFor(thing));
    const data = pairs.reduce((copy, { keys, theirs }) => withKeys(copy, keys, theirs), thing.toData());
    return copiers.get(thing.siblings)!(thing, data);
  };
}

/** For any member of the list that this is in. */
function copierFor({ kind, parent, siblings }: Thing): (thing: Thing, data: Data) => Conflict["both"] {
  const freshName = freshNamer(siblings.map(({ name }) => name));
  const placeBelow = kind === NODE ? placerAmong(siblings) : undefined;
  const wiresInto = groupBy(kind === NODE ? parent!.listOf(WIRE) : [], ({ data }) => splitPort(data.to as string)[0]);
  return (thing, data) => {
    const name = freshName(thing.name);
    const copy = withKey(withKey(data, kind.nameKey!, name), "uid", undefined);
    const wires = (wiresInto.get(thing.name) ?? []).map(({ data: { from, to }, path, step }): Edit => {
      const add = { from: from as string, to: `${name}.${splitPort(to as string)[1]}` };
      return { path: path.with(-1, `${add.from} ${add.to}`), add, after: step };
    });
    const add = placeBelow ? withKey(copy, "at", placeBelow(thing)) : copy;
    return {
      changes: [`mine stays, and theirs is added as ${name}${wires.length > 0 ? ", with the same wires into it" : ""}`],
      edits: [{ path: thing.path.with(-1, name), add, after: thing.step }, ...wires],
    };
  };
}
