/** Everything that generated code can call. */
export { isLocal, localPlayer } from "./client/entity-view.ts";
export * from "./engine/operations.ts";
export * from "./world/queries.ts";
