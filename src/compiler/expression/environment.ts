import type { DataType } from "../../document/data-types.ts";
import type { Declarations } from "../../document/declarations.ts";
import { FieldError, type Subject } from "../../document/diagnostics.ts";
import type { NameId } from "../../document/name-ids.ts";
import type { HostValue, ValueType } from "../../runtime/values/types.ts";

/**
 * A checked expression. Its code can stand as an operand with no further brackets. It holds nothing from the file but
 * constants' marks, and may use `m` (the engine), `s` (the signal), `N` and `V` (the variables), `D` (the data) and `u` (a scratch).
 */
export interface Typed {
  readonly type: ValueType;
  readonly code: string;
  readonly literal?: HostValue;
  /** Arithmetic that may have overflowed, and is checked where it is used. */
  readonly unchecked?: boolean;
  /** For text that is one of several colours written out: code for it as a colour. */
  readonly asColor?: string;
  /** For text that is written out, or a choice or a list of such: the same as values of an enum or rows of a table. */
  readonly asData?: (type: ValueType) => Typed;
  /** For a row's id: the row. */
  readonly idOf?: Typed;
  /** It is the bare name of an enum or a table. */
  readonly allOf?: DataType;
  /** Its code is the name of a value that has already been computed. */
  readonly isNamed?: boolean;
  /** Computing it can fault. Known only for the value of a whole field. */
  readonly canFault?: boolean;
  /** For a list: cheaper code for its length than making it, and how to go through it without making it. */
  readonly length?: string;
  readonly loop?: Loop;
  /** For a vector: its three numbers, which cost less than making it. */
  readonly axes?: Axes;
  /** For a position: the code of the entity that it is of. For a distance: its two ends. */
  readonly positionOf?: string;
  readonly between?: readonly [Typed, Typed];
  /** For a condition: it can be true only while this distance is at most this far. */
  readonly within?: { readonly between: readonly [Typed, Typed]; readonly radius: string };
  readonly origin?: ValueOrigin;
  /** It is exactly the signal's `who`, or the copy's `self`. */
  readonly isWho?: boolean;
  /** For an entity or a list of them: a tag or an id that each is known to have. */
  readonly among?: string;
}

/** For a value read from the signal: the outputs that it can come from, and its name there. */
export interface ValueOrigin {
  readonly suppliers: readonly unknown[];
  readonly name: string;
}

export interface Axes {
  /** Assignments that must come first, each followed by a comma. */
  readonly setup: string;
  /** Each may be used once. */
  readonly parts: readonly [x: string, y: string, z: string];
}

/** A list that has not been made: a loop over another, in which some statements skip or change each member. */
export interface Loop {
  /** Code for the list, and for its tag if it is that of a tag. */
  readonly source: string;
  readonly tag?: string;
  /** The name of the source's member. */
  readonly member: string;
  /** Statements before the loop, and in it. */
  readonly before: string;
  readonly statements: string;
  /** The name of this list's member, after those statements. */
  readonly item: string;
  /** No member passes that is further than this from the point. */
  readonly near?: { readonly point: Axes; readonly radius: string };
}

/** `number` is an int or a float, kept as it is. `list` is any list. */
export type ParameterType = ValueType | "number" | "list" | "any";

export interface ExpressionFunction {
  /** In order. A name ending in `?` may be left out, and one ending in `...` repeats. */
  readonly parameters: Readonly<Record<string, ParameterType>>;
  /** What a text parameter names, such as a `zone` or a `tag`. */
  readonly refers?: Readonly<Record<string, string>>;
  readonly help: string;
  /** Its arguments have already been converted to the parameters' types. */
  compile(args: readonly Typed[], environment: Environment): Typed;
}

/** A name as it stands in an expression's text. */
export interface Word {
  readonly name: string;
  readonly start: number;
  readonly end: number;
  /** It is a quoted string, and the range takes in the quotes. */
  readonly isQuoted?: boolean;
}

/** What a name turned out to mean. */
export interface Meaning {
  /** What it names: a kind of declaration, `node`, `value` (on a signal or of a node), `row`, `tag` and so on. */
  readonly kind: string;
  /** Several, where different paths supply a signal value. None, where the name is a mistake. */
  readonly targets: readonly NameId[];
  readonly type?: ValueType;
  /** For the `a` of `a.b`, unless it is a value: the `b`, and where it ends. */
  readonly member?: { readonly name: string; readonly end: number };
}

/** Something that could be typed at the cursor. */
export interface Candidate {
  readonly name: string;
  /** `value` for anything that has one as it stands. Otherwise what it names, such as `function` or `zone`. */
  readonly kind: string;
  readonly type?: ValueType;
  readonly help?: string;
  /** For something that is called: its parameters' types, by name. */
  readonly parameters?: Readonly<Record<string, string>>;
}

/** Hears what each name in an expression means. While one is listening, the check carries on past mistakes. */
export interface NameListener {
  found(word: Word, meaning: Meaning): void;
  /** An offset into the text. `offer` is told what could stand in place of the word there, or for a quoted word, its kind. */
  readonly cursor?: number;
  offer?(word: Word, candidates: Candidate[] | string): void;
}

/** What the place of an expression gives it. The methods throw a FieldError for a mistake. */
export interface Environment {
  readonly declarations: Declarations;
  readonly listener: NameListener | undefined;
  /** The expression is a condition, which sees entities where they were when the tick began. */
  readonly isRechecked: boolean;
  /** How many rolls of the dice have been compiled. */
  readonly rolls: number;
  /** A new name for a local. One that starts with `v` is declared by the function that it is assigned in. */
  local(prefix: "v" | "p"): string;
  /** Code for the node to blame for a fault. */
  self(): string;
  constant(value: HostValue): string;
  /** A formula row, a signal value or a variable. In `word.member`, `member` is given too. */
  name(word: Word, member?: Word): Typed;
  /** `id.output`, or undefined if no such node has such an output. */
  nodeValue(id: Word, output: Word): Typed | undefined;
  /** What `name` would accept, and then what `nodeValue` would, as `id.output`. */
  candidates(): Candidate[];
  /** Notes that a word names a variable or a query, or that a quoted one names something of any kind. */
  refer(kind: string, word: Word): void;
  /** Notes that the result depends on a channel, for this entity if one is given. */
  reads(channel: number, entity?: Typed): void;
  /** The positions of the behaviours' states that have this id. The result depends on them, for this entity. */
  statesNamed(name: string, entity: Typed): number[];
  /** Refuses, where one roll could show two values. */
  rollDice(): void;
}

/** Says which word of the expression an error's subject is. The reporter adds the path to the expression. */
export function atWord({ start, end, isQuoted }: Word, error: FieldError, more?: Partial<Subject>): FieldError {
  if (error.subject) Object.assign(error.subject, more, { at: { path: [], range: [start, end], isQuoted } });
  return error;
}
