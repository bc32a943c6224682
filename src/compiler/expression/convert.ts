import { ALREADY_REPORTED, FieldError } from "../../document/diagnostics.ts";
import { POSITION, rosterChannel } from "../../runtime/engine/program.ts";
import { dataNameOf } from "../../runtime/values/data.ts";
import { AT, FACING, SEEN } from "../../runtime/values/entity.ts";
import { fromHost } from "../../runtime/values/host.ts";
import { type HostValue, isList, isNumeric, itemType, own, type ValueType } from "../../runtime/values/types.ts";
import { dataCode } from "./data.ts";
import type { Environment, Typed } from "./environment.ts";

/** The conversion table, which serves wires, fields and operands. */
export function canConvert(from: ValueType, to: ValueType): boolean {
  if (from === to || to === "text") return true;
  if (from === "entity") return to === "bool" || to === "vec3";
  if (from === "int[]") return to === "float[]";
  return isNumberLike(from) && isNumberLike(to);
}

export function isNumberLike(type: ValueType): boolean {
  return isNumeric(type) || type === "bool";
}

/** "an int", "text", "a list of entity". */
export function typeName(type: ValueType): string {
  if (itemType(type)) return `a list (${type})`;
  if (dataNameOf(type) !== undefined) return `one of ${type}`;
  return type === "text" ? type : `${/^[ie]/.test(type) ? "an" : "a"} ${type}`;
}

export function listOf(type: ValueType): ValueType {
  if (itemType(type)) throw new FieldError("type-mismatch", "A list cannot hold lists.");
  return `${type}[]` as ValueType;
}

export function conversionError(from: ValueType, to: ValueType): FieldError {
  const fixes: Record<string, string | undefined> = {
    bool: itemType(from) ? "Test its length, as in list.length > 0." : "Compare it with something, using == or !=.",
    entity: from === "text" ? 'To find an entity by its id, write entity("id").' : undefined,
    vec3: "Write vec3(x, y, z).",
    color: 'Write rgb(r, g, b) or a colour such as "#ff8800".',
  };
  const fix =
    itemType(from) && !itemType(to) && to !== "bool"
      ? "Take one member with list[0], or use For Each."
      : from === "text" && dataNameOf(to) === to
        ? `To look it up by its name, write ${to}[name].`
        : own(fixes, to);
  return new FieldError("type-mismatch", `This gives ${typeName(from)}, which cannot become ${typeName(to)}.`, fix);
}

export function literalOf(type: ValueType, value: HostValue, environment: Environment): Typed {
  const data = environment.declarations.data.of(type);
  if (data) return { type, code: dataCode(data, value, environment), literal: value };
  return {
    type,
    code: typeof value === "boolean" || value === null ? String(value) : environment.constant(value),
    literal: value,
  };
}

/** Code that faults unless the number is finite. It is inline, because V8 would stop inlining a call after a few. */
export function finite(code: string, environment: Environment): string {
  return `(u=${code},u-u===0?u:notFinite(u,${environment.self()}))`;
}

/** The same for an int, which past 2^53 would no longer be exact. */
export function exact(code: string, environment: Environment): string {
  const most = Number.MAX_SAFE_INTEGER;
  return `(u=${code},u<=${most}&&u>=-${most}?u:tooLarge(u,${environment.self()}))`;
}

/** The value, made safe to store or show. */
export function checked(value: Typed, environment: Environment): Typed {
  if (!value.unchecked) return value;
  return { type: value.type, code: (value.type === "int" ? exact : finite)(value.code, environment) };
}

export function positionOf(entity: Typed, environment: Environment): Typed {
  return placeOf(entity, POSITION, environment);
}

