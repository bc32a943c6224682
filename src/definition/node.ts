import type { Declarations } from "../document/declarations.ts";
import type { Diagnostic } from "../document/diagnostics.ts";
import type { FieldValue, RowDocument } from "../document/schema.ts";
import type { EventScript } from "../runtime/effects/event-table.ts";
import type { ServiceType } from "../runtime/engine/options.ts";
import type { Side } from "../runtime/engine/program.ts";
import { type Run, Slot } from "../runtime/engine/run.ts";
import type { SavedNode } from "../runtime/engine/snapshot-format.ts";
import type { HostValue, Json, Value, ValueType } from "../runtime/values/types.ts";
import type { ArrivalValues, LiteralValues, NodeContext, ReadoutContext } from "./context.ts";
import type { Explain } from "./explain.ts";
import type { IconName } from "./icons.ts";
import type { FieldSpec, InputSpec, OutputSpec, RowsSpec } from "./ports.ts";

export const NODE_KINDS = ["source", "condition", "waiting", "state", "entity", "effect", "structure"] as const;

export type NodeKind = (typeof NODE_KINDS)[number];
export type FieldSpecs = Readonly<Record<string, FieldSpec>>;

/** A node as the file has it, for the parts of a definition that run before the program does. */
export interface NodeView {
  readonly id: string;
  readonly rows: readonly RowDocument[];
  readonly declarations: Declarations;
  /** Whether the file gives the field a value or a wire. */
  has(field: string): boolean;
  /** The field's value or default, or undefined if it is computed. */
  literal(field: string): HostValue | undefined;
  /** The same, for a field that holds a name. Empty if it does not. */
  name(field: string): string;
  /** Whether a row's value is an expression or has a wire. */
  isComputedRow(id: string): boolean;
  /** The field as a designer would read it: a literal with its unit, an expression, or where its wire comes from. */
  show(field: string): string;
}

/** Ports that depend on a node's fields or on the file. Each entry adds to, or replaces, the definition's own. */
export interface DynamicShape {
  readonly fields?: FieldSpecs;
  readonly inputs?: Readonly<Record<string, InputSpec>>;
  readonly outputs?: Readonly<Record<string, OutputSpec>>;
  /** The definition's own outputs and readouts that it does not have. */
  readonly without?: readonly string[];
  /** Any of these may have a row, which is then read. The rest have none. */
  readonly settings?: ReadonlyMap<string, ValueType>;
  /** The rows are exactly these arguments. One that the file leaves out is zero. */
  readonly arguments?: ReadonlyMap<string, ValueType>;
}

export interface ReadoutSpec<Fields extends FieldSpecs = FieldSpecs, Memory = unknown> {
  readonly type: ValueType;
  readonly help: string;
  /** Fields that it needs, computed for the signal of whoever reads it. */
  readonly reads?: readonly string[];
  read(node: ReadoutContext<Fields, Memory>): Value;
}

/** A palette entry that adds the node with some of it filled in. */
export interface Preset {
  readonly title: string;
  readonly help: string;
  readonly keywords?: readonly string[];
  readonly fields?: Readonly<Record<string, FieldValue>>;
  readonly rows?: readonly RowDocument[];
}

/** What the engine itself runs for a source. Its condition is the node's field `if`, when there is one. */
export type Source =
  | { kind: "conditional"; seconds: number; repeat: boolean }
  | { kind: "callback"; event: string; tag: string };

export interface LinkContext {
  readonly side: Side;
  /** A list in the program's `tables.shared`, which all nodes of this side can read and add to. */
  table(name: string): Json[];
}

export interface PrecacheContext {
  /** The node's identity, which no other node has. */
  readonly uid: string;
  /** The field's value or default as its type. Undefined if it is computed, or optional and not given. */
  literal(field: string): HostValue | undefined;
}

export type Problem = Pick<Diagnostic, "code" | "message" | "fix" | "subject" | "field" | "row"> & {
  severity?: Diagnostic["severity"];
};

export interface NodeDefinition<Fields extends FieldSpecs = FieldSpecs, Memory = unknown> {
  /** Its name in files. */
  readonly type: string;
  readonly title: string;
  /** By default, that of its kind. */
  readonly icon?: IconName;
  readonly kind: NodeKind;
  readonly help: string;
  /** Other words that find it in a search. */
  readonly keywords?: readonly string[];
  readonly presets?: readonly Preset[];
  /** What a node fresh from the palette holds. */
  readonly starter?: Pick<Preset, "fields" | "rows">;
  /** The only side that it can be on. */
  readonly side?: Side;

