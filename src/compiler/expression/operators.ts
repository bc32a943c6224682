import { ALREADY_REPORTED, FieldError } from "../../document/diagnostics.ts";
import { dataNameOf } from "../../runtime/values/data.ts";
import { isNumeric, itemType, type ValueType } from "../../runtime/values/types.ts";
import { checked, commonType, convert, exact, finite, isNumberLike, typeName } from "./convert.ts";
import type { Environment, Typed } from "./environment.ts";
import { addVectors, sameVector, scaleVector } from "./vectors.ts";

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
  if (operand.type === "vec3") return scaleVector(operand, "*", `${operator}1`, environment);
  const { type, code, unchecked } = asNumber(operand, environment);
  return { type, code: `(${operator}${code})`, unchecked };
}

export function binary(operator: string, left: Typed, right: Typed, environment: Environment): Typed {
  const result = binaryOrUndefined(operator, left, right, environment);
  if (result) return result;
  if (![left, right].every(({ type }) => environment.declarations.data.knows(type))) throw ALREADY_REPORTED;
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
      return {
        type: "bool",
        code: `(${as(left, "bool")}${operator}${as(right, "bool")})`,
        ...(operator === "&&" && { within: left.within }),
      };
    case "==":
    case "===":
    case "!=":
    case "!==": {
      // A row's id that is compared with written text is checked, and follows a rename, as the row would.
      if (left.idOf && right.asData) return binaryOrUndefined(operator, left.idOf, right, environment);
      if (right.idOf && left.asData) return binaryOrUndefined(operator, left, right.idOf, environment);
      const type = commonType(left, right);
      if (!type) return undefined;
      if (type === "text") refuseComparisonAsText(left, right);
      const equal =
        type === "vec3"
          ? sameVector(convert(left, type, environment), convert(right, type, environment), environment)
          : itemType(type)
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
      if (!type) return undefined;
      const [less, more] = operator.startsWith("<") ? [left, right] : [right, left];
      const within = less.between && { between: less.between, radius: as(more, type) };
      return { type: "bool", code: `(${as(left, type)}${operator}${as(right, type)})`, within };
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

/** An entity or a row can be compared with its id, and a colour or an enum's value with its spelling. Anything else would never be equal by design. */
function refuseComparisonAsText(left: Typed, right: Typed): void {
  const { type } = left.type === "text" ? right : left;
  if (type === "text" || type === "entity" || type === "color" || dataNameOf(type) === type) return;
  throw new FieldError(
    "type-mismatch",
    `This compares ${typeName(type)} with text.`,
    isNumberLike(type) ? "Take the quotes off a number, or make the other side text." : undefined,
  );
}

function arithmetic(operator: string, left: Typed, right: Typed, environment: Environment): Typed {
  const type = operator === "/" || operator === "**" ? "float" : widest([left, right]);
  const code = operator === "**" ? `power(${left.code},${right.code})` : `(${left.code}${operator}${right.code})`;
  if (type === "int") return { type, code: operator === "%" && right.literal ? code : exact(code, environment) };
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
  if (!type || !itemType(type)) return undefined;
  const [first, second] = [left, right].map((list) => convert(list, type, environment).code);
  return { type, code: `joinLists(m,${first},${second},${environment.self()})` };
}

function vectorArithmetic(operator: string, left: Typed, right: Typed, environment: Environment): Typed | undefined {
  const isPoint = ({ type }: Typed): boolean => type === "vec3" || type === "entity";
  const point = (value: Typed): Typed => convert(value, "vec3", environment);
  if (isPoint(left) && isPoint(right) && "+-".includes(operator))
    return addVectors(point(left), operator, point(right), environment);
  if (operator === "*" && isNumeric(left.type) && isPoint(right))
    return scaleVector(point(right), "*", left.code, environment);
  if (!isPoint(left) || !isNumeric(right.type) || (operator !== "*" && operator !== "/")) return undefined;
  return scaleVector(point(left), operator, checked(right, environment).code, environment);
}
