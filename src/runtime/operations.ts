/** Everything that generated code can call. */
export { isLocal, localPlayer } from "./client/entity-view.ts";
export * from "./engine/operations.ts";
export * from "./engine/list-operations.ts";
export * from "./engine/text-operations.ts";
export * from "./world/queries.ts";
export { ACTION_CALLS } from "./game/action-calls.ts";
export { inState } from "./game/behaviour.ts";
export { BEHAVIOURS } from "./game/behaviours.ts";
export { LEVELS } from "./game/levels.ts";
export { STAND_INS } from "./game/stand-ins.ts";
export { WAITING_VALUES } from "./engine/waiting-values.ts";
export { WATCHERS } from "./engine/watchers.ts";
export { inside, nearby } from "./world/nearby.ts";
export { CONDITIONALS } from "./engine/conditionals.ts";

export { DATA, dataNamed, keyOfData } from "./engine/data.ts";
export { nearest, within } from "./world/nearest.ts";
