import type { Engine } from "./engine.ts";

/** Ends what some engines have left open with the game. Call once others have taken over, or the game has ended. */
export function retire(...engines: (Engine | undefined)[]): void {
  const services = engines.flatMap((engine) => [...(engine?.services.values() ?? [])]);
  // All are ended before any is told, since one's callback may try to end another.
  for (const callback of services.flatMap((service) => service.retire?.() ?? [])) callback();
}
