import { dataCandidate } from "./data.ts";
import type { Candidate, Environment, Typed } from "./environment.ts";
import { functionParameters, FUNCTIONS } from "./functions.ts";

const CONSTANTS: readonly Candidate[] = [
  { name: "now", kind: "value", type: "float", help: "Game time in seconds." },
  { name: "none", kind: "value", type: "entity", help: "No entity." },
  { name: "true", kind: "value", type: "bool" },
  { name: "false", kind: "value", type: "bool" },
];

/** What could stand where a name does. Of two that are spelt alike, the earlier is the one meant. */
export function bareNames(
  environment: Environment,
  parameters: readonly (readonly [string, Typed | undefined])[],
): Candidate[] {
  return [
    ...parameters.map(([name, value]) => ({ name, kind: "value", type: value?.type })).reverse(),
    ...CONSTANTS,
    ...environment.candidates(),
    ...environment.declarations.data.all.map(dataCandidate),
    ...(environment.declarations.document.scene?.props ?? []).map(({ id }) => ({
      name: id,
      kind: "prop",
      help: "A prop in the map.",
    })),
    ...Array.from(environment.declarations.queries.values(), ({ name, args, returns, declaration }) => ({
      name,
      kind: "function",
      type: returns,
      help: declaration.help ?? "A query that the game answers.",
      parameters: Object.fromEntries(args),
    })),
    ...Array.from(FUNCTIONS, ([name, called]) => ({
      name,
      kind: "function",
      parameters: functionParameters(called),
      help: called.help,
    })),
  ];
}
