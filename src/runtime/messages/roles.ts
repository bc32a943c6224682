import type { NodeType } from "../definition/node.ts";

/** What a node does with messages: `edit` is changing or blocking the one that is being hooked. */
export type MessageRole = "send" | "hook" | "edit" | "receive";

export type HookMode = "plain" | "intercept" | "post";

/** All but a `send` node name their message in the literal field `message`, where they have one. */
/* @__NO_SIDE_EFFECTS__ */
export function withRole(messageRole: MessageRole, type: NodeType): NodeType {
  return Object.assign(type, { messageRole });
}

export function roleOf(type: NodeType): MessageRole | undefined {
  return (type as { messageRole?: MessageRole }).messageRole;
}
