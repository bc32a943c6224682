/** What can be called on a list or on text. */
import { FieldError } from "../../document/diagnostics.ts";
import { isNumeric, itemType, type ValueType } from "../../runtime/values/types.ts";
import { checked, convert, listOf, typeName } from "./convert.ts";
import type { Environment, ExpressionFunction, Loop, Typed } from "./environment.ts";
import { countOf, filtered, listFrom, loopOf, mapped, pickedFrom, runLoop, withIndex } from "./loops.ts";
import { binary } from "./operators.ts";

/** A list, and an arrow function that has been checked for each of its members. */
export interface Pass {
  readonly list: Typed;
  readonly loop: Loop;
  readonly value: Typed;
  readonly hasRolled: boolean;
}

/** A method that takes an arrow function of a member and, if wanted, its index. */
export interface PassMethod {
  /** What the function must give. */
  readonly gives: "bool" | "float" | "any";
  readonly help: string;
  compilePass(pass: Pass, environment: Environment): Typed;
}

/** Any other method is a function whose first argument, which `parameters` leaves out, is what it is called on. */
export type Method = PassMethod | ExpressionFunction;

export function parametersOf(method: Method): Readonly<Record<string, string>> {
  return "gives" in method ? { "x => …": "" } : method.parameters;
}

/** A call of an operation that counts as list work, and can fault. With no type, it gives what it is called on. */
function operation(callee: string, type?: ValueType): ExpressionFunction["compile"] {
  return (args, environment) => ({
    type: type ?? args[0]!.type,
    code: `${callee}(m,${environment.self()},${args.map((arg) => checked(arg, environment).code).join(",")})`,
  });
}

/** Looks for a value in a list. `found` is code for the result, given code for the index. */
function search(type: ValueType, found: (index: string) => string, last: string): ExpressionFunction["compile"] {
  return ([owner, given], environment) => {
    const { data } = environment.declarations;
    let list = owner!;
    let sought = checked((list.asData && given!.idOf) ?? given!, environment);
    if (list.asData && data.get(sought.type)) list = list.asData(listOf(sought.type));
    const member = itemType(list.type)!;
    if (sought.asData && data.get(member)) sought = convert(sought, member, environment);
    const [local, index] = [environment.local("p"), environment.local("p")];
    const loop = type === "int" ? withIndex(loopOf(list, environment), index) : loopOf(list, environment);
    const other = sought.literal === undefined ? { type: sought.type, code: local } : sought;
    const equal = binary("==", { type: member, code: loop.item }, other, environment);
    const parts = { first: `const ${local}=${sought.code};`, each: `if(${equal.code})return ${found(index)}`, last };
    return { type, code: runLoop(loop, environment, parts) };
  };
}

/** Code for the result when no member will do. Only an entity can be none. */
function noMember({ type }: Typed, why: string, environment: Environment): string {
  return type === "entity[]" ? "null" : `noMember("${why}",${environment.self()})`;
}

/** Code for something that `<` puts in order. An enum's values and a table's rows go in the order that they are listed. */
function orderOf(value: Typed, environment: Environment): string {
  const { type, code } = checked(value, environment);
  if (environment.declarations.data.get(type)) return `${code}.index`;
  if (isNumeric(type) || type === "text" || type === "bool") return code;
  throw new FieldError("type-mismatch", `This gives ${typeName(type)}, which has no order.`, "Give a number or text.");
}

function extreme(comparison: "<" | ">"): PassMethod["compilePass"] {
  return ({ list, loop, value }, environment) => {
    const [best, key] = [environment.local("p"), environment.local("p")];
    const code = runLoop(loop, environment, {
      first: `let r,${best};`,
      each: `const ${key}=${orderOf(value, environment)};if(r===undefined||${key}${comparison}${best})r=${loop.item},${best}=${key}`,
      last: `r===undefined?${noMember(list, "empty", environment)}:r`,
    });
    return pickedFrom(list, code);
  };
}

/** Makes the members and a key for each in one pass, and gives both lists to an operation. */
function withKeys(loop: Loop, key: string, callee: string, environment: Environment): string {
  const keys = environment.local("p");
  return runLoop(loop, environment, {
    first: `const r=[],${keys}=[];`,
    each: `r.push(${loop.item});${keys}.push(${key})`,
    last: `${callee}(m,${environment.self()},r,${keys})`,
  });
}

export const WEIGHTED: PassMethod = {
  gives: "float",
  help: "One member at random. The function gives each one's weight: 2 is twice as likely as 1, and 0 is never.",
  compilePass({ list, loop, value }, environment) {
    environment.rollDice();
    const code = withKeys(loop, checked(value, environment).code, "rollWeighted", environment);
    return pickedFrom(list, code);
  },
};

const SLICE = { start: "int", "end?": "int" } as const;

