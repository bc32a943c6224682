/** For the nodes whose `message` field names any message, standard or declared. */
import type { DynamicShape, NodeView } from "../../definition/node.ts";
import type { FieldSpec } from "../../definition/ports.ts";
import type { Engine } from "../../runtime/engine/engine.ts";
import { fail } from "../../runtime/engine/fault.ts";
import type { Arguments } from "../../runtime/messages/arguments.ts";
import { fileCatalog } from "../../runtime/messages/catalog.ts";
import type { OpenMessage } from "../../runtime/messages/hooks.ts";
import { MESSAGE_HOOKS } from "../../runtime/messaging.ts";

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

/** The message whose hook is running. Faults if there is none. */
export function hookedMessage(engine: Engine): OpenMessage {
  return (
    engine.service(MESSAGE_HOOKS).open ??
    fail("No message is being hooked. This works only before a hook's first wait.")
  );
}
