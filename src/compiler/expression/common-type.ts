/** The parts whose values must come to one type: the sides of a choice, and the members of a list. */
import { FieldError } from "../../document/diagnostics.ts";
import { itemType } from "../../runtime/values/types.ts";
import { canBeColor, checked, commonType, convert, listOf, literalOf, typeName } from "./convert.ts";
import type { Environment, Typed } from "./environment.ts";

export function either(condition: string, given: readonly Typed[], environment: Environment): Typed {
  const sides = unify(given, 'The two sides of ":"', environment);
  const choose = ([yes, no]: readonly Typed[]): string => `(${condition}?${yes!.code}:${no!.code})`;
  const colors = sides.every(canBeColor) && sides.map((side) => convert(side, "color", environment));
  return {
    type: sides[0]!.type,
    code: choose(sides),
    unchecked: sides.some((side) => side.unchecked),
    ...(colors && { asColor: choose(colors) }),
    ...(sides.every(({ asData }) => asData) && {
      asData: (type) =>
        either(
          condition,
          sides.map((side) => side.asData!(type)),
          environment,
        ),
    }),
  };
}

function unify(values: readonly Typed[], what: string, environment: Environment): Typed[] {
  const { type } = values.reduce((sofar, value) => {
    const common = commonType(sofar, value);
    if (!common)
      throw new FieldError(
        "type-mismatch",
        `${what} must have one type, not ${typeName(sofar.type)} and ${typeName(value.type)}.`,
      );
    return common === sofar.type ? sofar : { type: common, code: "" };
  });
  return values.map((value) => convert(value, type, environment));
}

export function listOfParts(elements: readonly Typed[], environment: Environment): Typed {
  if (elements.length === 0) return literalOf("int[]", [], environment);
  const members = unify(elements, "The members of a list", environment);
  return {
    type: listOf(members[0]!.type),
    code: `[${members.map((member) => checked(member, environment).code).join(",")}]`,
    ...(members.every(({ asData }) => asData) && {
      asData: (type) =>
        listOfParts(
          members.map((member) => member.asData!(itemType(type)!)),
          environment,
        ),
    }),
  };
}
