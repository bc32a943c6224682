import type { AnyNode, CallExpression, ConditionalExpression, Expression, Literal, MemberExpression } from "acorn";
import { ALREADY_REPORTED, didYouMean, FieldError } from "../../document/diagnostics.ts";
import { FILE_LIMITS } from "../../document/limits.ts";
import { itemType, type ValueType } from "../../runtime/values/types.ts";
import { canBeColor, checked, commonType, convert, literalOf, typeName } from "./convert.ts";
import type { Environment, Typed } from "./environment.ts";
import { type ExpressionFunction, FUNCTIONS, type ParameterType, signatureOf } from "./functions.ts";
import { LIST_METHODS, property } from "./members.ts";
import { asNumber, binary, joinText, unary } from "./operators.ts";

const SYNTAX_FIXES: Partial<Record<AnyNode["type"], string>> = {
  AssignmentExpression: 'Write "==" to compare. To change a variable, use a Set node.',
  UpdateExpression: "To change a variable, use a Set node.",
  SequenceExpression: "A decimal has a point, not a comma. For a vector, write vec3(x, y, z).",
  ArrowFunctionExpression: "An arrow function can only be given to filter, map, some or every.",
  ChainExpression: "Write exists(e) ? e.name : other.",
};

/** Types an expression and prints its code. Throws a FieldError with the range of the part at fault. */
export function checkExpression(tree: Expression, environment: Environment): Typed {
  return new Checker(environment).check(tree);
}

class Checker {
  private depth = 0;
  /** The arrow parameters in scope, outermost first. */
  private readonly parameters: [name: string, value: Typed][] = [];

  constructor(private readonly environment: Environment) {}

  /** With `finish`, its mistakes are also put at this part of the text. */
  check(node: AnyNode, finish?: (value: Typed) => Typed): Typed {
    try {
      if (++this.depth > FILE_LIMITS.expressionDepth) {
        throw new FieldError(
          "too-deep",
          `An expression can nest at most ${FILE_LIMITS.expressionDepth} deep.`,
          "Split it between formulas.",
        );
      }
      const value = this.checkPart(node);
      this.depth--;
      return finish ? finish(value) : value;
    } catch (thrown) {
      if (thrown instanceof FieldError && thrown !== ALREADY_REPORTED) thrown.range ??= [node.start, node.end];
      throw thrown;
    }
  }

  private as(node: AnyNode, type: ParameterType): Typed {
    const { environment } = this;
    return this.check(node, (value) =>
      type === "number"
        ? asNumber(value, environment)
        : type === "list"
          ? asList(value)
          : convert(value, type, environment),
    );
  }

  private checkPart(node: AnyNode): Typed {
    const { environment } = this;
    switch (node.type) {
      case "Literal":
        return this.literal(node);
      case "Identifier":
        return this.name(node.name);
      case "ParenthesizedExpression":
        return this.check(node.expression);
      case "TemplateLiteral": {
        const parts = node.quasis.flatMap((quasi, i) => {
          const inner = node.expressions[i];
          return [literalOf("text", quasi.value.cooked ?? "", environment), ...(inner ? [this.check(inner)] : [])];
        });
        return parts.length === 1
          ? parts[0]!
          : joinText(
              parts.filter((part) => part.literal !== ""),
              environment,
            );
      }
      case "ArrayExpression":
        return this.list(
          node.elements.map((element) => this.check(element ?? refuse("A list cannot have a gap between its commas."))),
        );
      case "UnaryExpression":
        return unary(node.operator, this.check(node.argument), environment);
      case "BinaryExpression":
      case "LogicalExpression":
        if (isComparison(node) && isComparison(node.left))
          refuse("Comparisons cannot be chained.", "Write a < b && b < c.");
        return binary(node.operator, this.check(node.left), this.check(node.right), environment);
      case "ConditionalExpression":
        return this.choice(node);
      case "MemberExpression":
        return this.member(node);
      case "CallExpression":
        return this.call(node);
      default:
        return refuse("An expression cannot hold this.", SYNTAX_FIXES[node.type]);
    }
  }

  private literal({ value, raw = "", regex }: Literal): Typed {
    const { environment } = this;
    if (typeof value === "string") return literalOf("text", value, environment);
    if (typeof value === "boolean") return literalOf("bool", value, environment);
    if (typeof value !== "number")
      return value === null && !regex
        ? literalOf("entity", null, environment)
        : refuse("An expression cannot hold this.");
    if (!Number.isFinite(value)) refuse("This number is too large.");
    if (/^0\d/.test(raw)) refuse("A number cannot start with 0.", "Remove the leading zero.");
    return literalOf(Number.isInteger(value) && !raw.includes(".") ? "int" : "float", value, environment);
  }

  private name(name: string): Typed {
    for (let i = this.parameters.length - 1; i >= 0; i--)
      if (this.parameters[i]![0] === name) return this.parameters[i]![1];
    if (name === "none") return literalOf("entity", null, this.environment);
    return name === "now" ? { type: "float", code: "now(m)" } : this.environment.name(name);
  }

  private choice({ test, consequent, alternate }: ConditionalExpression): Typed {
    const { code: condition } = this.as(test, "bool");
    const sides = this.unify([this.check(consequent), this.check(alternate)], 'The two sides of ":"');
    const choose = ([yes, no]: readonly Typed[]): string => `(${condition}?${yes!.code}:${no!.code})`;
    const colors = sides.every(canBeColor) && sides.map((side) => convert(side, "color", this.environment));
    return {
      type: sides[0]!.type,
      code: choose(sides),
      unchecked: sides.some((side) => side.unchecked),
      ...(colors && { asColor: choose(colors) }),
    };
  }

