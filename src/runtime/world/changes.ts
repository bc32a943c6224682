import type { Engine } from "../engine/engine.ts";
import { NONE, type Reader, rosterChannel } from "../engine/program.ts";
import type { ChangeListener, Entity } from "../values/entity.ts";

/** Calls back, in the middle of the change, whenever something that one of these channels stands for changes. */
export function onChange(engine: Engine, channels: number[], notify: ChangeListener["notify"]): void {
  const reader: Reader = {
    code: () => null,
    constants: [],
    base: 0,
    node: NONE,
    channels,
    channelsOfWho: [],
    readsSignalValues: false,
  };
  engine.watchers.subscribe({ reader, notify }, reader, null);
}

/** The same, for an entity being added, removed or tagged. */
export function onRosterChange(engine: Engine, notify: (entity: Entity) => void): void {
  onChange(engine, [rosterChannel(engine.tables.variables)], (entity) => notify(entity!));
}
