import { secondsText } from "../../definition/explain.ts";
import { showValue } from "../../definition/view.ts";
import type { Output } from "../../runtime/engine/options.ts";
import { toMicros } from "../../runtime/values/time.ts";
import type { HostValue } from "../../runtime/values/types.ts";
import type { Played, Question } from "../recording/player.ts";
import { digestOf } from "../recording/steps.ts";
import { isShown } from "../trace/journal.ts";
import { changeText, outputText } from "../why/words.ts";

/** How one kind of output, such as the action openDoor, differs from the game's. */
export interface Change {
  readonly label: string;
  /** When it first differs. */
  readonly micros: number;
  /** The first that the game did not have. */
  output?: Output;
  added: number;
  missing: number;
}

/** The questions of one name that the game was never asked, and the first of them. */
export interface Unasked extends Question {
  readonly micros: number;
  count: number;
}

const MOST_CHANGES = 200;

/** How a program's replay differs from the game, as far as it has been played. */
export class Comparison {
  /** Since the last hot reload, by label, earliest first. */
  changes = new Map<string, Change>();
  /** How many outputs are new or gone, including those that `changes` has no room for. */
  count = 0;
  unasked = new Map<string, Unasked>();
  /** The game's last hot reload. Until then it ran another graph, so a difference before it is to be expected. */
  reload: { readonly micros: number; readonly differedAt: number | undefined } | undefined;
  /** What the recording's first snapshot holds that this program has no place for. */
  dropped: readonly string[] = [];
  private nextStep = 0;

  get first(): Change | undefined {
    return this.changes.values().next().value;
  }

  /** A step that has been noted before is ignored. `micros` is the time at its end. */
  note(step: number, micros: number, { added, missing, unasked }: Played): void {
    if (step < this.nextStep) return;
    this.nextStep = step + 1;
    for (const output of added) {
      const change = this.changeOf(digestOf(output)!.label, toMicros(output.at));
      change.output ??= output;
      change.added++;
    }
    for (const label of missing) this.changeOf(label, micros).missing++;
    for (const question of unasked) {
      if (!this.unasked.has(question.name)) this.unasked.set(question.name, { ...question, micros, count: 0 });
      this.unasked.get(question.name)!.count++;
    }
  }

  /** Call before the first step that follows a hot reload. */
  noteReload(step: number, micros: number): void {
    if (step < this.nextStep) return;
    this.reload = { micros, differedAt: this.reload?.differedAt ?? this.first?.micros };
    this.changes = new Map();
    this.unasked = new Map();
    this.count = 0;
  }

  private changeOf(label: string, micros: number): Change {
    const change = this.changes.get(label) ?? { label, micros, added: 0, missing: 0 };
    if (this.changes.size < MOST_CHANGES) this.changes.set(label, change);
    this.count++;
    return change;
  }
}

export function kindOfChange({ added, missing }: Change): "new" | "gone" | "changed" {
  return missing === 0 ? "new" : added === 0 ? "gone" : "changed";
}

/** An effect or a message has many fields, and is known by its words. */
function briefOutputText(output: Output): string {
  if (!isShown(output)) return outputText(output);
  const { at: _at, kind, name, client: _client, action: _action, fields, ...rest } = output;
  const words = Object.values((fields as object | undefined) ?? rest).filter((value) => typeof value === "string");
  return [kind, name, ...words.filter(Boolean).map((text) => `“${text}”`)].join(" ");
}

function labelText(label: string): string {
  const [kind, ...rest] = label.split(" ");
  const name = rest.join(" ");
  return kind === "action" || kind === "log" ? name : (changeText({ kind, name, id: name }) ?? label);
}

/** The output, with how often it differs. A recording keeps only the label of one that is gone. */
export function changeWords(change: Change): string {
  const { label, output, added, missing } = change;
  const what = output ? briefOutputText(output) : labelText(label);
  if (added > 0 && missing > 0 && added !== missing)
    return `${what}, and others like it: ${added} new, ${missing} gone`;
  const more = Math.max(added, missing) - 1;
  return more > 0 ? `${what}, and ${more} more like it` : what;
}

/** Such as `isNight(zone: "yard")`. */
export function questionText({ name, args }: Question): string {
  const values = Object.entries(args ?? {}).map(
    ([key, value]) => `${Array.isArray(args) ? "" : `${key}: `}${showValue(value as HostValue)}`,
  );
  return `${name}(${values.join(", ")})`;
}

export function unaskedText(unasked: Unasked): string {
  const times = unasked.count > 1 ? ` (${unasked.count} such questions)` : "";
  return `The game was never asked ${questionText(unasked)}${times}, so the replay guessed the answer.`;
}

export function droppedText([first, ...others]: readonly string[]): string {
  return others.length === 0 ? first! : `${first} And ${others.length} more. Is the right game open?`;
}

export function reloadText({ micros, differedAt }: NonNullable<Comparison["reload"]>): string {
  const before =
    differedAt === undefined
      ? "The outputs before that are the game's."
      : `Before that it ran another version, from which this one first differs at ${secondsText(differedAt)}.`;
  return `The game took an edit at ${secondsText(micros)}, and the replay goes on from its state there. ${before}`;
}
