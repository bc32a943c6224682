import type { HostValue, Value } from "../values/types.ts";
import type { ServiceType } from "./options.ts";
import type { Run, Slot } from "./run.ts";
import type { SavedNode } from "./snapshot-format.ts";

/** What a node keeps under one key, as readouts and `status` see it. It must not be changed. */
export interface NodeState<Fields = Readonly<Record<string, HostValue>>, Values = unknown, Memory = unknown> {
  readonly fields: Fields;
  readonly rows: readonly Readonly<Record<string, HostValue>>[];
  /** The fields that the readout `reads`. */
  readonly values: Values;
  readonly memory: Memory;
  readonly slot: Slot | undefined;
  readonly open: boolean;
  readonly micros: number;
  /** Says that the result moves with time alone, so that conditions reading it cannot sleep. */
  continuous(): void;
}

/** The part of a node's definition that a running game needs. `NodeDefinition` documents each key. */
export interface NodeLogic {
  readonly type: string;
  readonly kind: string;
  readonly role?: string;
  readonly priority?: number;
  readonly outlastsState?: boolean;
  readonly services?: readonly ServiceType[];
  readonly on?: Readonly<Record<string, (node: never, values: never, input: string) => void>>;
  readonly steps?: Readonly<Record<string, (node: never, data: never) => void>>;
  readonly readouts?: Readonly<Record<string, { read(node: never): Value }>>;
  memory?(fields: never): unknown;
  restored?(run: Run): string | void;
  ending?(run: Run): void;
  forgotten?(slot: Slot): void;
  followsEntities?(fields: never): boolean;
  migrate?(saved: SavedNode): SavedNode;
}

/** The nodes that a module exports, by any name, singly or in arrays. */
export function nodesIn<Node extends NodeLogic>(module: object): Node[] {
  const exported = new Set(Object.values(module).flat() as (Partial<Node> | null)[]);
  return [...exported].filter((value): value is Node => typeof value?.type === "string" && "kind" in value);
}
