import { styleText } from "node:util";
import { type Diagnostic, formatDiagnostic } from "../../document/diagnostics.ts";

type Style = Parameters<typeof styleText>[0];

export function print(line: string): void {
  process.stdout.write(`${line}\n`);
}

export function printError(line: string): void {
  process.stderr.write(`${line}\n`);
}

/** Colours text, if it is going to a terminal that shows colour. */
export function paint(style: Style, text: string, stream: NodeJS.WriteStream = process.stdout): string {
  return styleText(style, text, { stream });
}

/** Keeps a file's text on one line, and from giving orders to the terminal. */
export function plain(text: string): string {
  return text.replace(/\p{Cc}/gu, (control) =>
    control === "\n" ? "\\n" : `\\x${control.charCodeAt(0).toString(16).padStart(2, "0")}`,
  );
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

export function printDiagnostics(diagnostics: readonly Diagnostic[], stream: NodeJS.WriteStream): void {
  for (const { file = "", ...diagnostic } of diagnostics) {
    const name = paint(diagnostic.severity === "error" ? "red" : "yellow", plain(file), stream);
    stream.write(`${name}: ${plain(formatDiagnostic(diagnostic))}\n`);
  }
}
