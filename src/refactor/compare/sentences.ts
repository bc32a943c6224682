/** Differences in a designer's words. A node is summed up as on its face and in the Outline. */
import type { NodeLibrary } from "../../definition/node.ts";
import { DocumentNodeView, showValue } from "../../definition/view.ts";
import { Declarations } from "../../document/declarations.ts";
import type { Place } from "../../document/diagnostics.ts";
import { sideOf } from "../../document/name-index.ts";
import {
  type CuewireDocument,
  FILE,
  type FieldValue,
  type GraphDocument,
  type NodeDocument,
  type ZoneDocument,
} from "../../document/schema.ts";
import { indexWires, type WireIndex } from "../../document/wires.ts";
import { shapeText } from "../../document/zone-shape.ts";
import { own } from "../../runtime/values/types.ts";
import { readKeys } from "../versions/data.ts";
import { type Difference, specOf, subjectOf, valueOrDefault } from "../versions/differences.ts";
import { COMMENT, CONFLICT, GRAPH, LEVEL, NODE, SCENE, VARIABLE, WIRE } from "../versions/kinds.ts";
import { keysClaimedIn, type Thing } from "../versions/things.ts";

const LONGEST_DETAIL = 100;
const MOST_LISTED = 8;

/** What a thing does with a value, by `HOLDER.KEY` or else by `KEY`. A node's holder is its type. */
const VERBS: Readonly<Record<string, string>> = {
  timeout: "gives up after",
  if: "tests",
  cooldown: "rests for",
  heldFor: "needs it to hold for",
  every: "repeats every",
  "when.every": "checks every",
  "every.seconds": "repeats every",
  "delay.seconds": "waits",
  "after.seconds": "fires after",
  "move.seconds": "takes",
  "fade.seconds": "takes",
  "shake.seconds": "lasts",
  "sound.sound": "plays",
  "do.action": "does",
  "on.event": "hears",
  "send.event": "sends",
  "waitFor.event": "waits for",
  "set.variable": "sets",
  "set.value": "sets it to",
  "variable.value": "starts as",
  "graph.for": "runs on the tag",
  "file.name": "is called",
  "test.until": "runs until",
  "row.at": "is at",
  text: "says",
  note: "has the note",
  state: "is in the state",
};

/** The level, graph and node that a thing is, or is in. */
export function placeOf(thing: Thing): Place {
  const [level, graph, node] = [LEVEL, GRAPH, NODE].map((kind) => thing.closest(kind)?.name);
  return {
    ...(level !== undefined && { level }),
    ...(graph !== undefined && { graph }),
    ...(node !== undefined && { node }),
  };
}

/** The graph or the level that it is in, as a sentence begins. Empty for what the whole game has. */
export function whereOf({ parent }: Thing): string {
  const { level, graph } = parent ? placeOf(parent) : {};
  return [level, graph].filter((name) => name !== undefined).join("/");
}

/** Such as `chase`, `the variable gold` or `the row b of choose`. */
export function titleOf(thing: Thing, name = thing.givenName): string {
  const { kind, parent, knownBy, data } = thing;
  if (!parent || kind === SCENE) return `the ${kind.noun}`;
  if (kind === NODE) return name;
  if (kind === WIRE) return `the wire from ${endText(data.from)} to ${endText(data.to)}`;
  const isPlain = !parent.parent || [GRAPH, LEVEL, SCENE].includes(parent.kind);
  const article = /^[aeiou]/.test(kind.noun) ? "an" : "a";
  const own =
    knownBy === "contents" || kind === COMMENT
      ? `${article} ${kind.noun}`
      : `the ${kind.noun} ${/\s/.test(name) && kind.nameKey ? `"${name}"` : name}`;
  return isPlain ? own : `${own} of ${titleOf(parent)}`;
}

function endText(end: unknown): string {
  return (end as string).replace(/\.(in|out)$/, "");
}

function valueText(value: unknown, unit?: string): string {
  return typeof value === "string" ? `"${value}"` : showValue(value as FieldValue, unit);
}

function shortened(text: string): string {
  return text.length > LONGEST_DETAIL ? `${text.slice(0, LONGEST_DETAIL)}…` : text;
}

export class Narrator {
  private readonly graphs = new Map<Thing, { declarations: Declarations; wires: WireIndex }>();
  private readonly sides = new Map<Thing, Declarations>();

  constructor(private readonly library: NodeLibrary) {}

  /** What happened between two versions. It has no capital and no full stop, and `whereOf` its subject goes before it. */
  tell(difference: Difference, before: number, after: number): string {
    const [old, now] = [difference.match[before], difference.match[after]];
    if (!old || !now) return this.presence((now ?? old)!, now !== undefined);
    switch (difference.what) {
      case "name":
        return `renamed ${titleOf(old)} to ${now.givenName}`;
      case "value":
        return difference.aspect === "layout"
          ? layoutText(now, difference.keys)
          : this.value(old, now, difference.keys);
      case "order":
        return orderText(difference, old, now);
      default:
        return `moved ${titleOf(now)} here from ${whereOf(old) || "the game"}`;
    }
  }

