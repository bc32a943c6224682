import type { AnyNode, CallExpression, ConditionalExpression, Literal, MemberExpression } from "acorn";
import { valueKind } from "../../document/data-types.ts";
import { ALREADY_REPORTED, FieldError } from "../../document/diagnostics.ts";
import { FILE_LIMITS } from "../../document/limits.ts";
import { BUILT_IN } from "../../document/name-ids.ts";
import { misspelt, nameError, notAmong } from "../../document/spelling.ts";
import type { ValueType } from "../../runtime/values/types.ts";
import { bareNames } from "./bare-names.ts";
import { checkCount, queryFunction, withMethods } from "./calls.ts";
import { either, listOfParts } from "./common-type.ts";
import { asList, convert, literalOf } from "./convert.ts";
import { valueNamed } from "./data.ts";
import {
  atWord,
  type Candidate,
  type Environment,
  type ExpressionFunction,
  type ParameterType,
  type Typed,
  type Word,
} from "./environment.ts";
import { functionParameters, FUNCTIONS } from "./functions.ts";
import { loopOf, pickedFrom, withIndex } from "./loops.ts";
import { guessProperty, membersOf, property } from "./members.ts";
import { methodsOf, parametersOf, type PassMethod } from "./methods.ts";
import { asNumber, binary, joinText, unary } from "./operators.ts";
import { childrenOf } from "./parse.ts";
import { isComparison, isName, quotedResults, refuse, refuseSyntax, withoutBrackets } from "./syntax.ts";

/**
 * Types an expression and prints its code. Throws a FieldError with the range of the part at fault. `refers` is the kind
 * of thing that its value names, if it does, and `wanted` the type that its place asks for.
 */
export function checkExpression(tree: AnyNode, environment: Environment, refers?: string, wanted?: ValueType): Typed {
  const checker = new Checker(environment);
  if (refers) checker.referTo(refers, tree);
  return checker.expecting(tree, () => wanted);
}

class Checker {
  private depth = 0;
  /** The arrow parameters in scope, outermost first. One has no value if its list has a mistake. */
  private readonly parameters: [name: string, value: Typed | undefined][] = [];
  /** For a listener: the parts that have been looked at. */
  private readonly visited: Set<AnyNode> | undefined;

  constructor(private readonly environment: Environment) {
    this.visited = environment.listener && new Set();
  }

  /** With `finish`, its mistakes are also put at this part of the text. */
  check(node: AnyNode, finish?: (value: Typed) => Typed): Typed {
    const { depth } = this;
    const bound = this.parameters.length;
    this.visited?.add(node);
    try {
      if (++this.depth > FILE_LIMITS.expressionDepth) {
        throw new FieldError(
          "too-deep",
          `An expression can nest at most ${FILE_LIMITS.expressionDepth} deep.`,
          "Split it between formulas.",
        );
      }
      const value = this.checkPart(node);
      return finish ? finish(value) : value;
    } catch (thrown) {
      if (thrown instanceof FieldError && thrown !== ALREADY_REPORTED) thrown.range ??= [node.start, node.end];
      this.parameters.length = bound;
      if (this.visited && depth < FILE_LIMITS.expressionDepth) this.visitRest(node);
      throw thrown;
    } finally {
      this.depth = depth;
    }
  }

  /** As `check`. If the part is just a variable that nobody has declared, `wanted` says what type it should have. */
  expecting(node: AnyNode, wanted: () => ValueType | undefined, finish?: (value: Typed) => Typed): Typed {
    try {
      return this.check(node, finish);
    } catch (thrown) {
      const subject = thrown instanceof FieldError ? thrown.subject : undefined;
      if (subject?.isUndeclared && subject.at?.range?.[1] === withoutBrackets(node).end && isName(node))
        subject.type ??= wanted();
      throw thrown;
    }
  }

  /** Notes the quoted strings that a part can come to as names of some kind. */
  referTo(kind: string, node: AnyNode): void {
    const { environment } = this;
    for (const word of quotedResults(node)) {
      this.offerAt(word, () => kind);
      environment.refer(kind, word);
    }
  }

  /** After a mistake in a part, tells the listener of the names in the rest of it. */
  private visitRest(node: AnyNode): void {
    const bound = this.parameters.length;
    let parts = childrenOf(node);
    if (node.type === "ArrowFunctionExpression") {
      for (const each of node.params) if (each.type === "Identifier") this.parameters.push([each.name, undefined]);
      parts = [node.body];
    } else if (node.type === "MemberExpression" && !node.computed) parts = [node.object];
    else if (node.type === "CallExpression")
      parts = [...(node.callee.type === "MemberExpression" ? [node.callee.object] : []), ...node.arguments];
    for (const part of parts) if (!this.visited!.has(part)) this.typeOf(part);
    this.parameters.length = bound;
  }

  /** Undefined if the part has a mistake. */
  private typeOf(node: AnyNode): Typed | undefined {
    try {
      return this.check(node);
    } catch (thrown) {
      if (thrown instanceof FieldError) return undefined;
      throw thrown;
    }
  }

