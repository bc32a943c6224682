import { FieldError } from "../../document/diagnostics.ts";
import { itemType } from "../../runtime/values/types.ts";
import { checked, convert, typeName } from "./convert.ts";
import type { Environment, ExpressionFunction, Typed } from "./environment.ts";
import { signatureOf } from "./functions.ts";

export function checkCount(name: string, parameters: object, count: number): void {
  const names = Object.keys(parameters);
  const tooMany = count > names.length && !names.some((parameter) => parameter.endsWith("..."));
  if (!tooMany && count >= names.filter((parameter) => !parameter.endsWith("?")).length) return;
  const message = `${name} is given ${count} argument${count === 1 ? "" : "s"}.`;
  throw new FieldError("wrong-arguments", message, `Write ${signatureOf(name, parameters)}.`);
}

/** An enum's value is text to a method. */
export function withMethods(owner: Typed, environment: Environment): Typed {
  const isEnum = environment.declarations.data.get(owner.type)?.kind === "enum";
  if (isEnum || owner.type === "text") return convert(owner, "text", environment);
  if (itemType(owner.type)) return owner;
  const fix = owner.type === "int" ? "To repeat n times, write range(n)." : "To make it text, write `${…}`.";
  throw new FieldError("type-mismatch", `This gives ${typeName(owner.type)}, but a list or text is needed.`, fix);
}

/** One of the file's queries, as a function that an expression can call. */
export function queryFunction(name: string, { declarations }: Environment): ExpressionFunction | undefined {
  const query = declarations.queries.get(name);
  return (
    query && {
      parameters: Object.fromEntries(query.args),
      help: "",
      compile: (args, environment) => ({
        type: query.returns!,
        code: `query(m,${environment.constant(query.index)},{${[...query.args.keys()].map((key, i) => hostArgument(key, checked(args[i]!, environment))).join(",")}},${environment.self()})`,
      }),
    }
  );
}

/** A key and its value, in an object for the game. The brackets keep "__proto__" a plain key. */
function hostArgument(name: string, { type, code }: Typed): string {
  const key = JSON.stringify(name).replace(/@/g, "\\u0040");
  return `${name === "__proto__" ? `[${key}]` : key}:${type === "bool" || type === "text" ? code : `toArgument(${code})`}`;
}
