/** A saved game in `localStorage`. Storage that is full or forbidden is reported, and does not stop the game. */
import { messageOf } from "../../../runtime/engine/fault.ts";
import type { Program } from "../../../runtime/engine/program.ts";
import type { Runtime } from "../../../runtime/engine/runtime.ts";
import type { Snapshot } from "../../../runtime/engine/snapshot-format.ts";
import { createRuntime } from "../../../runtime/start.ts";

function withStorage<Result>(key: string, work: (storage: Storage) => Result): Result | undefined {
  try {
    return work(localStorage);
  } catch (thrown) {
    console.error(`The browser refuses to keep the save "${key}". ${messageOf(thrown)}`);
    return undefined;
  }
}

export function store(key: string, runtime: Runtime): void {
  const text = JSON.stringify(runtime.snapshot());
  withStorage(key, (storage) => storage.setItem(key, text));
}

export function erase(key: string): void {
  withStorage(key, (storage) => storage.removeItem(key));
}

/** Carries on from the save, or else begins afresh. One that cannot be loaded is set aside, so that it is not written over. */
export function resume(key: string, program: Program, options: object): Runtime {
  const saved = withStorage(key, (storage) => storage.getItem(key));
  if (!saved) return createRuntime(program, options);
  try {
    return createRuntime(program, { ...options, snapshot: JSON.parse(saved) as Snapshot });
  } catch (thrown) {
    // If it is the options that are wrong, this throws too, and the save stays where it is.
    const fresh = createRuntime(program, options);
    console.error(`The save "${key}" cannot be loaded, and is kept as "${key}.unreadable". ${messageOf(thrown)}`);
    withStorage(key, (storage) => {
      storage.setItem(`${key}.unreadable`, saved);
      storage.removeItem(key);
    });
    return fresh;
  }
}
