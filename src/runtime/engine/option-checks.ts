/** Checks of a game's options, where a slip would otherwise lose a save or an output in silence. */
import { checkKeys, checkType } from "./host-input.ts";

/** What `typeof` must give for each. One table serves a runtime, a server and a client, since a game may give the same object to each. */
export const OPTION_TYPES = {
  seed: undefined,
  snapshot: undefined,
  actions: "object",
  queries: "object",
  world: "object",
  onOutput: "function",
  sendEvery: "number",
  allowDownload: "boolean",
  raiseLimit: "object",
  onTraffic: "function",
  id: "string",
  transport: undefined,
  compile: "function",
  now: "number",
  onTrace: "function",
  onClientTrace: "function",
  standIns: "boolean",
  poll: "boolean",
};

/** Refuses a key that `types` lacks, and a value for which `typeof` gives another type. Null counts as left out. */
export function checkOptions(
  given: object | undefined,
  types: Readonly<Record<string, string | undefined>>,
  owner: string,
): void {
  checkKeys(given, Object.keys(types), "option", owner);
  for (const [name, value] of Object.entries(given ?? {}))
    if (value !== undefined && value !== null) checkType(value, types[name], `The option "${name}" of "${owner}"`);
}
