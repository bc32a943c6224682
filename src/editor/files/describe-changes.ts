/** Says how two versions of a document differ, for the history. It goes by the file's structure, and runs no check. */
import { groupBy } from "../../document/group-by.ts";
import { keysOf } from "../../document/keys.ts";
import { type CuewireDocument, isExpression, type ZoneDocument } from "../../document/schema.ts";
import { shapeText } from "../../document/zone-shape.ts";

type Thing = Readonly<Record<string, unknown>>;

const LONGEST_VALUE = 48;
/** Their keys read as those of whatever holds them. */
const SEE_THROUGH = new Set(["fields", "scene", "values", "args", "supplied"]);
const UNSPOKEN = new Set(["uid", "uids", "tagUids", "cuewire"]);

const textOf = (value: unknown): string => JSON.stringify(value) ?? "";
const isThing = (value: unknown): value is Thing =>
  typeof value === "object" && value !== null && !Array.isArray(value);
const nameOf = ({ name, id, tag, key }: Thing): unknown => name ?? id ?? tag ?? key;
const singular = (key: string): string => key.replace(/ies$/, "y").replace(/s$/, "");

function valueText(value: unknown): string {
  if (value === undefined) return "not set";
  const text = isExpression(value) ? `“${value.expr}”` : typeof value === "string" ? `“${value}”` : textOf(value);
  return text.length > LONGEST_VALUE ? `${text.slice(0, LONGEST_VALUE)}…` : text;
}

/** A sentence for each change, with what is only layout last. None if the two are the same. */
export function describeChanges(before: CuewireDocument, after: CuewireDocument): string[] {
  const comparison = new Comparison(Math.max(before.graphs.length, after.graphs.length) > 1);
  comparison.things({ ...before, keys: keysOf(before) }, { ...after, keys: keysOf(after) }, "the file", "");
  const { sentences, moved } = comparison;
  return moved.size === 0
    ? sentences
    : [...sentences, `Moved ${moved.size > 1 ? `${moved.size} things` : [...moved][0]}`];
}

class Comparison {
  readonly sentences: string[] = [];
  readonly moved = new Set<string>();

  constructor(private readonly namesGraphs: boolean) {}

  /** `within` ends the name of whatever is inside it. */
  things(before: Thing, after: Thing, title: string, within: string): void {
    for (const key of new Set([...Object.keys(before), ...Object.keys(after)])) {
      const [old, now] = [before[key], after[key]];
      if (old === now || UNSPOKEN.has(key)) continue;
      const members = [old ?? [], now ?? []].every(Array.isArray) ? [old ?? [], now ?? []].flat() : undefined;
      if (key === "wires" && members) this.wires((old ?? []) as unknown[][], (now ?? []) as unknown[][], within);
      else if (members?.every(isThing)) this.lists((old ?? []) as Thing[], (now ?? []) as Thing[], key, within);
      else if (SEE_THROUGH.has(key) && isThing(old ?? {}) && isThing(now ?? {}))
        this.things((old ?? {}) as Thing, (now ?? {}) as Thing, title, within);
      else if (textOf(old) === textOf(now)) continue;
      else if (/^the (node|comment) /.test(title) && (key === "at" || key === "size") && "id" in after)
        this.moved.add(title);
      else this.sentences.push(`Changed ${title}: ${key} is ${valueText(now)}, was ${valueText(old)}`);
    }
  }

  /** Members are matched by identity. Those with no name are matched by their contents, and else by their order. */
  private lists(before: readonly Thing[], after: readonly Thing[], key: string, within: string): void {
    const identityOf = (thing: Thing): string =>
      nameOf(thing) === undefined
        ? textOf(thing)
        : textOf([thing.uid ?? nameOf(thing), key !== "graphs" && thing.side]);
    const titleOf = (thing: Thing): string =>
      `${nameOf(thing) === undefined ? `a ${singular(key)}` : `the ${singular(key)} “${String(nameOf(thing))}”`}${within}`;
    const { pairs, gone, added } = match(before, after, identityOf);
    const isReordered = gone.length + added.length === 0 && pairs.some(([old], i) => old !== before[i]);
    while (gone.length > 0 && added.length > 0 && nameOf(gone[0]!) === undefined)
      pairs.push([gone.shift()!, added.shift()!]);
    for (const thing of added) this.sentences.push(`Added ${titleOf(thing)}`);
    for (const thing of gone) this.sentences.push(`Removed ${titleOf(thing)}`);
    for (const [old, now] of pairs) {
      if (textOf(old) === textOf(now)) continue;
      const name = `“${String(nameOf(now))}”`;
      if (nameOf(old) !== nameOf(now)) this.sentences.push(`Renamed ${titleOf(old)} to ${name}`);
      const inside = key !== "graphs" ? ` of ${name}${within}` : this.namesGraphs ? ` in ${name}` : "";
      if (key === "zones") this.zones(old as ZoneDocument, now as ZoneDocument, titleOf(now));
      else this.things({ ...old, name: now.name, id: now.id }, now, titleOf(now), inside);
    }
    if (isReordered) this.sentences.push(`Reordered the ${key}${within}`);
  }

  private zones(before: ZoneDocument, after: ZoneDocument, title: string): void {
    if (shapeText(before) !== shapeText(after)) this.sentences.push(`Changed ${title}: it is ${shapeText(after)}`);
  }

  private wires(before: readonly unknown[][], after: readonly unknown[][], within: string): void {
    const endsOf = (wire: readonly unknown[]): string => `${String(wire[0])} to ${String(wire[1])}${within}`;
    const { pairs, gone, added } = match(before, after, endsOf);
    for (const wire of added) this.sentences.push(`Wired ${endsOf(wire)}`);
    for (const wire of gone) this.sentences.push(`Removed the wire from ${endsOf(wire)}`);
    for (const [old, now] of pairs)
      if (textOf(old[2]) !== textOf(now[2])) this.moved.add(`the wire from ${endsOf(now)}`);
    if (gone.length + added.length === 0 && pairs.some(([old], i) => old !== before[i]))
      this.sentences.push(`Reordered the wires${within}`);
  }
}

/** The pairs are in the order of `after`. */
function match<Member>(
  before: readonly Member[],
  after: readonly Member[],
  keyOf: (member: Member) => string,
): { pairs: [old: Member, now: Member][]; gone: Member[]; added: Member[] } {
  const waiting = groupBy(before, keyOf);
  const pairs: [Member, Member][] = [];
  const added: Member[] = [];
  for (const now of after) {
    const old = waiting.get(keyOf(now))?.shift();
    if (old === undefined) added.push(now);
    else pairs.push([old, now]);
  }
  return { pairs, gone: [...waiting.values()].flat(), added };
}
