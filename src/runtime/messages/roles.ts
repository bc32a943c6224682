import type { ActiveNode } from "../engine/active-node.ts";
import type { Engine } from "../engine/engine.ts";
import type { NodeLogic } from "../engine/node-logic.ts";

/** What a node does with messages: `edit` is changing or blocking the one that is being hooked. */
export type MessageRole = "send" | "hook" | "edit" | "receive";

/** In the order that they run. */
export const HOOK_MODES = ["intercept", "plain", "post"] as const;

export type HookMode = (typeof HOOK_MODES)[number];

/** Marks a node for the checker and the engine, which find the message that it names in its field `message`. */
/* @__NO_SIDE_EFFECTS__ */
export function withRole<Node extends NodeLogic>(messageRole: MessageRole, type: Node): Node {
  return Object.assign(type, { messageRole });
}

export function roleOf(type: NodeLogic): MessageRole | undefined {
  return (type as { messageRole?: MessageRole }).messageRole;
}

/** The nodes with a role, by the message that they name, in file order. */
export function nodesByMessage(engine: Engine, role: MessageRole): Map<string, ActiveNode[]> {
  const byMessage = new Map<string, ActiveNode[]>();
  for (const node of engine.nodes) {
    if (roleOf(node.type) !== role) continue;
    const name = node.fields.message as string;
    if (!byMessage.has(name)) byMessage.set(name, []);
    byMessage.get(name)!.push(node);
  }
  return byMessage;
}
