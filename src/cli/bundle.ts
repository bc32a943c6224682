import { mkdirSync, realpathSync } from "node:fs";
import { dirname } from "node:path";
import type { CompileOptions } from "../api/compile.ts";
import { fromHere, openProject, pathTo, projectAround, withBundle } from "../build/project-files.ts";
import { analyze } from "../compiler/check/analyze.ts";
import { reprintDocument } from "../document/print.ts";
import { createLibrary } from "../nodes/library.ts";
import { attempt, oneProject } from "./shared/each-project.ts";
import { UsageError } from "./shared/failure.ts";
import { plain, print, printDiagnostics } from "./shared/terminal.ts";
import { textToReplace, writeWhole } from "./shared/write-file.ts";

export async function bundleProject(path: string, { out, nodes }: CompileOptions & { out: string }): Promise<void> {
  const location = await oneProject(path);
  if (projectAround(out) !== undefined)
    throw new UsageError(
      `${out} would be a part of the project around it. Write it to dist, or end its name in just ".json".`,
    );
  const old = textToReplace(out);
  if (old !== "" && !/"cuewire"\s*:\s*\d/.test(old))
    throw new UsageError(`The output would overwrite ${out}, which is not a graph file.`);
  await attempt(location, async () => {
    const project = await openProject(location);
    if (old !== "" && project.parts.some((part) => realpathSync(pathTo(location, part.path)) === realpathSync(out)))
      throw new UsageError(`The output would overwrite ${out}, which it is made from.`);
    const { warnings } = withBundle(project, (bundle) => ({
      warnings: analyze(bundle, createLibrary(nodes)).diagnostics,
    }));
    printDiagnostics(fromHere(location, warnings), process.stderr);
    mkdirSync(dirname(out), { recursive: true });
    // The schema's path would be wrong from another folder.
    writeWhole([out, reprintDocument({ ...project.bundle, $schema: undefined }, old)]);
    print(plain(`Wrote ${out}`));
  });
}
