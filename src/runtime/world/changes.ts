import type { ChangeListener, Engine } from "../engine/engine.ts";
import { rosterChannel } from "../engine/program.ts";
import type { Entity } from "../values/entity.ts";

/** Calls back, in the middle of the change, whenever something that one of these channels stands for changes. */
export function onChange(engine: Engine, channels: number[], notify: ChangeListener["notify"]): void {
  for (const channel of channels) engine.listen(channel, { notify }, true);
}

/** The same, for an entity being added, removed or tagged. */
export function onRosterChange(engine: Engine, notify: (entity: Entity) => void): void {
  onChange(engine, [rosterChannel(engine.tables.variables)], (entity) => notify(entity!));
}
