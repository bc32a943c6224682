import { createHash } from "node:crypto";
import { statSync } from "node:fs";

/** Some file systems keep times only this closely. */
const COARSEST_CLOCK_MS = 2000;

export function hashOf(data: string | Uint8Array): string {
  return createHash("sha256").update(data).digest("hex").slice(0, 32);
}

/** Keeps what was made from a file for as long as the file's size and times say that it cannot have changed. */
export class StatCache<Value> {
  private readonly known = new Map<string, { stamp: string; value: Value }>();

  constructor(private readonly make: (path: string) => Value) {}

  get(path: string): Value {
    const stamp = stampOf(path);
    const old = this.known.get(path);
    if (old && old.stamp === stamp) return old.value;
    const value = this.make(path);
    if (stamp === undefined) this.known.delete(path);
    else this.known.set(path, { stamp, value });
    return value;
  }
}

/** Undefined for a file that cannot be looked at, or that is so new that another write might leave the same times. */
function stampOf(path: string): string | undefined {
  try {
    const { ino, size, mtimeMs, ctimeMs } = statSync(path);
    return Math.abs(Date.now() - ctimeMs) < COARSEST_CLOCK_MS ? undefined : [ino, size, mtimeMs, ctimeMs].join();
  } catch {
    return undefined;
  }
}
