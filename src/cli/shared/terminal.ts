import { writeSync } from "node:fs";
import { styleText } from "node:util";
import { type Diagnostic, formatDiagnostic } from "../../document/diagnostics.ts";

type Style = Parameters<typeof styleText>[0];

const WAIT_FOR_READER_MS = 10;

/**
 * Writes to standard output, and waits for a reader that has paused, where Node would keep all of it in memory. It ends
 * the process if the text cannot be written: quietly if the reader has gone, as after `| head`.
 */
export function write(text: string): void {
  if (process.stdout.isTTY) return void process.stdout.write(text);
  const bytes = Buffer.from(text);
  for (let written = 0; written < bytes.length;) {
    try {
      written += writeSync(process.stdout.fd, bytes, written);
    } catch (thrown) {
      const { code, message } = thrown as NodeJS.ErrnoException;
      if (code === "EPIPE") process.exit();
      if (code !== "EAGAIN") {
        printError(`error: The output could not be written: ${message}`);
        process.exit(1);
      }
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, WAIT_FOR_READER_MS);
    }
  }
}

export function print(line: string): void {
  write(`${line}\n`);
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
    (stream === process.stdout ? print : printError)(`${name}: ${plain(formatDiagnostic(diagnostic))}`);
  }
}
