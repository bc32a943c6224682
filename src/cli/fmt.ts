import writeFileAtomic from "write-file-atomic";
import { parseDocument } from "../document/parse.ts";
import { printDocument } from "../document/print.ts";
import { eachFile } from "./shared/each-file.ts";
import { plain, print } from "./shared/terminal.ts";

/** A file with mistakes in its graphs is still formatted. One that is not a document is left as it is. */
export function formatFiles(files: readonly string[], { check }: { check?: boolean }): void {
  eachFile(files, (text, file) => {
    const canonical = printDocument(parseDocument(text));
    if (canonical === text) return;
    if (check) process.exitCode = 1;
    else writeFileAtomic.sync(file, canonical);
    print(`${check ? "Not formatted:" : "Formatted"} ${plain(file)}`);
  });
}
