import writeFileAtomic from "write-file-atomic";
import { parseDocument } from "../runtime/document/parse.ts";
import { printDocument } from "../runtime/document/print.ts";
import { eachFile } from "./each-file.ts";
import { plain, print } from "./terminal.ts";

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
