import { distance } from "fastest-levenshtein";
import { FieldError, type Subject } from "./diagnostics.ts";

const CANDIDATES_COMPARED = 2000;
const CHOICES_SHOWN = 12;

/** The candidate that is a likely spelling of `name`, if one is. */
export function closestName(name: string, candidates: Iterable<string>): string | undefined {
  let best: string | undefined;
  let bestDistance = Math.min(3, Math.ceil(name.length / 3)) + 0.5;
  let compared = 0;
  for (const candidate of candidates) {
    if (++compared > CANDIDATES_COMPARED) break;
    if (Math.abs(candidate.length - name.length) >= bestDistance) continue;
    // Of two that are equally far, the one of the same length is more likely: two letters swapped.
    const apart = distance(name.toLowerCase(), candidate.toLowerCase()) - (candidate.length === name.length ? 0.5 : 0);
    if (apart < bestDistance) [best, bestDistance] = [candidate, apart];
  }
  return best;
}

/** "Choose from: a, b.", or undefined if there is nothing to choose from. */
function choicesText(choices: readonly string[]): string | undefined {
  if (choices.length === 0) return undefined;
  return `Choose from: ${choices.slice(0, CHOICES_SHOWN).join(", ")}${choices.length > CHOICES_SHOWN ? ", …" : ""}.`;
}

/** The `fix` and `subject` of a problem with a name: its likely spelling among the candidates, or else `otherwise`. */
export function misspelt(
  subject: Subject,
  candidates: Iterable<string>,
  otherwise?: string,
): { fix: string | undefined; subject: Subject } {
  const suggestion = closestName(subject.name, candidates);
  if (suggestion === undefined) return { fix: otherwise, subject };
  return { fix: `Did you mean "${suggestion}"?`, subject: { ...subject, suggestion } };
}

/** The same, with the candidates offered as choices when none is a likely spelling. */
export function notAmong(
  subject: Subject,
  candidates: Iterable<string>,
  whenNone?: string,
): ReturnType<typeof misspelt> {
  const choices = [...candidates];
  return misspelt(subject, choices, choicesText(choices) ?? whenNone);
}

export function nameError(code: string, message: string, { fix, subject }: ReturnType<typeof misspelt>): FieldError {
  return Object.assign(new FieldError(code, message, fix), { subject });
}
