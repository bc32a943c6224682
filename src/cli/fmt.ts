import { readJson } from "../document/json.ts";
import { asWritten } from "../document/parse.ts";
import { printDocument } from "../document/print.ts";
import { eachFile } from "./shared/each-file.ts";
import { plain, print } from "./shared/terminal.ts";
import { writeWhole } from "./shared/write-file.ts";

/** Only the layout changes. A file with mistakes in its graphs is still formatted, and one that is not a document is left as it is. */
export function formatFiles(files: readonly string[], { check }: { check?: boolean }): void {
  eachFile(files, (text, file) => {
    const canonical = printDocument(asWritten(readJson(text)));
    if (canonical === text) return;
    if (check) process.exitCode = 1;
    else writeWhole(file, canonical);
    print(`${check ? "Not formatted:" : "Formatted"} ${plain(file)}`);
  });
}
