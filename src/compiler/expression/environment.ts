import type { Declarations } from "../../document/declarations.ts";
import type { HostValue, ValueType } from "../../runtime/values/types.ts";

/**
 * A checked expression. Its code can stand as an operand with no further brackets. It holds nothing from the file but
 * constants' marks, and may use `m` (the engine), `s` (the signal), `N` and `V` (the variables) and `u` (a scratch).
 */
export interface Typed {
  readonly type: ValueType;
  readonly code: string;
  readonly literal?: HostValue;
  /** Arithmetic that may have overflowed, and is checked where it is used. */
  readonly unchecked?: boolean;
  /** For text that is one of several colours written out: code for it as a colour. */
  readonly asColor?: string;
  /** Its code is the name of a value that has already been computed. */
  readonly isNamed?: boolean;
  /** Computing it can fault. Known only for the value of a whole field. */
  readonly canFault?: boolean;
  /** For a list: cheaper code for its length than making it. */
  readonly length?: string;
  /** It is exactly the signal's `who`. */
  readonly isWho?: boolean;
}

/** What the place of an expression gives it. The methods throw a FieldError for a mistake. */
export interface Environment {
  readonly declarations: Declarations;
  /** Code for the node to blame for a fault. */
  self(): string;
  constant(value: HostValue): string;
  /** A formula row, a signal value or a variable. */
  name(name: string): Typed;
  /** `id.output`, or undefined if no such node has such an output. */
  nodeValue(id: string, output: string): Typed | undefined;
  /** Notes that the result depends on a channel, for this entity if one is given. */
  reads(channel: number, entity?: Typed): void;
  /** Refuses, where one roll could show two values. */
  rollDice(): void;
}
