/** From an object's properties to a prop's values, by the type that each variable is declared with. */
import { type Diagnostic, FieldError } from "../../document/diagnostics.ts";
import type { PropDocument } from "../../document/schema.ts";
import { colorFromBytes, fromHost, mustBe, withZ } from "../../runtime/values/host.ts";
import { type HostValue, isList, isRecord, itemType, own, type ValueType } from "../../runtime/values/types.ts";
import type { LevelObject, LevelValue, Properties, Property, Reference } from "../model/level.ts";
import { Budget } from "../model/limits.ts";
import { tidy } from "./geometry.ts";
import type { Layout, PlacedObject } from "./layout.ts";

/** A property that no variable takes, for the editor to offer to declare. */
export interface UndeclaredProperty {
  readonly name: string;
  /** One that fits its values. Absent if none has been given a value. */
  type?: ValueType;
  /** The classes of the objects that have it, with "" for none. */
  readonly tags: string[];
  count: number;
}

const MOST_PROBLEMS = 100;
/** These are the object's place in the level, whatever its properties say. */
const PLACE = new Set(["position", "angles"]);
/** A polyline or a polygon sets this to its own points, if it is declared as a list of them. */
const OWN_PATH = "path";

function isReference(value: LevelValue): value is Reference {
  return isRecord(value) && "reference" in value;
}

function membersOf(value: LevelValue): Properties | undefined {
  return isRecord(value) && "members" in value ? value.members : undefined;
}

/** Inside it, the message of a FieldError is the end of a sentence about a property. */
export class ValueReader {
  readonly undeclared = new Map<string, UndeclaredProperty>();
  readonly problems: Diagnostic[] = [];
  private readonly budget = new Budget();
  /** Of the property that is being read. */
  private warn: (problem: FieldError) => void = () => {};

  constructor(
    private readonly layout: Layout,
    private readonly variables: ReadonlyMap<string, ValueType>,
    /** Of the props that the file lists itself. */
    private readonly ownIds: ReadonlySet<string>,
  ) {}

  props(): PropDocument[] {
    return [...this.layout.objects.values()].flatMap(({ object, prop }) => {
      if (!prop) return [];
      const values = new Map<string, HostValue>();
      const path = this.variables.get(OWN_PATH) === "vec3[]" ? this.pathOf(object) : undefined;
      this.read(object, object.properties, values);
      if (path && !values.has(OWN_PATH)) values.set(OWN_PATH, path);
      return values.size > 0 ? { ...prop, values: { ...prop.values, ...Object.fromEntries(values) } } : prop;
    });
  }

  /** The members of a class that no variable takes whole are properties too, after the object's own. */
  private read(object: LevelObject, properties: Properties, values: Map<string, HostValue>): void {
    const classes: Properties[] = [];
    for (const [name, property] of properties) {
      const type = this.variables.get(name);
      const members = membersOf(property.value);
      if (PLACE.has(name) || values.has(name)) continue;
      this.warn = (problem) => this.report("warning", object, name, problem);
      if (type === undefined && members) classes.push(members);
      else if (type === undefined) this.ignore(object, name, property);
      else {
        try {
          const value = this.convert(type, property.value);
          if (value !== undefined) values.set(name, value);
        } catch (thrown) {
          if (!(thrown instanceof FieldError)) throw thrown;
          this.report("error", object, name, thrown);
        }
      }
    }
    for (const members of classes) this.read(object, members, values);
  }

  private report(
    severity: Diagnostic["severity"],
    object: LevelObject,
    property: string,
    { code, message: problem }: FieldError,
  ): void {
    if (this.problems.length >= MOST_PROBLEMS && (severity === "warning" || this.problems.at(-1)!.severity === "error"))
      return;
    const message = `The property "${property}" of ${object.label}${object.name && ` ("${object.name}")`} ${problem}.`;
    this.problems.push({ severity, code, message });
  }

  private ignore({ className }: LevelObject, name: string, property: Property): void {
    const known = this.undeclared.get(name) ?? { name, tags: [], count: 0 };
    this.undeclared.set(name, known);
    known.count++;
    if (known.tags.length < MOST_PROBLEMS && !known.tags.includes(className)) known.tags.push(className);
    const type = this.typeFor(property.value, property.type);
    if (known.type === undefined || type === known.type.replace("int", "float")) known.type = type;
  }

  /** It also warns of a reference to nothing. */
  private typeFor(value: LevelValue, written: string): ValueType | undefined {
    if (isList(value)) {
      const types = value.map((member) => this.typeFor(member, written));
      const type = types.includes("float") ? "float" : types.find(Boolean);
      return type && (itemType(type) ? type : (`${type}[]` as ValueType));
    }
    if (isReference(value)) {
      const target = this.layout.objects.get(value.reference);
      if (!target && !value.isElsewhere) this.warn(toNothing(value.reference));
      return target?.object.shape.kind === "polyline" ? "vec3[]" : "entity";
    }
    if (typeof value === "number") return Number.isInteger(value) && !/float/i.test(written) ? "int" : "float";
    if (typeof value === "string") return /color/i.test(written) ? "color" : "text";
    if (typeof value === "boolean") return "bool";
    return value && "point" in value ? "vec3" : undefined;
  }

