import type { ActiveNode } from "../engine/active-node.ts";
import type { Engine } from "../engine/engine.ts";
import { messageOf } from "../engine/fault.ts";
import { dropNotice, type Service } from "../engine/options.ts";
import { nodePath, nodeUid, NONE } from "../engine/program.ts";
import { same } from "../values/types.ts";
import { type Audience, audienceTest, type Recipient } from "./audience.ts";
import { type Call, scriptCall } from "./call.ts";
import { type EventScript, eventTable, type Precached } from "./event-table.ts";
import { type ClientSet, LastingCalls } from "./lasting.ts";

export interface Route {
  readonly audience: Audience;
  readonly reliable: boolean;
  /** Replaces an unsent event with the same name and invoker. */
  readonly update?: boolean;
}

/** The logic of a node whose calls can last. */
export interface LastingLogic {
  /** A saved call, as the node would make it now. Throws the reason if it cannot carry on. */
  revise?(node: ActiveNode, call: Call): Call;
  /** For a lasting message: the fields of the message that ends it, as the node's `stop` would. */
  stopFields?(node: ActiveNode, call: Call): Call["fields"];
}

export interface SavedCall extends Omit<Call, "node" | "script"> {
  /** Its node's identity, and what people call that node if it differs. */
  readonly path?: string;
  readonly label?: string;
  readonly clients: ClientSet;
}

/** A lasting call that an edit has changed: what it was, and its key now. */
export interface Revision {
  readonly before: Call;
  readonly key: string;
}

/** What was thrown, as the end of a sentence. */
export function reasonOf(thrown: unknown): string {
  return messageOf(thrown).replace(/\.$/, "");
}

export function describeCall({ name, path, label = path }: Pick<SavedCall, "name" | "path" | "label">): string {
  return `the ${name} of ${label}`;
}

/** What effect and message nodes call, on either side. It knows which lasting calls are on, and saves them. */
export abstract class Playback<Packed = unknown> implements Service {
  /** The precached scripts. The first has index 1. */
  readonly table: EventScript[];
  readonly lasting = new LastingCalls();

  constructor(protected readonly engine: Engine) {
    this.table = [...eventTable(engine.whole)];
  }

  /** A call in the form that reaches clients. Throws if it cannot be sent. */
  abstract pack(call: Call): Packed;

  abstract send(call: Call, route: Route, packed?: Packed): void;

  protected abstract clients(): Iterable<Recipient>;

  /** The script of a node that has `precache`. */
  scriptOf({ linked }: Pick<ActiveNode, "linked">): EventScript {
    const { script } = linked as unknown as Precached;
    return typeof script === "number" ? this.table[script - 1]! : script;
  }

  /** The clients that a call would reach now. */
  recipients(audience: Audience): Recipient[] {
    const whyNot = audienceTest(this.engine, audience);
    return [...this.clients()].filter((client) => !whyNot(client));
  }

  /** The clients, present and to come, that a lasting call is for. With one client, that is all or none. */
  clientSetOf({ only, except }: Audience): ClientSet {
    return { allBut: this.recipients({ only, except }).length > 0, ids: [] };
  }

  holds(): string[] {
    return [...new Set(this.saveLasting().map(describeCall))];
  }

  /** The call that ends a lasting one, when its level or its entity goes. */
  protected stopFor(call: Call): Call {
    const { node, script, fields, owner } = call;
    if (script) return scriptCall(node, script, "stop", { key: fields.key!, ...(owner && { entity: owner.id }) });
    const sender = this.engine.nodes[node]!;
    return { ...call, action: "stop", fields: (sender.type as LastingLogic).stopFields!(sender, call) };
  }

  protected pathOf(node: number): string | undefined {
    return node === NONE ? undefined : nodeUid(this.engine.tables, this.engine.nodes[node]!.index);
  }

  /** The nodes that are not muted, by their paths. */
  protected liveNodes(): Map<string | undefined, ActiveNode> {
    const live = this.engine.nodes.filter(({ row, position }) => row.state !== position);
    return new Map(live.map((node) => [this.pathOf(node.position), node]));
  }

  protected saveCall({ node, script: _script, ...call }: Call, clients: ClientSet): SavedCall {
    const path = this.pathOf(node);
    const label = path && nodePath(this.engine.tables, this.engine.nodes[node]!.index);
    return { ...call, path, ...(label !== path && { label }), clients };
  }

  protected saveLasting(): SavedCall[] {
    const { lasting } = this;
    return lasting.keys().flatMap((key) => lasting.callsUnder(key).map((entry) => this.saveCall(...entry)));
  }

  /** Carries each call on as its node would make it now, or drops it. Returns what clients must be told of. */
  protected loadLasting(
    saved: readonly SavedCall[],
    dropped: Set<string>,
    apply = this.lasting.apply.bind(this.lasting),
  ): Revision[] {
    const nodes = this.liveNodes();
    const revisions = new Map<string, Revision>();
    for (const { path, label, clients, ...call } of saved) {
      const node = nodes.get(path);
      const before = { ...call, node: node?.position ?? NONE };
      let after: Call | undefined;
      try {
        const revised = (node?.type as LastingLogic | undefined)?.revise?.(node!, before);
        if (revised?.name !== before.name) throw new Error("the node is gone");
        this.pack(revised);
        apply((after = revised), clients);
      } catch (thrown) {
        dropped.add(dropNotice(describeCall({ ...call, path, label }), reasonOf(thrown)));
      }
      const contentOf = (each?: Call): unknown =>
        each && [
          each.key,
          Object.keys(each.fields)
            .sort()
            .map((name) => [name, each.fields[name]]),
        ];
      if (!same(contentOf(before), contentOf(after)) && !revisions.has(before.key!))
        revisions.set(before.key!, { before, key: (after ?? before).key! });
    }
    return [...revisions.values()];
  }
}
