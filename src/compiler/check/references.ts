import type { NameId, NameLocation, Path } from "../../document/name-ids.ts";
import type { Meaning } from "../expression/environment.ts";

/** One place where a file spells a name, and what the check took it to mean. */
export interface Reference extends NameLocation, Meaning {
  readonly name: string;
  readonly targets: NameId[];
  /** This is where the thing gets its name. */
  readonly declares?: boolean;
}

export function meaningOf(kind: string, ...targets: (NameId | undefined)[]): Meaning {
  return { kind, targets: targets.filter((target) => target !== undefined) };
}

/** Gathers references. A place that is read more than once, as a formula is for each reader, means all that it meant. */
export class ReferenceList {
  readonly all: Reference[] = [];
  private readonly byPlace = new Map<string, Reference>();
  private readonly read = new Set<string>();

  /** With `only`, it keeps just the references to those names. */
  constructor(private readonly only?: ReadonlySet<string>) {}

  add(at: NameLocation, name: string, meaning: Meaning, declares?: boolean): void {
    if (this.only?.has(name) === false) return;
    const { path, isKey, range, isQuoted } = at;
    const key = `${path.join("\n")} ${isKey ? "key" : range?.[0]}`;
    const known = this.byPlace.get(key);
    if (known) {
      for (const target of meaning.targets) if (!known.targets.includes(target)) known.targets.push(target);
      return;
    }
    // Spreading `at` and `meaning` here takes several times the time and the memory, and a large game has a million.
    const { kind, targets, type, member } = meaning;
    const reference = { path, isKey, range, isQuoted, name, kind, targets: targets.slice(), type, member, declares };
    this.byPlace.set(key, reference);
    this.all.push(reference);
  }

  /** Notes that the expression at a path has been read. */
  markRead(path: Path): void {
    this.read.add(path.join("\n"));
  }

  hasRead(path: Path): boolean {
    return this.read.has(path.join("\n"));
  }
}
