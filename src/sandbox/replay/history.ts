import type { FlowNode, Port } from "../../runtime/compiler/flow.ts";
import type { Call } from "./calls.ts";
import type { Brief } from "./seen.ts";
import { latestOf, type Step } from "./step.ts";

/** The latest of everything that has happened at one node. */
export class NodeHistory {
  /** By port. */
  readonly steps: Map<Port, Step>;
  /** By field, row or data output. */
  readonly values: Map<string, Brief>;
  /** The arrival or resumption that it is acting on. */
  entered: Step | undefined;
  stop: Step | undefined;
  fault: Step | undefined;
  /** Its last playback call or message, and the last that was lost on its way to someone. */
  call: Call | undefined;
  lost: Call | undefined;

  constructor(
    /** Marks the one History that may write to it. */
    readonly owner: symbol,
    before?: NodeHistory,
  ) {
    this.steps = new Map(before?.steps);
    this.values = new Map(before?.values);
    this.entered = before?.entered;
    this.stop = before?.stop;
    this.fault = before?.fault;
    this.call = before?.call;
    this.lost = before?.lost;
  }

  /** Its latest arrival or firing. */
  get latest(): Step | undefined {
    return latestOf(this.steps.values());
  }
}

/** What has happened in one engine. A copy shares each node's history with the original until that node changes. */
export class History {
  readonly nodes: Map<FlowNode, NodeHistory>;
  /** The last raising of each event. */
  readonly events: Map<string, Step>;
  /** The last playing of each playback event, by which a client's hook knows of its own predictions. */
  readonly played: Map<string, Step>;
  private readonly mark = Symbol();

  /** `before` must not be written to afterwards. */
  constructor(before?: History) {
    this.nodes = new Map(before?.nodes);
    this.events = new Map(before?.events);
    this.played = new Map(before?.played);
  }

  at(port: Port): Step | undefined {
    return this.nodes.get(port.node)?.steps.get(port);
  }

  /** Of the uses of one node in a subgraph, the one that ran last. */
  lastUsed(uses: readonly FlowNode[]): FlowNode {
    return (uses.length > 1 && latestOf(uses.map((use) => this.nodes.get(use)?.latest))?.node) || uses[0]!;
  }

  toWrite(node: FlowNode): NodeHistory {
    let history = this.nodes.get(node);
    if (history?.owner !== this.mark) this.nodes.set(node, (history = new NodeHistory(this.mark, history)));
    return history;
  }
}
