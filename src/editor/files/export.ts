import { printDocument } from "../../document/print.ts";
import type { CuewireDocument } from "../../document/schema.ts";
import { useDocument } from "../stores/document.ts";

export function fileNameFor({ name = "" }: CuewireDocument): string {
  const words = name.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["untitled"];
  return `${words.join("-").slice(0, 60)}.cuewire.json`;
}

export function fileOf(document: CuewireDocument): Blob {
  return new Blob([printDocument(document)], { type: "application/json" });
}

/** Needs neither storage nor a server. */
export function download(contents: Blob, fileName: string): void {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(contents), download: fileName });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export function exportDocument(): void {
  const { document } = useDocument.getState();
  download(fileOf(document), fileNameFor(document));
}
