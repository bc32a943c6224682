/** Checks of a server's and a client's options, where a slip would otherwise lift a limit in silence. */
import { checkKeys, checkType } from "../engine/host-input.ts";
import { checkOptions, OPTION_TYPES } from "../engine/option-checks.ts";
import type { RuntimeOptions } from "./network-playback.ts";
import type { ClientOptions } from "./remote-client.ts";

type OptionName = Exclude<keyof RuntimeOptions | keyof ClientOptions, "simulated" | "refresh" | "serverLevel">;

/** Refuses what is not a number from 0 to `most`. */
export function checkAmount(given: unknown, what: string, most = Infinity): void {
  checkType(given, "number", what);
  const amount = given as number;
  if (amount < 0 || Number.isNaN(amount)) throw new RangeError(`${what} must be 0 or more, not ${amount}.`);
  if (amount > most) throw new RangeError(`${what} is too large: ${amount}.`);
}

export function checkTransport(transport: { send?: unknown } | undefined): void {
  if (typeof transport?.send !== "function") throw new TypeError("A transport must have send(bytes, reliable).");
}

/** `owner` is what the game gave them to. */
export function checkNetworkOptions(options: object | undefined, owner: string): void {
  checkOptions(options, OPTION_TYPES satisfies Record<OptionName, unknown>, owner);
  const { sendEvery, now, raiseLimit, transport } = (options ?? {}) as RuntimeOptions & ClientOptions;
  for (const [name, seconds] of Object.entries({ sendEvery, now }))
    checkAmount(seconds ?? 0, `The option "${name}" of "${owner}"`, Number.MAX_SAFE_INTEGER);
  checkKeys(raiseLimit ?? undefined, ["perSecond", "burst"], "key", "raiseLimit");
  for (const [name, amount] of Object.entries(raiseLimit ?? {})) checkAmount(amount ?? 0, `"raiseLimit.${name}"`);
  if (transport) checkTransport(transport);
}
