import { type HostValue, isList } from "../../runtime/values/types.ts";
import { type ConstantPool, MARK, toSource } from "../check/constants.ts";
import { LOOP_END, LOOP_START } from "../expression/loops.ts";

/** Where one piece of code ended up: which function runs it, and where its constants begin. */
export interface Placed {
  code: number;
  constants: number;
}

const MARKED = new RegExp(`${MARK}(\\d+)${MARK}`, "g");
const INNERMOST_LOOP = new RegExp(`${LOOP_START}([^${LOOP_START}${LOOP_END}]*)${LOOP_END}`, "g");
const ZERO = "0".charCodeAt(0);

interface Family {
  /** The code between the constants. */
  readonly pieces: readonly string[];
  readonly members: { readonly values: readonly HostValue[]; readonly placed: Placed }[];
}

/**
 * Gathers generated functions. Those that differ only in their constants become one function, which V8 then compiles
 * once and finds hot. A constant that all of them agree on is printed in place, and the rest are read from a table.
 */
export class FunctionTable {
  private readonly families = new Map<string, Family>();

  constructor(private readonly pool: ConstantPool) {}

  /** `body` may use the locals that `Typed` lists, and `e` (its entry), `E` (all entries) and `S` (all layer shapes). */
  add(body: string): Placed {
    const values: HostValue[] = [];
    let shape = "";
    let from = 0;
    for (let at = body.indexOf(MARK); at >= 0; at = body.indexOf(MARK, from)) {
      shape += body.slice(from, ++at);
      let index = 0;
      for (; body[at] !== MARK; at++) index = index * 10 + body.charCodeAt(at) - ZERO;
      values.push(this.pool.values[index] as HostValue);
      from = at + 1;
    }
    shape += body.slice(from);
    let family = this.families.get(shape);
    if (!family) this.families.set(shape, (family = { pieces: shape.split(MARK), members: [] }));
    const placed = { code: 0, constants: 0 };
    family.members.push({ values, placed });
    return placed;
  }

  /** Prints the functions as an array expression, and fills in every `Placed`. */
  finish(): { source: string; constants: HostValue[] } {
    const constants: HostValue[] = [];
    const functions = Array.from(this.families.values(), ({ pieces, members }, code) => {
      const tabled: number[] = [];
      const printed = members[0]!.values.map((value, column) =>
        !isList(value) && members.every(({ values }) => values[column] === value)
          ? printConstant(value)
          : `k[b+${tabled.push(column) - 1}]`,
      );
      for (const { values, placed } of members) {
        placed.code = code;
        placed.constants = constants.length;
        for (const column of tabled) constants.push(values[column] as HostValue);
      }
      const body = pieces.reduce((before, piece, i) => `${before}${MARK}${i - 1}${MARK}${piece}`);
      return printFunction(body, tabled.length > 0).replace(MARKED, (_, column: string) => printed[Number(column)]!);
    });
    return { source: `[\n${functions.join(",\n")}\n]`, constants };
  }
}

/** Each loop in it becomes a function of its own. One made in place would be garbage at every call. */
function printFunction(code: string, readsConstants: boolean): string {
  const loops: string[] = [];
  const callOf = (_: string, loop: string): string => {
    const own = new Set(loop.match(/\b[ptv]\d+(?==[^=])/g));
    const given = new Set(loop.match(/\b[ptv]\d+\b/g)?.filter((name) => !own.has(name)));
    const call = `loop${loops.length}(${["m", "e", "s", ...given].join(",")})`;
    loops.push(`function ${call}{${localsFor(loop, readsConstants)}${loop}}`);
    return call;
  };
  let body = code;
  while (body.includes(LOOP_START)) body = body.replace(INNERMOST_LOOP, callOf);
  const main = `function(m,e,s){${localsFor(body, readsConstants)}${body}}`;
  return loops.length === 0 ? main : `(()=>{${loops.join("")}return ${main}})()`;
}

function printConstant(value: HostValue): string {
  return typeof value !== "number" ? toSource(value) : value < 0 ? `(${value})` : String(value);
}

const LOCALS = [
  ["N[", "N=m.numbers"],
  ["V[", "V=m.values"],
  ["W[", "W=m.written"],
  ["D[", "D=m.data.lists"],
  ["E[", "E=m.entries"],
  ["S[", "S=m.layerShapes"],
] as const;

/** `code` has no constants in it, since text from a file could look like anything. */
function localsFor(code: string, readsConstants: boolean): string {
  const used = LOCALS.filter(([use]) => code.includes(use)).map(([, declaration]): string => declaration);
  if (readsConstants) used.push("k=e.constants,b=e.base");
  const scratch = [...new Set(code.match(/(?<=[(,{;])(u|v\d+)(?==[^=])/g))];
  return (used.length > 0 ? `const ${used.join(",")};` : "") + (scratch.length > 0 ? `let ${scratch.join(",")};` : "");
}
