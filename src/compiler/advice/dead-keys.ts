import type { Diagnostic } from "../../document/diagnostics.ts";
import { eventsRaisedBy, FREE_KEYS, USUAL_KEYS } from "../../document/keys.ts";
import type { CuewireDocument } from "../../document/schema.ts";
import { misspelt } from "../../document/spelling.ts";

/** The preview's keys that would do nothing. The usual ones may wait for their events to be declared. */
export function deadKeys({ keys = [], events = [] }: CuewireDocument): Diagnostic[] {
  const declared = events.map(({ name }) => name);
  const allowed = new Set([...declared, ...eventsRaisedBy(USUAL_KEYS)]);
  return keys.flatMap((binding, i): Diagnostic[] => {
    const place = { severity: "warning", code: "dead-key", path: `keys[${i}]` } as const;
    if (!FREE_KEYS.includes(binding.key)) {
      const subject = { kind: "key", name: binding.key, at: { path: ["keys", i, "key"] } };
      const advice = "Use a digit, a capital letter but W, A, S, D or C, or Space, Enter, Shift, Click or RightClick.";
      return [{ ...place, message: `The preview has no free key "${binding.key}".`, fix: advice, subject }];
    }
    return (["event", "release"] as const).flatMap((part) => {
      const name = binding[part];
      if (name === undefined || allowed.has(name)) return [];
      const subject = { kind: "event", name, isUndeclared: true, at: { path: ["keys", i, part] } };
      const message = `The key ${binding.key} raises "${name}", and there is no such event.`;
      return { ...place, message, ...misspelt(subject, declared, "Declare it, or unbind the key.") };
    });
  });
}
