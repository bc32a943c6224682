/** Everything that generated code can call. */
export { isLocal, localPlayer } from "./client/entity-view.ts";
export * from "./engine/operations.ts";
export * from "./engine/list-operations.ts";
export * from "./engine/text-operations.ts";
export * from "./world/queries.ts";
export { CONDITIONALS } from "./engine/conditional.ts";
export { DATA, dataNamed, keyOfData } from "./engine/data.ts";
export { WAITING_VALUES } from "./engine/waiting-values.ts";
export { WATCHERS } from "./engine/watchers.ts";
export { inside, nearby } from "./world/nearby.ts";
export { nearest, within } from "./world/nearest.ts";