export const LIST_METHODS: ReadonlyMap<string, Method> = new Map(
  Object.entries<Method>({
    includes: {
      parameters: { value: "any" },
      help: "Whether the value is in the list.",
      compile: search("bool", () => "true", "false"),
    },
    indexOf: {
      parameters: { value: "any" },
      help: "The index at which the value first comes, or -1.",
      compile: search("int", (index) => index, "-1"),
    },
    filter: {
      gives: "bool",
      help: "The members for which the function is true.",
      compilePass: ({ list, loop, value, hasRolled }, environment) => ({
        ...listFrom(list.type, filtered(loop, value, environment), environment, hasRolled),
        among: list.among,
      }),
    },
    map: {
      gives: "any",
      help: "What the function gives for each member.",
      compilePass: ({ loop, value, hasRolled }, environment) =>
        listFrom(listOf(value.type), mapped(loop, checked(value, environment), environment), environment, hasRolled),
    },
    some: {
      gives: "bool",
      help: "Whether the function is true for any member.",
      compilePass: ({ loop, value }, environment) => ({
        type: "bool",
        code: runLoop(filtered(loop, value, environment), environment, { each: "return true", last: "false" }),
      }),
    },
    every: {
      gives: "bool",
      help: "Whether the function is true for all members.",
      compilePass({ loop, value }, environment) {
        const failing = filtered(loop, { type: "bool", code: `(!${value.code})` }, environment);
        return { type: "bool", code: runLoop(failing, environment, { each: "return false", last: "true" }) };
      },
    },
    count: {
      gives: "bool",
      help: "How many members the function is true for.",
      compilePass: ({ loop, value }, environment) => ({
        type: "int",
        code: countOf(filtered(loop, value, environment), environment),
      }),
    },
    find: {
      gives: "bool",
      help: "The first member for which the function is true. With no such member: none for entities, and otherwise a fault.",
      compilePass({ list, loop, value }, environment) {
        const parts = { each: `return ${loop.item}`, last: noMember(list, "unmatched", environment) };
        return pickedFrom(list, runLoop(filtered(loop, value, environment), environment, parts));
      },
    },
    findIndex: {
      gives: "bool",
      help: "The index of the first member for which the function is true, or -1.",
      compilePass({ loop, value }, environment) {
        const index = environment.local("p");
        const passing = filtered(withIndex(loop, index), value, environment);
        return { type: "int", code: runLoop(passing, environment, { each: `return ${index}`, last: "-1" }) };
      },
    },
    minBy: {
      gives: "any",
      help: "The first member for which the function gives the least. For an empty list: none for entities, and otherwise a fault.",
      compilePass: extreme("<"),
    },
    maxBy: { gives: "any", help: "The same for the most.", compilePass: extreme(">") },
    sortBy: {
      gives: "any",
      help: "The members in order of what the function gives, least first. Ties keep their order.",
      compilePass: ({ list, loop, value }, environment) => ({
        type: list.type,
        code: withKeys(loop, orderOf(value, environment), "sortedByKeys", environment),
      }),
    },
    reversed: { parameters: {}, help: "The members, last first.", compile: operation("reversedList") },
    slice: {
      parameters: SLICE,
      help: "The members from `start` up to but not including `end`. A negative index counts from the end.",
      compile: operation("sliceList"),
    },
    join: {
      parameters: { "between?": "text" },
      help: "The members as one text, with `between` or a comma between them.",
      compile([list, between], environment) {
        const loop = loopOf(list!, environment);
        const text = convert({ type: itemType(list!.type)!, code: loop.item }, "text", environment);
        const [local, index] = [environment.local("p"), environment.local("p")];
        const code = runLoop(withIndex(loop, index), environment, {
          first: `let r="";const ${local}=${between?.code ?? '","'};`,
          each: `r=sized(${index}?r+${local}+${text.code}:${text.code},${environment.self()})`,
          last: "r",
        });
        return { type: "text", code };
      },
    },
  }),
);

const PART = { part: "text" } as const;

export const TEXT_METHODS: ReadonlyMap<string, Method> = new Map(
  Object.entries<Method>({
    slice: {
      parameters: SLICE,
      help: "The characters from `start` up to but not including `end`. A negative index counts from the end.",
      compile: operation("sliceText"),
    },
    includes: {
      parameters: PART,
      help: "Whether the part is in the text.",
      compile: operation("textIncludes", "bool"),
    },
    startsWith: {
      parameters: PART,
      help: "Whether it begins with the part.",
      compile: operation("textStartsWith", "bool"),
    },
    endsWith: { parameters: PART, help: "Whether it ends with the part.", compile: operation("textEndsWith", "bool") },
    split: {
      parameters: { between: "text" },
      help: 'The pieces on either side of each `between`. With `""`, the characters.',
      compile: operation("splitText", "text[]"),
    },
    trim: {
      parameters: {},
      help: "The text without spaces or line breaks at its ends.",
      compile: operation("trimText"),
    },
    toLowerCase: { parameters: {}, help: "The text in small letters.", compile: operation("lowerText") },
    toUpperCase: { parameters: {}, help: "The text in capitals.", compile: operation("upperText") },
    padStart: {
      parameters: { length: "int", "filler?": "text" },
      help: "The text with `filler`, or spaces, before it to make it this many characters long.",
      compile: operation("padText"),
    },
  }),
);

export function methodsOf(type: ValueType): ReadonlyMap<string, Method> | undefined {
  return itemType(type) ? LIST_METHODS : type === "text" ? TEXT_METHODS : undefined;
}
