import { FieldError } from "../../document/diagnostics.ts";
import { isNumeric, itemType, type ValueType } from "../../runtime/values/types.ts";
import { checked, commonType, convert, finite, isNumberLike, typeName } from "./convert.ts";
import type { Environment, Typed } from "./environment.ts";

const OPERATOR_FIXES = new Map([
  ["^", 'Write "**" for a power.'],
  ["&", 'Write "&&" for "and".'],
  ["|", 'Write "||" for "or".'],
  ["??", "Write exists(a) ? a : b."],
  ["in", "Write list.includes(value)."],
]);

function unsupported(operator: string): FieldError {
  return new FieldError("expression-syntax", `Expressions have no "${operator}".`, OPERATOR_FIXES.get(operator));
}

/** A bool as 0 or 1, and a number as it is. */
export function asNumber(value: Typed, environment: Environment): Typed {
  return convert(value, value.type === "float" ? "float" : "int", environment);
}

export function widest(values: readonly Typed[]): ValueType {
  return values.some(({ type }) => type === "float") ? "float" : "int";
}

export function unary(operator: string, operand: Typed, environment: Environment): Typed {
  if (operator === "!") return { type: "bool", code: `(!${convert(operand, "bool", environment).code})` };
  if (operator !== "-" && operator !== "+") throw unsupported(operator);
  if (operand.type === "vec3")
    return { type: "vec3", code: `scaleVector(${operand.code},${operator}1,1,${environment.self()})` };
  const { type, code, unchecked } = asNumber(operand, environment);
  return { type, code: `(${operator}${code})`, unchecked };
}

export function binary(operator: string, left: Typed, right: Typed, environment: Environment): Typed {
  const result = binaryOrUndefined(operator, left, right, environment);
  if (result) return result;
  throw new FieldError(
    "type-mismatch",
    `"${operator}" cannot be used between ${typeName(left.type)} and ${typeName(right.type)}.`,
  );
}

function binaryOrUndefined(operator: string, left: Typed, right: Typed, environment: Environment): Typed | undefined {
  const as = (value: Typed, type: ValueType): string => convert(value, type, environment).code;
  switch (operator) {
    case "&&":
    case "||":
      return { type: "bool", code: `(${as(left, "bool")}${operator}${as(right, "bool")})` };
    case "==":
    case "===":
    case "!=":
    case "!==": {
      const type = commonType(left, right);
      if (!type) return undefined;
      const equal =
        type === "vec3" || itemType(type)
          ? `same(${as(left, type)},${as(right, type)})`
          : `(${as(left, type)}===${as(right, type)})`;
      return { type: "bool", code: operator.startsWith("!") ? `(!${equal})` : equal };
    }
    case "<":
    case "<=":
    case ">":
    case ">=": {
      const type =
        left.type === "text" && right.type === "text"
          ? "text"
          : isNumberLike(left.type) && isNumberLike(right.type)
            ? "float"
            : undefined;
      return type && { type: "bool", code: `(${as(left, type)}${operator}${as(right, type)})` };
    }
    case "+":
    case "-":
    case "*":
    case "/":
    case "%":
    case "**":
      if (isNumberLike(left.type) && isNumberLike(right.type))
        return arithmetic(operator, asNumber(left, environment), asNumber(right, environment), environment);
      return (
        (operator === "+" ? joined(left, right, environment) : undefined) ??
        vectorArithmetic(operator, left, right, environment)
      );
    default:
      throw unsupported(operator);
  }
}

function arithmetic(operator: string, left: Typed, right: Typed, environment: Environment): Typed {
  const type = operator === "/" || operator === "**" ? "float" : widest([left, right]);
  const code = operator === "**" ? `power(${left.code},${right.code})` : `(${left.code}${operator}${right.code})`;
  const canOnlyOverflow = "+-".includes(operator) || operator === "*" || (operator !== "**" && Boolean(right.literal));
  return canOnlyOverflow ? { type, code, unchecked: true } : { type, code: finite(code, environment) };
}

export function joinText(parts: readonly Typed[], environment: Environment): Typed {
  return {
    type: "text",
    code: `sized(${parts.map((part) => convert(part, "text", environment).code).join("+")},${environment.self()})`,
  };
}

function joined(left: Typed, right: Typed, environment: Environment): Typed | undefined {
  if (left.type === "text" || right.type === "text") return joinText([left, right], environment);
  const type = commonType(left, right);
  return type && itemType(type)
    ? { type, code: `joinLists(m,${left.code},${right.code},${environment.self()})` }
    : undefined;
}

function vectorArithmetic(operator: string, left: Typed, right: Typed, environment: Environment): Typed | undefined {
  const isPoint = ({ type }: Typed): boolean => type === "vec3" || type === "entity";
  const point = (value: Typed): string => convert(value, "vec3", environment).code;
  const call = (name: string, ...args: string[]): Typed => ({
    type: "vec3",
    code: `${name}(${args.join(",")},${environment.self()})`,
  });
  if (isPoint(left) && isPoint(right) && "+-".includes(operator))
    return call("addVector", point(left), point(right), `${operator}1`);
  if (operator === "*" && isNumeric(left.type) && isPoint(right))
    return call("scaleVector", point(right), left.code, "1");
  if (!isPoint(left) || !isNumeric(right.type)) return undefined;
  if (operator === "*") return call("scaleVector", point(left), right.code, "1");
  return operator === "/" ? call("scaleVector", point(left), "1", checked(right, environment).code) : undefined;
}