/** An entity's position or angles. */
export function placeOf(entity: Typed, variable: number, environment: Environment): Typed {
  environment.reads(variable, entity);
  const isPosition = variable === POSITION;
  const present = `some(${entity.code},${environment.self()})`;
  const place = environment.local("v");
  const at = (isPosition ? AT : FACING) + (environment.isRechecked ? SEEN : 0);
  return {
    type: "vec3",
    code: `m.world.${isPosition ? "positionOf" : "anglesOf"}(${present})`,
    axes: {
      setup: `${place}=${isPosition ? `m.world.placeOf(${present})` : `${present}.place`},`,
      parts: [`${place}[${at}]`, `${place}[${at + 1}]`, `${place}[${at + 2}]`],
    },
    ...(isPosition && { positionOf: entity.code }),
  };
}

export function readsRoster(environment: Environment, entity?: Typed): void {
  environment.reads(rosterChannel(environment.declarations.variableRows), entity);
}

export function convert(value: Typed, to: ValueType, environment: Environment): Typed {
  const from = value.type;
  if (from === to) return value;
  const { data } = environment.declarations;
  const retyped = retypeLiteral(value, to);
  if (retyped !== undefined) return literalOf(to, retyped, environment);
  if (to === "color" && value.asColor) return { type: to, code: value.asColor };
  if (canBeData(value, to) && data.knows(to)) return value.asData!(to);
  if (!data.knows(from) || !data.knows(to)) throw ALREADY_REPORTED;
  if (!canConvert(from, to)) throw conversionError(from, to);
  if (to === "text" && data.get(from)) return { type: to, code: `${value.code}.id` };
  if (to === "text" && itemType(from))
    return {
      type: to,
      code: `listText(${value.code},"${data.of(from) ? "text" : itemType(from)}",${environment.self()})`,
    };
  if (to === "text") return { type: to, code: `toText(${checked(value, environment).code},"${from}")` };
  if (to === "vec3") return positionOf(value, environment);
  if (from === "entity") {
    readsRoster(environment, value);
    return { type: to, code: `exists(${value.code})` };
  }
  if (to === "bool") return { type: to, code: `(${checked(value, environment).code}>=.5)` };
  if (from === "bool") return { type: to, code: `(${value.code}?1:0)` };
  if (to === "int") return { type: to, code: exact(`Math.trunc(${value.code})`, environment) };
  // The members of a list of ints are floats as they are.
  return { type: to, code: value.code, loop: value.loop, unchecked: value.unchecked };
}

export function canBeColor(value: Typed): boolean {
  return value.type === "text" && (value.asColor ?? retypeLiteral(value, "color")) !== undefined;
}

function canBeData({ type, asData }: Typed, to: ValueType): boolean {
  return asData !== undefined && dataNameOf(to) !== undefined && !itemType(type) === !itemType(to);
}

/** An empty list suits any list type, and a colour is written as text. */
function retypeLiteral({ literal }: Typed, to: ValueType): HostValue | undefined {
  if (isEmptyList(literal) && itemType(to)) return [];
  return to === "color" && typeof literal === "string" ? (fromHost(to, literal) as string | undefined) : undefined;
}

function isEmptyList(literal: unknown): boolean {
  return isList(literal) && literal.length === 0;
}

/** Most general last: two types meet in whichever comes later, if the other converts to it. */
const GENERALITY: readonly ValueType[] = [
  "entity",
  "bool",
  "int",
  "float",
  "vec3",
  "int[]",
  "float[]",
  "color",
  "text",
];

/** The one type that both values can take, or undefined. */
export function commonType(a: Typed, b: Typed): ValueType | undefined {
  if (a.type === b.type) return a.type;
  if (retypeLiteral(a, b.type) !== undefined || canBeData(a, b.type)) return b.type;
  if (retypeLiteral(b, a.type) !== undefined || canBeData(b, a.type)) return a.type;
  const [narrow, wide] = GENERALITY.indexOf(a.type) < GENERALITY.indexOf(b.type) ? [a.type, b.type] : [b.type, a.type];
  return canConvert(narrow, wide) ? wide : undefined;
}

export function asList(value: Typed): Typed {
  if (!itemType(value.type))
    throw new FieldError(
      "type-mismatch",
      `This gives ${typeName(value.type)}, but a list is needed.`,
      value.type === "int" ? "To repeat n times, write range(n)." : undefined,
    );
  return value;
}
