import { printDocument } from "../../document/print.ts";
import type { CuewireDocument } from "../../document/schema.ts";
import { withoutFiles } from "../../project/parts.ts";
import { useDocument } from "../stores/document.ts";
import { notify } from "../stores/notices.ts";
import { resolvedDocument, useFills } from "../stores/resolved.ts";

export function fileNameFor({ name = "" }: CuewireDocument): string {
  const words = name.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["untitled"];
  return `${words.join("-").slice(0, 60)}.cuewire.json`;
}

export function fileOf(document: CuewireDocument): Blob {
  return new Blob([printDocument(withoutFiles(document))], { type: "application/json" });
}

/** Needs neither storage nor a server. */
export function download(contents: Blob, fileName: string): void {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(contents), download: fileName });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** The document as it is edited, which still names its level files and spreadsheets. */
export function exportSource(): void {
  const { document } = useDocument.getState();
  download(fileOf(document), fileNameFor(document));
}

/** One file with everything in it, as `cuewire bundle` writes. */
export function exportDocument(): void {
  const { fills, isReadingRest } = useFills.getState();
  const document = resolvedDocument();
  if (!isReadingRest && [...fills.values()].every(({ isRead }) => isRead))
    return download(fileOf(document), fileNameFor(document));
  exportSource();
  notify("Not every level file and spreadsheet has been read, so the export names them and does not hold them.", {
    tone: "warning",
  });
}
