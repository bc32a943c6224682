import type { ScenarioInput } from "../../document/schema.ts";
import type { Method } from "../recording/methods.ts";
import type { Input } from "../recording/steps.ts";
import { inputText } from "../why/words.ts";

const MOST_NAMED = 3;

/** The same call as a scenario would make it, if one can. Its values are whatever the game passed. */
function asScenarioInput(method: string, [first, second, third, fourth]: readonly unknown[]): object | undefined {
  if (method === "emit") return { ...(third as object), emit: first };
  if (method === "set" && typeof first === "string") return { set: { [first]: second }, of: third };
  if (method === "set") return { set: first, of: second };
  if (method === "move") return { move: second, of: first };
  if (method === "add") return { ...(second as object), add: first };
  if (method === "remove") return { remove: first };
  if (method === "tag") return { [third === false ? "untag" : "tag"]: second, of: first };
  if (method === "enterLevel") return { level: first };
  if (method === "finish") return { finish: first, of: second, exit: fourth };
  return method === "fail" ? { fail: first, of: second } : undefined;
}

function callText(method: Method, args: readonly unknown[]): string | undefined {
  if (method === "client.tick" || method === "whenIdle") return undefined;
  const name = String(args[0]);
  if (method === "receive") return `A packet came from ${name}`;
  if (method === "connect" || method === "disconnect") return `${name} ${method}ed`;
  if (method === "client.raise") return `The client raised ${name}`;
  if (method === "client.emit") return `The game raised ${name} on the client`;
  const input = asScenarioInput(method.split(".").at(-1)!, args);
  return input ? inputText(input as ScenarioInput) : `The game called ${method}`;
}

/** A recorded input in a designer's words. Ticks, moves and calls that the game's own graph refused have none. */
export function recordedText(input: Input): string | undefined {
  if (input.kind === "tick" || input.kind === "moves" || input.wasRefused) return undefined;
  if (input.kind === "call") return callText(input.method, input.args);
  const texts = input.inputs.flatMap((each) => recordedText(each) ?? []);
  const more = texts.length > MOST_NAMED ? `; and ${texts.length - MOST_NAMED} more` : "";
  return texts.length > 0 ? texts.slice(0, MOST_NAMED).join("; ") + more : undefined;
}
