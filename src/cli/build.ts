import { mkdirSync } from "node:fs";
import { dirname, relative, resolve, sep } from "node:path";
import { BANNER, buildGraph } from "../build/build-graph.ts";
import { loadCustomNodes } from "../build/custom-nodes.ts";
import { fromHere, openProject, withBundle } from "../build/project-files.ts";
import { attempt, oneProject } from "./shared/each-project.ts";
import { UsageError } from "./shared/failure.ts";
import { plain, print, printDiagnostics } from "./shared/terminal.ts";
import { textToReplace, writeWhole } from "./shared/write-file.ts";

const MODULE_ENDING = /\.(m?)js$/;

export async function buildFile(
  path: string,
  { out, nodes: nodesFile, client }: { out: string; nodes?: string; client?: boolean },
): Promise<void> {
  if (!MODULE_ENDING.test(out)) throw new UsageError(`The output must end in .js or .mjs, and "${out}" does not.`);
  if (nodesFile !== undefined && resolve(nodesFile) === resolve(out))
    throw new UsageError("The output would overwrite the file of nodes.");
  const typesFile = out.replace(MODULE_ENDING, ".d.$1ts");
  for (const target of [out, typesFile]) refuseForeignFile(target);
  const nodes = await loadCustomNodes(nodesFile);
  const location = await oneProject(path);
  await attempt(location, async () => {
    const { module, types, warnings } = withBundle(await openProject(location), (bundle) =>
      buildGraph(bundle, { nodes, clientOnly: client, nodesImport: nodesFile && importPath(out, nodesFile) }),
    );
    printDiagnostics(fromHere(location, warnings), process.stderr);
    mkdirSync(dirname(out), { recursive: true });
    writeWhole([out, module], [typesFile, types]);
    print(plain(`Wrote ${out} and ${typesFile}`));
  });
}

function refuseForeignFile(file: string): void {
  const text = textToReplace(file);
  // Git may have changed the line's ending.
  if (text !== "" && !text.startsWith(BANNER.trimEnd()))
    throw new UsageError(
      `The output would overwrite ${file}, which Cuewire did not write. Choose another name, or remove it.`,
    );
}

function importPath(importer: string, imported: string): string {
  const path = relative(dirname(importer), imported).split(sep).join("/");
  return path.startsWith("../") ? path : `./${path}`;
}
