import type { Files } from "../document/files.ts";
import type { FromContext } from "../document/from.ts";

type Answer = ArrayLike<number | string> | undefined;

interface Entry {
  readonly result: Promise<unknown>;
  /** What it asked of the files, and what it was told. */
  readonly asked: Map<(files: Required<Files>) => Answer | Promise<Answer>, Promise<Answer>>;
}

export interface CachePass {
  readonly cached: FromContext["cached"];
  /** Forgets what this pass had no use for, and returns the files that it read. */
  end(): string[];
}

/** Keeps what was made from files for as long as they say the same, so that nobody need tell it of a change. */
export class FileCache {
  private entries = new Map<string, Promise<Entry>>();

  constructor(private readonly files: Files) {}

  /** In one pass each file is read once, and its bytes are one object. */
  begin(): CachePass {
    const reads = new Map<string, Promise<Uint8Array | undefined>>();
    const lists = new Map<string, Promise<readonly string[]>>();
    const files: Required<Files> = {
      read: (path) => once(reads, path, async () => this.files.read(path)),
      list: (folder, ending) =>
        once(lists, `${folder}/*${ending}`, async () => this.files.list?.(folder, ending) ?? []),
    };
    const old = this.entries;
    const used = new Map<string, Promise<Entry>>();
    return {
      cached: async <Result>(key: string, load: (files: Files) => Promise<Result>) => {
        const entry = await once(used, key, async () => {
          const kept = await old.get(key);
          return kept && (await isCurrent(kept, files)) ? kept : createEntry(load, files);
        });
        return entry.result as Promise<Result>;
      },
      end: () => {
        this.entries = used;
        return [...reads.keys()].sort();
      },
    };
  }
}

function once<Value>(known: Map<string, Value>, key: string, make: () => Value): Value {
  return known.get(key) ?? known.set(key, make()).get(key)!;
}

function createEntry(load: (files: Files) => Promise<unknown>, files: Required<Files>): Entry {
  const asked: Entry["asked"] = new Map();
  const ask = <Told extends Answer>(question: (files: Required<Files>) => Told | Promise<Told>): Promise<Told> => {
    const answer = Promise.resolve(question(files));
    asked.set(question, answer);
    return answer;
  };
  const result = load({
    read: (path) => ask((source) => source.read(path)),
    list: (folder, ending) => ask((source) => source.list(folder, ending)),
  });
  return { asked, result };
}

async function isCurrent({ asked }: Entry, files: Required<Files>): Promise<boolean> {
  for (const [question, answer] of asked) {
    const [then, now] = await Promise.allSettled([answer, question(files)]);
    if (then.status === "rejected" || now.status === "rejected" || !isSame(then.value, now.value)) return false;
  }
  return true;
}

function isSame(a: Answer, b: Answer): boolean {
  if (a === b) return true;
  if (!a || a.length !== b?.length) return false;
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false;
  return true;
}
