import { readGraphText } from "../build/graph-file.ts";
import { partPaths, pathTo } from "../build/project-files.ts";
import { readJson } from "../document/json.ts";
import { asWritten } from "../document/parse.ts";
import { reprintDocument } from "../document/print.ts";
import { attempt, projectsAmong } from "./shared/each-project.ts";
import { plain, print } from "./shared/terminal.ts";
import { writeWhole } from "./shared/write-file.ts";

/** Only the layout changes. A file with mistakes in its graphs is still formatted, and one that is not a document is left as it is. */
export async function formatFiles(paths: readonly string[], { check }: { check?: boolean }): Promise<void> {
  for (const location of await projectsAmong(paths))
    await attempt(location, async () => {
      for (const main of partPaths(location))
        await attempt({ ...location, main }, () => formatFile(pathTo(location, main), check));
    });
}

function formatFile(file: string, check = false): void {
  const text = readGraphText(file);
  const canonical = reprintDocument(asWritten(readJson(text)), text);
  if (canonical === text) return;
  if (check) process.exitCode = 1;
  else writeWhole([file, canonical]);
  print(`${check ? "Not formatted:" : "Formatted"} ${plain(file)}`);
}
