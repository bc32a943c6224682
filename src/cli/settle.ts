import type { CompileOptions } from "../api/compile.ts";
import { openProject } from "../build/project-files.ts";
import { CHOICES } from "../document/conflicts.ts";
import { createLibrary } from "../nodes/library.ts";
import { changedParts } from "../project/parts.ts";
import { EditRefused } from "../refactor/edits/scope.ts";
import { settleConflicts } from "../refactor/merge/settle.ts";
import { writeParts } from "./git/finish.ts";
import { attempt, oneProject } from "./shared/each-project.ts";
import { Failure, UsageError } from "./shared/failure.ts";
import { counted, print } from "./shared/terminal.ts";

/** `numbers` are those that `check` gives the conflicts. With none, it settles all. */
export async function settle(
  path: string,
  wanted: string,
  numbers: readonly string[],
  { nodes }: CompileOptions,
): Promise<void> {
  const choice = CHOICES.find((each) => each === wanted);
  if (!choice) throw new UsageError(`The choice must be one of: ${CHOICES.join(", ")}.`);
  const location = await oneProject(path);
  await attempt(location, async () => {
    const { document, parts, texts } = await openProject(location);
    const { conflicts = [] } = document;
    if (conflicts.length === 0) return print("There are no conflicts.");
    const chosen = new Set(numbers.length > 0 ? [] : conflicts);
    for (const number of numbers) {
      const conflict = conflicts[Number(number) - 1];
      if (!conflict) throw new UsageError(`There is no conflict "${number}". They go from 1 to ${conflicts.length}.`);
      chosen.add(conflict);
    }
    try {
      const changed = changedParts(settleConflicts(document, [...chosen], choice, createLibrary(nodes)), parts);
      writeParts(
        location,
        changed,
        changed.map((part) => part.path),
        texts,
      );
    } catch (thrown) {
      throw thrown instanceof EditRefused ? new Failure(`${path}: ${thrown.message}`) : thrown;
    }
    const left = conflicts.length - chosen.size;
    print(
      `Settled ${counted(chosen.size, "conflict")}. ${left > 0 ? `${left} left, numbered afresh.` : "None is left."}`,
    );
  });
}