  private unify(values: readonly Typed[], what: string): Typed[] {
    const { type } = values.reduce((sofar, value) => {
      const common = commonType(sofar, value);
      if (!common)
        throw new FieldError(
          "type-mismatch",
          `${what} must have one type, not ${typeName(sofar.type)} and ${typeName(value.type)}.`,
        );
      return common === sofar.type ? sofar : { type: common, code: "" };
    });
    return values.map((value) => convert(value, type, this.environment));
  }

  private list(elements: readonly Typed[]): Typed {
    if (elements.length === 0) return literalOf("int[]", [], this.environment);
    const members = this.unify(elements, "The members of a list");
    return {
      type: listOf(members[0]!.type),
      code: `[${members.map((member) => checked(member, this.environment).code).join(",")}]`,
    };
  }

  private member({ object, property: key, computed }: MemberExpression): Typed {
    const { environment } = this;
    if (computed) {
      const list = this.as(object, "list");
      return {
        type: itemType(list.type)!,
        code: `member(${list.code},${this.as(key, "int").code},${environment.self()})`,
      };
    }
    if (key.type !== "Identifier") return refuse("An expression cannot hold this.");
    const isBare = object.type === "Identifier" && !this.parameters.some(([name]) => name === object.name);
    return (
      (isBare ? environment.nodeValue(object.name, key.name) : undefined) ??
      property(this.check(object), key.name, environment)
    );
  }

  private call({ callee, arguments: args }: CallExpression): Typed {
    if (callee.type === "MemberExpression" && !callee.computed && callee.property.type === "Identifier") {
      const { object, property: method } = callee;
      if (object.type === "Identifier" && object.name === "Math")
        refuse('Functions have no "Math." before them.', `Write ${method.name}(…).`);
      return this.method(this.as(object, "list"), method.name, args);
    }
    if (callee.type !== "Identifier") return refuse("Only a function's name can be called.");
    const { name } = callee;
    const { declarations } = this.environment;
    const called = FUNCTIONS.get(name) ?? this.query(name);
    if (!called) {
      if (name === "pow") refuse('There is no function "pow".', "Write a ** b.");
      const fix =
        didYouMean(name, [...FUNCTIONS.keys(), ...declarations.queries.keys()]) ??
        "If the game supplies it, declare it as a query.";
      throw new FieldError("unknown-function", `There is no function "${name}".`, fix, [callee.start, callee.end]);
    }
    const names = Object.keys(called.parameters);
    const tooMany = args.length > names.length && !names.some((parameter) => parameter.endsWith("..."));
    if (tooMany || args.length < names.filter((parameter) => !parameter.endsWith("?")).length) {
      throw new FieldError(
        "wrong-arguments",
        `${name} is given ${args.length} argument${args.length === 1 ? "" : "s"}.`,
        `Write ${signatureOf(name, called)}.`,
      );
    }
    const types = Object.values(called.parameters);
    return called.compile(
      args.map((arg, i) => this.as(arg, types[Math.min(i, types.length - 1)]!)),
      this.environment,
    );
  }

  private query(name: string): ExpressionFunction | undefined {
    const query = this.environment.declarations.queries.get(name);
    return (
      query && {
        parameters: Object.fromEntries(query.args),
        help: "",
        compile: (args, environment) => ({
          type: query.returns!,
          code: `query(m,${environment.constant(query.index)},[${args.map((arg) => checked(arg, environment).code).join(",")}],${environment.self()})`,
        }),
      }
    );
  }

  private method(list: Typed, name: string, args: readonly AnyNode[]): Typed {
    const { environment, parameters } = this;
    if (!LIST_METHODS.has(name)) {
      throw new FieldError(
        "unknown-function",
        `A list has no "${name}".`,
        didYouMean(name, LIST_METHODS.keys()) ?? `Choose from: ${[...LIST_METHODS.keys()].join(", ")}.`,
      );
    }
    const [argument] = args;
    if (!argument || args.length > 1) throw new FieldError("wrong-arguments", `${name} takes one argument.`);
    const outer = parameters.length;
    const item: Typed = { type: itemType(list.type)!, code: `p${outer}` };
    const visited = `visited(m,${list.code},${environment.self()})`;
    if (name === "includes") {
      const sought = checked(this.check(argument), environment);
      const equal = binary(
        "==",
        item,
        sought.literal === undefined ? { type: sought.type, code: "q" } : sought,
        environment,
      );
      return { type: "bool", code: `(q=>${visited}.some(${item.code}=>${equal.code}))(${sought.code})` };
    }
    if (argument.type !== "ArrowFunctionExpression" || argument.async || argument.params.length > 2) {
      throw new FieldError("wrong-arguments", `${name} takes an arrow function.`, `Write list.${name}(x => …).`);
    }
    for (const [i, parameter] of argument.params.entries()) {
      if (parameter.type !== "Identifier") refuse("A parameter must be a plain name.");
      parameters.push([parameter.name, { type: i === 0 ? item.type : "int", code: `p${outer + i}` }]);
    }
    const body = name === "map" ? checked(this.check(argument.body), environment) : this.as(argument.body, "bool");
    const bound = parameters.splice(outer).map(([, { code }]) => code);
    const type = name === "map" ? listOf(body.type) : name === "filter" ? list.type : "bool";
    return { type, code: `${visited}.${name}((${bound.join(",")})=>${body.code})` };
  }
}

function refuse(message: string, fix?: string): never {
  throw new FieldError("expression-syntax", message, fix);
}

function isComparison(node: AnyNode): boolean {
  return node.type === "BinaryExpression" && ["<", "<=", ">", ">="].includes(node.operator);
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

function listOf(type: ValueType): ValueType {
  if (itemType(type)) throw new FieldError("type-mismatch", "A list cannot hold lists.");
  return `${type}[]` as ValueType;
}