  /** Undefined for a property that has been left empty, so that the variable keeps its own value. */
  private convert(type: ValueType, given: LevelValue): HostValue | undefined {
    if (typeof given === "string") this.budget.spend("bytes", given.length);
    const members = membersOf(given);
    const [only] = members?.size === 1 ? members.values() : [];
    // A class with one member stands for it, unless that is one part of a point.
    if (only && !(type === "vec3" && typeof only.value === "number")) return this.convert(type, only.value);
    if (given === null || members?.size === 0 || (given === "" && type !== "text")) return undefined;
    if (isReference(given) && given.isElsewhere) {
      this.warn(new FieldError("other-level", "refers to an entity in another level, so it is left empty"));
      return undefined;
    }
    const item = itemType(type);
    if (item) {
      const path = item === "vec3" && namesObject(given) ? this.pathOf(this.find(given).object) : undefined;
      return (
        path ??
        listOf(given, item).flatMap((member) => [this.convert(item, member)].filter((each) => each !== undefined))
      );
    }
    if (type === "entity") return this.idOf(given);
    if (type === "vec3" && namesObject(given)) return this.find(given).position;
    const value = plainValue(type, given);
    if (value === undefined) throw new FieldError("bad-value", mustBe(own(PLAIN, type) ? type : "text", given));
    return value;
  }

  private pathOf({ shape }: LevelObject): HostValue | undefined {
    if (shape.kind !== "polyline" && shape.kind !== "polygon") return undefined;
    this.budget.spend("points", shape.corners.length);
    return shape.corners.map((point) => tidy([...point, 0]));
  }

  /** A number is a Tiled object's id that has lost its type, as a class's member does in JSON. */
  private idOf(given: LevelValue): string | undefined {
    if (given === 0) return undefined;
    if (typeof given === "string" && this.ownIds.has(given)) return given;
    const named = typeof given === "number" ? { reference: String(given) } : given;
    if (typeof named !== "string" && !isReference(named)) throw new FieldError("bad-value", "must refer to an object");
    const { prop, object } = this.find(named);
    if (!prop) throw new FieldError("bad-reference", `refers to ${object.label}, which is not a prop`);
    return prop.id;
  }

  private find(named: Reference | string): PlacedObject {
    const { objects, byName } = this.layout;
    const sameName = (typeof named === "string" && byName.get(named)) || [];
    if (sameName.length > 1)
      throw new FieldError(
        "bad-reference",
        `refers to "${named as string}", and ${sameName.length} objects have that name`,
      );
    const found = objects.get(typeof named === "string" ? (sameName[0]?.key ?? "") : named.reference);
    if (!found) throw toNothing(typeof named === "string" ? `"${named}"` : named.reference);
    return found;
  }
}

function toNothing(what: string): FieldError {
  return new FieldError("bad-reference", `refers to ${what}, which is not in the level`);
}

/** For a point, text is the name of an object unless it is numbers. */
function namesObject(value: LevelValue): value is Reference | string {
  return isReference(value) || (typeof value === "string" && !/^[\d\s.,;+\-e()[\]]*$/.test(value));
}

/** Where a format has no lists, text stands for one: with a line for each text or point, and otherwise with commas. */
function listOf(value: LevelValue, item: ValueType): readonly LevelValue[] {
  if (isList(value)) return value;
  if (typeof value !== "string") return [value];
  return value
    .split(item === "text" || item === "vec3" ? /\r?\n/ : /[,\n]/)
    .map((each) => (item === "text" ? each : each.trim()));
}

function numberOf(value: unknown): unknown {
  return typeof value === "string" && value.trim() !== "" ? Number(value) : value;
}

/** Each brings a value as near to its type as it can. Numbers and booleans often arrive as text. */
const PLAIN: Partial<Record<string, (value: LevelValue) => unknown>> = {
  int: numberOf,
  float: numberOf,
  bool: (value) => (typeof value === "object" ? value : BOOLEANS.get(String(value).toLowerCase())),
  // Blender gives parts from 0 to 1.
  color: (value) =>
    isList(value) && value.length > 2 && value.every((part) => typeof part === "number" && part <= 1)
      ? colorFromBytes(value.map((part) => Math.round((part as number) * 255)))
      : value,
  vec3(value) {
    const members = membersOf(value);
    if (members) return ["x", "y", "z"].map((axis) => members.get(axis)?.value ?? 0);
    if (typeof value === "string") return withZ(value.match(/[^\s,;()[\]]+/g)?.map(Number));
    return isRecord(value) && "point" in value ? value.point : withZ(value);
  },
};

const BOOLEANS = new Map([
  ["true", true],
  ["1", true],
  ["false", false],
  ["0", false],
]);

/** The values of an enum and the rows of a table are text, which the check goes on to look up. */
function plainValue(type: ValueType, value: LevelValue): HostValue | undefined {
  const bring = own(PLAIN, type);
  if (bring) return fromHost(type, bring(value)) as HostValue | undefined;
  return typeof value === "object" ? undefined : String(value);
}
