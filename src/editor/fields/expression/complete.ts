import type { Completion, CompletionResult } from "@codemirror/autocomplete";
import type { Completions } from "../../../compiler/complete.ts";
import type { Candidate } from "../../../compiler/expression/environment.ts";
import { entityNamed } from "../../editing/literals.ts";

const WHOLE_NAME = /^[\p{ID_Continue}$]*$/u;
const BOOSTS: Readonly<Record<string, number>> = { value: 2, output: 1 };

/** The compiler's candidates, as CodeMirror lists and applies them. */
export function completionList({ from, candidates }: Completions): CompletionResult {
  return { from, options: candidates.map(optionFor), validFor: WHOLE_NAME };
}

function optionFor({ name: label, kind, type, help: info, parameters }: Candidate): Completion {
  if (kind === "prop") return { label, apply: entityNamed(label), detail: kind, info };
  if (!parameters) return { label, detail: type ?? (kind in BOOSTS ? undefined : kind), info, boost: BOOSTS[kind] };
  const list = Object.entries(parameters).map(([name, takes]) => (takes ? `${name}: ${takes}` : name));
  return {
    label,
    detail: `(${list.join(", ")})`,
    info,
    apply: (view, _, from, to) =>
      view.dispatch({
        changes: { from, to, insert: `${label}()` },
        selection: { anchor: from + label.length + (list.length > 0 ? 1 : 2) },
      }),
  };
}
