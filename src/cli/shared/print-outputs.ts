import { changeText } from "../../debug/why/words.ts";
import type { Output } from "../../runtime/engine/options.ts";
import { numberText } from "../../runtime/values/text.ts";
import { paint, plain, write } from "./terminal.ts";

const CHARACTERS_PER_WRITE = 16_000;

/** Prints each output that `run` gives, one a line. Returns how many there were. */
export function printOutputs(json: boolean | undefined, run: (onOutput: (output: Output) => void) => void): number {
  let outputs = 0;
  let unwritten = "";
  const flush = (): void => {
    write(unwritten);
    unwritten = "";
  };
  try {
    run((output) => {
      outputs++;
      unwritten += `${json ? JSON.stringify(output) : describeOutput(output)}\n`;
      if (process.stdout.isTTY || unwritten.length > CHARACTERS_PER_WRITE) flush();
    });
  } finally {
    flush();
  }
  return outputs;
}

export function describeOutput({ at, kind, ...details }: Output): string {
  const pairs = (): string[] => Object.entries(details).map(([key, value]) => `${key}=${JSON.stringify(value)}`);
  const label = paint(kind === "fault" ? "red" : "cyan", plain(kind).padEnd(8));
  return `${numberText(at).padStart(9)} s  ${label} ${plain(kind === "log" ? String(details.text) : (changeText({ kind, ...details }) ?? pairs().join(" ")))}`;
}