  private offerAt(word: Word, candidates: () => Candidate[] | string): void {
    const { listener } = this.environment;
    if (listener?.cursor !== undefined && word.start <= listener.cursor && listener.cursor <= word.end)
      listener.offer!(word, candidates());
  }

  private as(node: AnyNode, type: ParameterType): Typed {
    const { environment } = this;
    if (type === "any") return this.check(node);
    return this.expecting(
      node,
      () => (type === "number" ? "float" : type === "list" ? undefined : type),
      (value) =>
        type === "number"
          ? asNumber(value, environment)
          : type === "list"
            ? asList(value)
            : convert(value, type, environment),
    );
  }

  /** One side of an operator. A variable there most likely has the other side's type. */
  private operand(node: AnyNode, operator: string, other: () => Typed | undefined): Typed {
    return this.expecting(node, () => {
      if (operator === "&&" || operator === "||") return "bool";
      const { type, literal } = other() ?? {};
      if (operator === "==" || operator === "!=") return type === "int" && literal !== undefined ? "float" : type;
      return type === "int" && literal === undefined ? "int" : operator === "+" && type !== "int" ? type : "float";
    });
  }

  private checkPart(node: AnyNode): Typed {
    const { environment } = this;
    switch (node.type) {
      case "Literal":
        return this.literal(node);
      case "Identifier":
        return this.name(node);
      case "ParenthesizedExpression":
        return this.check(node.expression);
      case "TemplateLiteral": {
        const parts = node.quasis.flatMap((quasi, i) => {
          const inner = node.expressions[i];
          return [literalOf("text", quasi.value.cooked ?? "", environment), ...(inner ? [this.check(inner)] : [])];
        });
        return parts.length === 1
          ? this.written(parts[0]!.literal as string, node)
          : joinText(
              parts.filter((part) => part.literal !== ""),
              environment,
            );
      }
      case "ArrayExpression":
        return listOfParts(
          node.elements.map((element) => this.check(element ?? refuse("A list cannot have a gap between its commas."))),
          environment,
        );
      case "UnaryExpression":
        return unary(
          node.operator,
          this.expecting(node.argument, () => (node.operator === "!" ? "bool" : "float")),
          environment,
        );
      case "BinaryExpression":
      case "LogicalExpression": {
        if (isComparison(node) && isComparison(node.left))
          refuse("Comparisons cannot be chained.", "Write a < b && b < c.");
        const { operator } = node;
        const left = this.operand(node.left, operator, () => this.typeOf(node.right));
        return binary(
          operator,
          left,
          this.operand(node.right, operator, () => left),
          environment,
        );
      }
      case "ConditionalExpression":
        return this.choice(node);
      case "MemberExpression":
        return this.member(node);
      case "CallExpression":
        return this.call(node);
      default:
        return refuseSyntax(node);
    }
  }

  private literal(node: Literal): Typed {
    const { value, raw = "", regex } = node;
    const { environment } = this;
    if (typeof value === "string") return this.written(value, node);
    if (typeof value === "boolean") return literalOf("bool", value, environment);
    if (typeof value !== "number")
      return value === null && !regex ? literalOf("entity", null, environment) : refuseSyntax(node);
    if (!Number.isFinite(value)) refuse("This number is too large.");
    if (/^0\d/.test(raw)) refuse("A number cannot start with 0.", "Remove the leading zero.");
    return literalOf(Number.isSafeInteger(value) && !raw.includes(".") ? "int" : "float", value, environment);
  }

  /** Text in quotes, which names a value or a row if its place asks for one. */
  private written(text: string, node: AnyNode): Typed {
    const { environment } = this;
    const asData = (type: ValueType): Typed => {
      this.referTo(valueKind(type), node);
      return literalOf(type, text, environment);
    };
    return { ...literalOf("text", text, environment), asData };
  }

  private name(word: Word, member?: Word): Typed {
    const { environment, parameters } = this;
    const { name } = word;
    this.offerAt(word, () => bareNames(environment, this.parameters));
    const parameter = parameters.findLast(([bound]) => bound === name);
    if (parameter) {
      if (parameter[1]) return parameter[1];
      throw ALREADY_REPORTED;
    }
    if (name !== "none" && name !== "now") return environment.name(word, member);
    environment.listener?.found(word, { kind: "value", targets: [BUILT_IN] });
    return name === "now" ? { type: "float", code: "now(m)" } : literalOf("entity", null, environment);
  }

  private choice({ test, consequent, alternate }: ConditionalExpression): Typed {
    const { code: condition } = this.as(test, "bool");
    return either(condition, [this.check(consequent), this.check(alternate)], this.environment);
  }