  readonly fields?: Fields;
  readonly rows?: RowsSpec;
  /** By default `in`, or none for a source. */
  readonly inputs?: Readonly<Record<string, InputSpec>>;
  /** By default `out`. */
  readonly outputs?: Readonly<Record<string, OutputSpec>>;
  readonly readouts?: Readonly<Record<string, ReadoutSpec<Fields, NoInfer<Memory>>>>;
  shape?(node: NodeView): DynamicShape;
  /** One line for its face, such as "every 2 s". */
  summary(node: NodeView): string;
  /** A few words on its running state under one key, such as "2 of 5". */
  status?(node: ReadoutContext<Fields, NoInfer<Memory>>): string | undefined;
  /** Its part in the answers to Why. */
  readonly explain?: NoInfer<Explain<Fields, Memory>>;
  /** It is on until a signal reaches its `stop` input. */
  lasts?(node: NodeView): boolean;
  /** Whether a signal can wait in it. By default, if one of its outputs `waits`. */
  holdsSignals?(node: NodeView): boolean;
  /** Mistakes that the specs of its fields cannot express. */
  check?(node: NodeView): Problem | undefined;

  /** Plain data, made when a key is first used. */
  memory?(fields: LiteralValues<Fields>): Memory;
  /** What a signal at each input does. `row` serves rows that are inputs. */
  readonly on?: Readonly<
    Record<string, (node: NodeContext<Fields, NoInfer<Memory>>, values: ArrivalValues<Fields>, input: string) => void>
  >;
  /**
   * Named steps, for `next`, `wait` and a run's alarm or watch. The engine also calls these, where they exist:
   * - `setup` and `start`: before and after the events due at time 0. `start` again whenever its state is entered,
   *   and both when a snapshot from before an edit to the node is loaded;
   * - `stop`: when its state is left;
   * - `entityChanged`, with an entity that has been added, removed or tagged;
   * - `putAway` and `bringBack`: when its level is left and remembered, and when that is entered again. The first gets a
   *   function that says whether an entity stays in the world. The second gets the microseconds that have passed, to add
   *   to any times in its memory. The engine moves its runs on;
   * - `heard`, with the RaisedEvent whose index `link` returned, after that event's handlers.
   */
  readonly steps?: Readonly<Record<string, (node: NodeContext<Fields, NoInfer<Memory>>, data: never) => void>>;
  /** The priority of its runs, if it has no `priority` field. */
  readonly priority?: number;
  /** It cannot be in a behaviour, because the game has one of it. */
  readonly isSingle?: boolean;
  /** Its runs go on when its state is left, as memory does. */
  readonly outlastsState?: boolean;
  readonly services?: readonly ServiceType[];
  /** Compile-time work. The node finds the result in `node.linked`. */
  link?(node: NodeView, context: LinkContext): Json;
  /** @internal The playback event that it plays. `node.linked` is then a `Precached`, with these `settings`. */
  precache?(node: NodeView, context: PrecacheContext): Omit<EventScript, "hash"> & { settings?: Json };
  /** Called for each of its runs when a snapshot is loaded. To have the run dropped and listed, it returns the reason. */
  restored?(run: Run): string | void;
  /** Called just before any of its runs ends, however that comes about. */
  ending?(run: Run): void;
  /** @internal Called just before what it keeps under a key is dropped. */
  forgotten?(slot: Slot): void;
  /** Whether its `entityChanged` step has anything to do. By default it has. */
  followsEntities?(fields: LiteralValues<Fields>): boolean;
  /** @internal Turns what an older release saved of it into what it keeps now. */
  migrate?(saved: SavedNode): SavedNode;

  /** @internal For the sources that are conditional events or callbacks. */
  source?(node: NodeView): Source | undefined;
  /** @internal For structural nodes: the code for a signal at an input, in place of `on`. */
  emit?(code: Emitter, node: NodeView): string;
  /** @internal The parts that the compiler itself knows how to play. */
  readonly role?: "formula" | "state" | "subgraph" | "subgraphInput" | "subgraphOutput";
}

/** A definition with its own types forgotten, as libraries and programs hold it. */
export type NodeType = NodeDefinition;

export type NodeLibrary = ReadonlyMap<string, NodeType>;

/** Describes a kind of node. The types that its logic sees are inferred from `fields` and `memory`. */
/* @__NO_SIDE_EFFECTS__ */
export function defineNode<const Fields extends FieldSpecs, Memory = undefined>(
  definition: NodeDefinition<Fields, Memory>,
): NodeType {
  return definition as unknown as NodeType;
}

/** What a structural node uses to write the code for one of its inputs. Every string here is JavaScript. */
export interface Emitter {
  /** An expression for the field's value. */
  field(name: string): string;
  /** An expression for the value of a row's computed field. */
  row(id: string): string;
  /** Statements that leave by an output, with expressions for the values that it adds. They do not return. */
  go(output: string, values?: ReadonlyMap<string, string>): string;
  /** Statements that cross into or out of a subgraph, taking the rows' values along. They do not return. */
  cross(): string;
  /** A statement that writes a variable; `of` is the entity, for a per-entity one. */
  write(variable: string, value: string, of: string): string;
}
