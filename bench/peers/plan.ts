/** A graph in terms that every contender has, so that all of them are built from one description. */

/** A constant, the event's argument, or the id of a data node. */
export type Operand = number | string;

export const ARGUMENT = "argument";

export type Operator = "+" | "-" | "*" | ">";

export type PlanNode = { id: string } & (
  | { op: "event"; next: string }
  | { op: "timer"; seconds: number; priority: number; next: string }
  | { op: "poll"; if: string; next: string }
  | { op: "branch"; if: string; yes?: string; no?: string }
  | { op: "set"; variable: string; value: Operand; next?: string }
  /** Adds 1 to a variable. */
  | { op: "count"; variable: string }
  | { op: "get"; variable: string }
  | { op: Operator; a: Operand; b: Operand }
);

export interface Plan {
  variables: string[];
  nodes: PlanNode[];
  /** Every data node is needed at every step, which suits a peer that evaluates them all once. */
  dataflow?: boolean;
  /** Cuewire must evaluate every condition at every tick, as the peers do, and not let false ones sleep. */
  poll?: boolean;
}

/** A loaded graph, driven through its own public interface. */
export interface Instance {
  emit(event: string, argument: number): void;
  /** Advances 1/60 s. */
  tick(): void;
  get(variable: string): number;
  set(variable: string, value: number): void;
}

export interface Contender {
  /** The graph as a file in the contender's own format. */
  save(plan: Plan): string | Promise<string>;
  load(text: string, plan: Plan): Instance | Promise<Instance>;
}

/** The same plan with each `count` spelt out, for peers that have no such node. */
export function withoutCounts(nodes: readonly PlanNode[]): PlanNode[] {
  return nodes.flatMap((node): PlanNode[] => {
    if (node.op !== "count") return [node];
    const { id, variable } = node;
    return [
      { id: `${id}Old`, op: "get", variable },
      { id: `${id}New`, op: "+", a: `${id}Old`, b: 1 },
      { id, op: "set", variable, value: `${id}New` },
    ];
  });
}

/** For each node, the event whose argument it sees: the last one listed before it. */
export function eventsOf(nodes: readonly PlanNode[]): Map<string, string> {
  let event = "";
  return new Map(nodes.map((node) => [node.id, (event = node.op === "event" ? node.id : event)]));
}
