import { createHash } from "node:crypto";
import type { RegisteredHandler } from "@colyseus/core";

/**
 * Sends each client to the room of its `match`, and one that names none to a room with none. Colyseus's own `filterBy`
 * skips an option that is absent, and so offers that client any room.
 */
export function filterByMatch<Handler extends Pick<RegisteredHandler, "getFilterOptions">>(handler: Handler): Handler {
  const otherFilters = handler.getFilterOptions.bind(handler);
  handler.getFilterOptions = (options: { match?: unknown }) => ({
    ...otherFilters(options),
    // Colyseus can show a room's listing to a client that the room then refuses, so the name is not listed.
    match: options.match === undefined ? "" : createHash("sha256").update(JSON.stringify(options.match)).digest("hex"),
  });
  return handler;
}
