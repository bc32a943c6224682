import { valueNameProblem } from "../../document/names.ts";
import type { CuewireDocument } from "../../document/schema.ts";
import { isStandard } from "../../runtime/messages/arguments.ts";
import { declaredCodec } from "../../runtime/messages/codec/declared.ts";
import { MessageError } from "../../runtime/messages/format/error.ts";
import { DEFAULT_GAME } from "../../runtime/messages/format/profiles.ts";
import { checkHooks } from "./check-hooks.ts";
import type { CheckedSide } from "./check-side.ts";
import type { Reporter } from "./reporter.ts";

/** The ports and values that the nodes for declared messages have already. */
const TAKEN = ["in", "out", "message", "to", "players", "reliable", "recipients", "sent"];

function checkDeclared(document: CuewireDocument, reporter: Reporter): void {
  const { messageProfile = DEFAULT_GAME, messages = [] } = document;
  const seen = new Set<string>();
  for (const [i, declaration] of messages.entries()) {
    const { name, args = {} } = declaration;
    const at = (key: string): { path: string } => ({ path: `messages[${i}].${key}` });
    const problem =
      name.trim() === "" ? "is empty" : seen.has(name) ? "is used twice" : isStandard(name) && "is built in";
    seen.add(name);
    if (problem) reporter.badName(at("name"), name, `The name "${name}" ${problem}.`);
    for (const arg of Object.keys(args)) {
      const wrong = TAKEN.includes(arg) ? "is the name of a port of the message nodes" : valueNameProblem(arg);
      if (wrong) reporter.badName(at("args"), arg, `The argument "${arg}" of "${name}" ${wrong}.`);
    }
    try {
      declaredCodec(messageProfile, declaration);
    } catch (thrown) {
      if (!(thrown instanceof MessageError)) throw thrown;
      reporter.error(at("bits"), "bad-value", thrown.message);
    }
  }
}

/** Checks a file's own messages, and what its hooks do. */
export function checkMessages(
  document: CuewireDocument,
  server: CheckedSide,
  client: CheckedSide,
  reporter: Reporter,
): void {
  checkDeclared(document, reporter);
  for (const side of [server, client]) checkHooks(side, reporter);
}
