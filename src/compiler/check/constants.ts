import type { HostValue } from "../../runtime/values/types.ts";

/** Stands either side of a constant's number in code. Nothing else that the compiler prints contains it. */
export const MARK = "@";

/** Holds every value that generated code needs. Code refers to them by mark, so no text from a file is ever in it. */
export class ConstantPool {
  readonly values: HostValue[] = [];

  mark(value: HostValue): string {
    return `${MARK}${this.values.push(value) - 1}${MARK}`;
  }
}

/** JSON that is also safe as JavaScript, even inside an HTML script element. */
export function toSource(value: unknown): string {
  return JSON.stringify(value).replace(
    /[<\u2028\u2029]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}