  private presence(thing: Thing, isAdded: boolean): string {
    const { kind, data } = thing;
    if (kind === WIRE) return `${endText(data.from)} ${isAdded ? "now" : "no longer"} leads to ${endText(data.to)}`;
    if (kind === CONFLICT) return `${isAdded ? "left" : "settled"} a conflict (${data.text as string})`;
    const detail = shortened(this.detailOf(thing));
    return `${isAdded ? "added" : "removed"} ${titleOf(thing)}${detail && ` (${detail})`}`;
  }

  private detailOf(thing: Thing): string {
    const { kind, given } = thing;
    if (kind === NODE) return this.summaryOf(thing);
    if (kind === COMMENT) return valueText(given.text);
    if (kind === VARIABLE)
      return [given.type as string, ...(given.value === undefined ? [] : [valueText(given.value)])].join(", ");
    if (kind.noun === "zone") return shapeText(given as ZoneDocument);
    const unsaid = new Set([kind.nameKey, "uid", "help", FILE, ...keysClaimedIn(kind)]);
    const values = Object.entries(given).flatMap(([key, value]) =>
      unsaid.has(key) || key.startsWith("x-") || value === undefined ? [] : `${key} ${valueText(value)}`,
    );
    const counts = thing.lists.flatMap((list) =>
      list.length === 0 || list[0]!.kind === SCENE
        ? []
        : `${list.length} ${list[0]!.kind.noun}${list.length > 1 ? "s" : ""}`,
    );
    return [...values, ...counts].join(", ");
  }

  private summaryOf({ given, parent }: Thing): string {
    const node = given as NodeDocument;
    const type = this.library.get(node.type);
    if (!type) return node.type;
    if (!this.graphs.has(parent!)) {
      const graph = parent!.given as GraphDocument;
      const root = parent!.closest(LEVEL)?.parent ?? parent!.parent!;
      if (!this.sides.has(root)) this.sides.set(root, new Declarations(root.given as CuewireDocument, "server"));
      const server = this.sides.get(root)!;
      const declarations = (sideOf(graph) === "server" ? server : server.other).inGraph(graph);
      this.graphs.set(parent!, { declarations, wires: indexWires(graph.wires) });
    }
    const { declarations, wires } = this.graphs.get(parent!)!;
    return type.summary(new DocumentNodeView(node, type, declarations, wires.feeding.get(node.id)));
  }

  private value(old: Thing, now: Thing, keys: readonly string[]): string {
    const { library } = this;
    const { unit, label: fieldLabel } = specOf(now, keys, library) ?? {};
    const [was, is] = [old, now].map((thing) => valueOrDefault(thing, keys, library, thing.given));
    const title = titleOf(now);
    const label = (keys.length > 1 && ["fields", "values"].includes(keys[0]!) ? keys.slice(1) : keys).join(".");
    if (label === "muted" && now.kind === NODE) return `${title} is ${is ? "now" : "no longer"} muted`;
    const holder = now.kind === NODE ? (now.data.type as string) : now.kind.noun;
    const verb =
      own(VERBS, `${holder}.${label}`) ?? (now.kind === NODE || now.kind === COMMENT ? own(VERBS, label) : undefined);
    const has = verb ?? `has ${fieldLabel ?? label}`;
    if (is === undefined)
      return `${title} no longer ${has} ${valueText(was, unit)}`.replace("no longer is", "is no longer");
    const phrase = `${title} now ${has} ${valueText(is, unit)}`.replace(" now is ", " is now ");
    return was === undefined ? phrase : `${phrase}, was ${valueText(was, unit)}`;
  }
}

function layoutText(thing: Thing, keys: readonly string[]): string {
  const title = titleOf(thing);
  if (keys[0] === FILE) return `moved ${title} to ${readKeys(thing.data, keys) as string}`;
  const verbs = {
    at: "moved",
    size: "resized",
    more: "rerouted",
    color: "recoloured",
    folded: thing.data.folded ? "folded" : "unfolded",
  };
  return `${own(verbs, keys[0]!) ?? "tidied"} ${title}`;
}

function orderText(difference: Difference & { what: "order" }, old: Thing, now: Thing): string {
  const { kind, aspect } = difference;
  const subject = subjectOf(difference);
  const holder = !now.parent || [GRAPH, LEVEL, SCENE].includes(now.kind) ? "" : ` of ${titleOf(now)}`;
  if (aspect === "layout" || subject.knownBy === "contents") return `reordered the ${kind.noun}s${holder}`;
  const members = new Set(difference.members);
  const [before, after] = [old, now].map((thing) => thing.listOf(kind).filter(({ match }) => members.has(match))) as [
    Thing[],
    Thing[],
  ];
  const differs = ({ match }: Thing, i: number): boolean => match !== before[i]!.match;
  const [first, last] = [after.findIndex(differs), after.findLastIndex(differs)];
  const listed = (things: Thing[]): string => {
    const names = things.slice(first, last + 1).map((thing) => (kind === WIRE ? endText(thing.data.to) : thing.name));
    return names.length > MOST_LISTED ? `${names.slice(0, MOST_LISTED).join(", ")}…` : names.join(", ");
  };
  const opening =
    kind === WIRE
      ? `${endText(subject.data.from)} now fires`
      : kind === NODE
        ? "at one instant the order is now"
        : `the ${kind.noun}s${holder} now go`;
  return `${opening} ${listed(after)}, was ${listed(before)}`;
}
