import { isList, isRecord } from "../../runtime/values/types.ts";
import { type LevelValue, NO_PROPERTIES, type Properties, type Property } from "../model/level.ts";
import { type Budget, LEVEL_LIMITS, refuse } from "../model/limits.ts";
import { shaped } from "../model/text.ts";
import { property, type TiledProperty, type TiledPropertyType } from "./schema.ts";

/** Tiled puts the opacity first. Undefined for no colour. */
export function colorOf(text = ""): string | undefined {
  const match = /^#?([\da-f]{2})?([\da-f]{6})$/i.exec(text);
  return match ? `#${match[2]}${match[1] ?? "ff"}`.toLowerCase() : undefined;
}

/** Reads properties, and fills in what a class's definition gives. */
export class PropertyReader {
  private readonly types: ReadonlyMap<string, TiledPropertyType>;

  constructor(
    types: readonly TiledPropertyType[],
    private readonly budget: Budget,
  ) {
    this.types = new Map(types.map((type) => [type.name, type]));
  }

  /** The class's defaults, and then each list over those before it. */
  read(className: string, ...lists: (readonly TiledProperty[])[]): Properties {
    return this.membersOf(className, lists, 0);
  }

  private membersOf(className: string, lists: readonly (readonly TiledProperty[])[], depth: number): Properties {
    const definition = this.types.get(className);
    const settings = new Map<string, TiledProperty[]>();
    for (const list of [definition?.members ?? definition?.properties ?? [], ...lists]) {
      this.budget.spend("properties", list.length);
      for (const each of list) (settings.get(each.name) ?? settings.set(each.name, []).get(each.name)!).push(each);
    }
    if (settings.size === 0) return NO_PROPERTIES;
    if (depth > LEVEL_LIMITS.nesting) refuse(`The class "${className}" has itself as a member.`);
    return new Map(Array.from(settings, ([name, each]) => [name, this.propertyOf(each, depth + 1)]));
  }

  /** From the ways in which it has been set, of which the last counts. In JSON a class's member does not say its type. */
  private propertyOf(settings: readonly TiledProperty[], depth: number): Property {
    const { value } = settings.at(-1)!;
    const typed = settings.findLast((each) => each.type !== undefined || each.propertytype !== undefined);
    const custom = typed?.propertytype ?? typed?.propertyType ?? "";
    const type = typed?.type ?? (isList(value) ? "list" : isRecord(value) ? "class" : "string");
    if (type === "class") return { type, value: { members: this.membersOf(custom, settings.map(membersIn), depth) } };
    if (type === "list") {
      const items = isList(value) ? value : [];
      this.budget.spend("properties", items.length);
      return { type, value: items.map((item) => this.propertyOf([itemOf(item)], depth + 1).value) };
    }
    if (custom === "") return { type, value: plainValue(type, value) };
    return { type: "enum", value: enumValue(this.types.get(custom), plainValue(type, value)) };
  }
}

function membersIn({ name, value }: TiledProperty): TiledProperty[] {
  if (isList(value)) return value.map((member) => shaped(property, member, `property "${name}"`));
  return Object.entries(isRecord(value) ? value : {}).map(([member, inner]) => ({ name: member, value: inner }));
}

function itemOf(item: unknown): TiledProperty {
  return isRecord(item) && "value" in item ? shaped(property, item, "item of a list") : { name: "", value: item };
}

function plainValue(type: string, value: unknown): LevelValue {
  if (typeof value !== "string" && typeof value !== "number" && typeof value !== "boolean") return null;
  if (type === "object") return Number(value) === 0 ? null : { reference: String(value) };
  if (type === "color") return colorOf(String(value)) ?? null;
  if (type === "bool") return value === true || value === "true" || Number(value) === 1;
  return (type === "int" || type === "float") && Number.isFinite(Number(value)) ? Number(value) : value;
}

/** One that is stored as a number is given by name, where the project is known. Flags are parted by commas. */
function enumValue(type: TiledPropertyType | undefined, value: LevelValue): LevelValue {
  if (!type) return value;
  if (typeof value === "string" && type.valuesAsFlags) return value.split(",").filter(Boolean);
  if (typeof value !== "number") return value;
  return type.valuesAsFlags
    ? type.values.slice(0, 32).filter((_, bit) => value & (1 << bit))
    : (type.values[value] ?? value);
}
