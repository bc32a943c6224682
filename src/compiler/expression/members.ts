import { didYouMean, FieldError } from "../../document/diagnostics.ts";
import { NONE, POSITION } from "../../runtime/engine/program.ts";
import { itemType } from "../../runtime/values/types.ts";
import { positionOf, typeName } from "./convert.ts";
import type { Environment, Typed } from "./environment.ts";

/** What can be called on a list. All but `includes` take an arrow function of a member and, if wanted, its index. */
export const LIST_METHODS: ReadonlyMap<string, string> = new Map([
  ["includes", "Whether the value is in the list."],
  ["filter", "The members for which the function is true."],
  ["map", "What the function gives for each member."],
  ["some", "Whether the function is true for any member."],
  ["every", "Whether the function is true for all members."],
]);

const AXES = ["x", "y", "z"];

/** `object.name`, where it does not mean a node's output. */
export function property(object: Typed, name: string, environment: Environment): Typed {
  if (object.type === "entity") return entityProperty(object, name, environment);
  if (object.type === "vec3" && AXES.includes(name))
    return { type: "float", code: `${object.code}[${AXES.indexOf(name)}]` };
  if (name === "length") {
    if (object.type === "vec3") return { type: "float", code: `magnitude(${object.code})`, unchecked: true };
    if (object.type === "text" || itemType(object.type))
      return { type: "int", code: object.length ?? `${object.code}.length` };
  }
  const fix =
    itemType(object.type) && LIST_METHODS.has(name)
      ? `Call it, as in list.${name}(…).`
      : didYouMean(name, object.type === "vec3" ? AXES : ["length"]);
  throw new FieldError("unknown-property", `This gives ${typeName(object.type)}, which has no "${name}".`, fix);
}

function entityProperty(entity: Typed, name: string, environment: Environment): Typed {
  const present = (): string => `some(${entity.code},${environment.self()})`;
  if (name === "id") return { type: "text", code: `${present()}.id` };
  const { declarations } = environment;
  const variable = declarations.variables.get(name);
  if (!variable) throw declarations.unknown("variable", name);
  if (variable.slot === NONE) {
    throw new FieldError(
      "not-per-entity",
      `The variable "${name}" is not kept for each entity.`,
      `Write ${name} alone, or make it a per-entity variable.`,
    );
  }
  if (variable.index === POSITION) return positionOf(entity, environment);
  environment.reads(variable.index, entity);
  return { type: variable.type, code: `${present()}.values[${environment.constant(variable.slot)}]` };
}
