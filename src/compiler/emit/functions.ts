import { type HostValue, isList } from "../../runtime/values/types.ts";
import { type ConstantPool, MARK, toSource } from "../check/constants.ts";
import { declareLocals } from "../expression/loops.ts";

/** Where one piece of code ended up: which function runs it, and where its constants begin. */
export interface Placed {
  code: number;
  constants: number;
}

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
      let body = pieces[0]!;
      for (const [column, value] of members[0]!.values.entries()) {
        const inPlace = !isList(value) && members.every(({ values }) => values[column] === value);
        body += (inPlace ? printConstant(value) : `k[b+${tabled.push(column) - 1}]`) + pieces[column + 1]!;
      }
      for (const { values, placed } of members) {
        placed.code = code;
        placed.constants = constants.length;
        for (const column of tabled) constants.push(values[column] as HostValue);
      }
      return `function(m,e,s){${localsFor(pieces.join(""), tabled.length > 0)}${body}}`;
    });
    return { source: `[\n${functions.join(",\n")}\n]`, constants };
  }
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
  return `${used.length > 0 ? `const ${used.join(",")};` : ""}${declareLocals(code)}`;
}