  private member({ object, property: key, computed }: MemberExpression): Typed {
    const { environment } = this;
    if (computed) {
      const list = this.as(object, "list");
      const index = this.expecting(
        key,
        () => "int",
        (value) => (list.allOf && value.type === "text" ? value : convert(value, "int", environment)),
      );
      if (index.type === "text") return valueNamed(list.allOf!, index, environment);
      return pickedFrom(list, `member(${list.code},${index.code},${environment.self()})`);
    }
    if (key.type !== "Identifier") return refuseSyntax(key);
    const id = object.type === "Identifier" && !this.parameters.some(([name]) => name === object.name) && object;
    if (id) {
      this.offerAt(id, () => bareNames(environment, this.parameters));
      this.offerAt(key, () =>
        environment
          .candidates()
          .flatMap((each) =>
            each.name.startsWith(`${id.name}.`) ? { ...each, name: each.name.slice(id.name.length + 1) } : [],
          ),
      );
      this.visited?.add(id);
      const output = environment.nodeValue(id, key);
      if (output) return output;
    }
    let owner: Typed;
    try {
      owner = id ? this.name(id, key) : this.check(object);
    } catch (thrown) {
      if (thrown instanceof FieldError && thrown !== ALREADY_REPORTED) thrown.range ??= [object.start, object.end];
      if (environment.listener) guessProperty(key, environment);
      throw thrown;
    }
    this.offerAt(key, () => membersOf(owner.type, environment));
    return property(owner, key, environment);
  }

  private call({ callee, arguments: args }: CallExpression): Typed {
    const { environment } = this;
    if (callee.type === "MemberExpression" && !callee.computed && callee.property.type === "Identifier") {
      const { object, property: method } = callee;
      if (object.type === "Identifier" && object.name === "Math")
        refuse('Functions have no "Math." before them.', `Write ${method.name}(…).`);
      return this.method(
        this.check(object, (owner) => withMethods(owner, environment)),
        method,
        args,
      );
    }
    if (callee.type !== "Identifier") return refuse("Only a function's name can be called.");
    const { name } = callee;
    // A file's own query hides a function, so that a new function breaks no file.
    const builtIn = environment.declarations.queries.has(name) ? undefined : FUNCTIONS.get(name);
    if (builtIn) environment.listener?.found(callee, { kind: "function", targets: [BUILT_IN] });
    else environment.refer("query", callee);
    const called = builtIn ?? queryFunction(name, environment);
    if (!called) {
      if (name === "pow") refuse('There is no function "pow".', "Write a ** b.");
      const known = [...FUNCTIONS.keys(), ...environment.declarations.queries.keys()];
      const spelling = misspelt({ kind: "function", name }, known, "If the game supplies it, declare it as a query.");
      const error = atWord(callee, nameError("unknown-function", `There is no function "${name}".`, spelling));
      throw Object.assign(error, { range: [callee.start, callee.end] });
    }
    if ("gives" in called) {
      checkCount(name, functionParameters(called), args.length);
      return this.pass(name, called, this.as(args[0]!, "list"), args[1]!);
    }
    const names = Object.keys(called.parameters);
    for (const [parameter, kind] of Object.entries(called.refers ?? {})) {
      const given = args[names.indexOf(parameter)];
      if (given) this.referTo(kind, given);
    }
    checkCount(name, called.parameters, args.length);
    return called.compile(this.arguments(called, args), environment);
  }

  private method(owner: Typed, word: Word, args: readonly AnyNode[]): Typed {
    const { name } = word;
    const methods = methodsOf(owner.type)!;
    const method = methods.get(name);
    this.offerAt(word, () => membersOf(owner.type, this.environment));
    if (!method) {
      const spelling = notAmong({ kind: "method", name }, methods.keys());
      const message = `${owner.type === "text" ? "Text" : "A list"} has no "${name}".`;
      throw atWord(word, nameError("unknown-function", message, spelling));
    }
    checkCount(name, parametersOf(method), args.length);
    return "gives" in method
      ? this.pass(name, method, owner, args[0]!)
      : method.compile([owner, ...this.arguments(method, args)], this.environment);
  }

  private arguments({ parameters }: ExpressionFunction, args: readonly AnyNode[]): Typed[] {
    const types = Object.values(parameters);
    return args.map((arg, i) => this.as(arg, types[Math.min(i, types.length - 1)]!));
  }

  /** A call that goes through a list with an arrow function. */
  private pass(name: string, method: PassMethod, list: Typed, arrow: AnyNode): Typed {
    const { environment, parameters } = this;
    if (arrow.type !== "ArrowFunctionExpression" || arrow.async || arrow.params.length > 2) {
      const example = FUNCTIONS.get(name) === method ? `${name}(list, x => …)` : `list.${name}(x => …)`;
      throw new FieldError("wrong-arguments", `${name} takes an arrow function.`, `Write ${example}.`);
    }
    this.visited?.add(arrow);
    const outer = parameters.length;
    let loop = loopOf(list, environment);
    for (const [i, parameter] of arrow.params.entries()) {
      if (parameter.type !== "Identifier") refuse("A parameter must be a plain name.");
      const code = i === 0 ? loop.item : environment.local("p");
      if (i > 0) loop = withIndex(loop, code);
      parameters.push([parameter.name, i === 0 ? pickedFrom(list, code) : { type: "int", code }]);
    }
    const { rolls } = environment;
    const value = this.as(arrow.body, method.gives);
    parameters.length = outer;
    return method.compilePass({ list, loop, value, hasRolled: environment.rolls > rolls }, environment);
  }
}
