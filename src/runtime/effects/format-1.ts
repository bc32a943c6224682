import type { Entity } from "../values/entity.ts";
import type { ClientSet } from "./lasting.ts";
import type { SavedCall } from "./playback.ts";

/** In format 1 a saved call was its bytes, which are not needed, and a description of them. */
export interface Format1Call {
  subject: Pick<SavedCall, "type" | "name" | "action" | "path" | "fields">;
  key: string | null;
  crowd: ClientSet;
  owner?: { entity: Entity };
}

export function migrateCall<Saved extends SavedCall>(saved: Saved | Format1Call): Saved {
  if (!("subject" in saved)) return saved;
  const { type, name, action, path, fields } = saved.subject;
  return {
    type,
    name,
    action,
    path,
    fields,
    key: saved.key,
    clients: saved.crowd,
    owner: saved.owner?.entity,
  } as Saved;
}
