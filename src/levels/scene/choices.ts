/** Which parts of a level are props, zones, spawn points and solid: what the scene states, or else what their names suggest. */
import type { Choice, SceneDocument } from "../../document/schema.ts";
import type { Labelled, Layer, LevelObject, Tile } from "../model/level.ts";
import { isOn, wordsOf } from "../model/words.ts";

const CHOICE_KEYS = ["solidFrom", "propsFrom", "zonesFrom", "spawnsFrom"] as const;

type ChoiceKey = (typeof CHOICE_KEYS)[number];
export type StatedChoices = Pick<SceneDocument, ChoiceKey>;

/** The whole name must say it: "Wall shadows" and "Enemy collision" are something else. */
const SOLID_NAME =
  /^((collision|collider|solid|wall|obstacle)s?|collides|collidable|blocked|intgrid)(layer|map|box|tile|shape|object)?(es|s)?$/;
const SPAWN_NAME = /^((player|hero)|(player|hero)?(start|spawn)(point|pos|position)?)$/;
/** Values of a solid IntGrid that are not meant to stop anyone. */
const OPEN_NAME = /^(ladders?|floor|empty|air)$/;

function isCalled(pattern: RegExp, ...names: string[]): boolean {
  return names.some((name) => name.length < 100 && pattern.test(wordsOf(name).join("")));
}

/** True or false if it has a property such as `solid` or `collides`, and true if its name or class is such a word. */
function saysSolid({ name, className, properties }: Labelled): boolean | undefined {
  for (const [key, { value }] of properties) if (isCalled(SOLID_NAME, key)) return isOn(value);
  return isCalled(SOLID_NAME, name, className) || undefined;
}

/** In any case. A "*" stands for any text. */
function fits(pattern: string, whole: string): boolean {
  const [first = "", ...pieces] = pattern.toLowerCase().split("*");
  const text = whole.toLowerCase();
  const last = pieces.pop();
  if (last === undefined) return text === first;
  let at = first.length;
  for (const piece of pieces) {
    const found = text.indexOf(piece, at);
    if (found < 0) return false;
    at = found + piece.length;
  }
  return text.startsWith(first) && text.endsWith(last) && at <= text.length - last.length;
}

function matches(pattern: string, { name, className, properties }: Labelled): boolean {
  const [key = "", wanted] = pattern.split(/=(.*)/s);
  if (wanted === undefined) return [name, className].some((text) => text !== "" && fits(pattern, text));
  const value = properties.get(key)?.value;
  return value !== undefined && value !== null && fits(wanted, typeof value === "object" ? "" : String(value));
}

/** Innermost first. The last is the whole path, such as "Rooms/Doors". */
function labelsOf(layer: Layer | undefined): Labelled[] {
  if (!layer) return [];
  const name = [...layer.groups, layer].map((each) => each.name).join("/");
  return [layer, ...layer.groups.toReversed(), { ...layer, name }];
}

export class Choices {
  private readonly stated = new Map<ChoiceKey, Choice[]>();
  private readonly used = new Set<Choice>();
  private readonly inSolidGroup = new Set<string | undefined>();
  private readonly layerLabels = new Map<Layer | undefined, Labelled[]>();

  constructor(scene: StatedChoices) {
    for (const key of CHOICE_KEYS) {
      const list = scene[key]?.map((each) => (typeof each === "string" ? { match: each } : each));
      if (list) this.stated.set(key, list);
    }
  }

  isProp(object: LevelObject): boolean {
    return this.isChosen("propsFrom", object) ?? object.isProp;
  }

  isZone(object: LevelObject): boolean {
    return this.isChosen("zonesFrom", object) ?? object.isZone;
  }

  isSpawn(object: LevelObject): boolean {
    return (
      this.isChosen("spawnsFrom", object) ?? (object.isSpawn || isCalled(SPAWN_NAME, object.name, object.className))
    );
  }

  /** Ask about a group before what is in it. */
  isSolid(object: LevelObject): boolean {
    const { key, parent, isGroup, shape, layer } = object;
    const isChosen = this.isChosen("solidFrom", object);
    if (isChosen === undefined) return object.isSolid ?? saysSolid(object) ?? this.layerSaysSolid(layer) ?? false;
    const isInChosen = this.inSolidGroup.has(parent);
    if (isInChosen || (isChosen && isGroup)) this.inSolidGroup.add(key);
    return !isGroup && (isChosen || (isInChosen && shape.kind !== "empty"));
  }

  /** Something called "wall" is a wall, though it has a name. */
  isMovable({ isMovable, name, className }: LevelObject): boolean {
    return isMovable && ![name, className].every((text) => text === "" || isCalled(SOLID_NAME, text));
  }

  isSolidTile(tile: Tile, layer: Layer): boolean {
    if (this.stated.has("solidFrom")) return this.choiceOf("solidFrom", tile, layer) !== undefined;
    const byLayer = this.layerSaysSolid(layer);
    if (byLayer === false || isCalled(OPEN_NAME, tile.name)) return false;
    return saysSolid(tile) ?? byLayer ?? tile.shapes.length > 0;
  }

  /** The entry that chose it, which may give it a shape. */
  entryFor(object: LevelObject): Choice | undefined {
    return CHOICE_KEYS.map((key) => this.choiceOf(key, object, object.layer)).find(
      (each) => each?.shape ?? each?.width,
    );
  }

  /** The patterns that have matched nothing so far. */
  unused(layers: readonly Layer[]): { key: ChoiceKey; match: string }[] {
    // A layer may be empty for now.
    for (const key of CHOICE_KEYS) for (const layer of layers) this.choiceOf(key, layer, layer);
    return [...this.stated].flatMap(([key, list]) =>
      list.filter((choice) => !this.used.has(choice)).map(({ match }) => ({ key, match })),
    );
  }

  private labelsOf(layer: Layer | undefined): Labelled[] {
    return this.layerLabels.get(layer) ?? this.layerLabels.set(layer, labelsOf(layer)).get(layer)!;
  }

  private layerSaysSolid(layer: Layer | undefined): boolean | undefined {
    return this.labelsOf(layer).reduce<boolean | undefined>((said, labels) => said ?? saysSolid(labels), undefined);
  }

  /** Undefined if the scene does not say. */
  private isChosen(key: ChoiceKey, object: LevelObject): boolean | undefined {
    return this.stated.has(key) ? this.choiceOf(key, object, object.layer) !== undefined : undefined;
  }

  private choiceOf(key: ChoiceKey, thing: Labelled, layer: Layer | undefined): Choice | undefined {
    const found = this.stated
      .get(key)
      ?.filter(({ match }) => matches(match, thing) || this.labelsOf(layer).some((labels) => matches(match, labels)));
    for (const choice of found ?? []) this.used.add(choice);
    return found?.[0];
  }
}
