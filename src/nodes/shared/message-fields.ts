/** For the nodes whose `message` field names any message, standard or declared. */
import type { DynamicShape, NodeView } from "../../definition/node.ts";
import type { FieldSpec } from "../../definition/ports.ts";
import type { Arguments } from "../../runtime/messages/arguments.ts";
import { fileCatalog } from "../../runtime/messages/catalog.ts";

export const message = {
  type: "text",
  mode: "literal",
  refers: "message",
  help: "A standard message, or one that the file declares.",
} as const satisfies FieldSpec;

/** The `message` field, offering this file's messages. */
export function messageChoices(node: NodeView): DynamicShape["fields"] {
  return { message: { ...message, choices: fileCatalog(node.declarations).names } };
}

export function messageArguments(node: NodeView): Arguments {
  return fileCatalog(node.declarations).argumentsOf(node.name("message"));
}
