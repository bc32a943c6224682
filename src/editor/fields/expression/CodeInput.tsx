import {
  acceptCompletion,
  moveCompletionSelection,
  selectedCompletionIndex,
  autocompletion,
  closeBrackets,
  closeBracketsKeymap,
} from "@codemirror/autocomplete";
import { history, historyKeymap, standardKeymap } from "@codemirror/commands";
import { bracketMatching } from "@codemirror/language";
import { setDiagnostics } from "@codemirror/lint";
import { Annotation, Transaction } from "@codemirror/state";
import { EditorView, keymap, placeholder, tooltips } from "@codemirror/view";
import { type ReactElement, useEffect, useEffectEvent, useLayoutEffect, useRef } from "react";
import type { FieldPlace } from "../../../compiler/complete.ts";
import type { Diagnostic } from "../../../document/diagnostics.ts";
import { findCompletions } from "../../checking/pipeline.ts";
import { completionList } from "./complete.ts";
import { expressionLanguage } from "./highlight.tsx";

export interface CodeInputProps {
  readonly text: string;
  readonly label: string;
  readonly hint: string;
  readonly place: FieldPlace | undefined;
  readonly problem: Diagnostic | undefined;
  /** Where to put the cursor as it appears: at a point on the screen, or where the writing ends. */
  readonly focusAt: { x: number; y: number } | "end" | undefined;
  readonly onChange: (text: string) => void;
  readonly onBlur: (text: string) => void;
}

const FROM_OUTSIDE = Annotation.define<true>();
/** These values are selected on focus, so that typing replaces them. */
const PLACEHOLDER_VALUE = /^(true|false|none|0|)$/;

/** Where the cursor starts: in a template's empty `${}`, before a template's closing quote, or else at the end. */
function placeToGoOn(text: string): number {
  if (!/^`.*`$/s.test(text)) return text.length;
  const gap = text.indexOf("${}");
  return gap < 0 ? text.length - 1 : gap + 2;
}

/** Typing `}` moves past one that is there. `closeBrackets` does that only for braces that it inserted. */
function stepOverBrace(view: EditorView): boolean {
  const { empty, head } = view.state.selection.main;
  if (!empty || view.state.sliceDoc(head, head + 1) !== "}") return false;
  view.dispatch({ selection: { anchor: head + 1 } });
  return true;
}

function acceptChosenOrFirst(view: EditorView): boolean {
  if (selectedCompletionIndex(view.state) === null) moveCompletionSelection(true)(view);
  return acceptCompletion(view);
}

export function CodeInput({
  text,
  label,
  hint,
  place,
  problem,
  focusAt,
  onChange,
  onBlur,
}: CodeInputProps): ReactElement {
  const parent = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView>(null);
  /** Texts passed to `onChange` that have not yet come back as the `text` prop. */
  const echoes = useRef<string[]>([]);
  const changed = useEffectEvent(onChange);
  const blurred = useEffectEvent(onBlur);
  const complete = useEffectEvent(async (typed: string, at: number) => place && findCompletions(place, typed, at));

  const create = useEffectEvent(() => {
    const view = new EditorView({
      parent: parent.current!,
      doc: text,
      extensions: [
        expressionLanguage,
        history(),
        closeBrackets(),
        bracketMatching(),
        placeholder(hint),
        EditorView.lineWrapping,
        tooltips({ parent: document.getElementById("completions")! }),
        autocompletion({
          icons: false,
          // What is typed may be a new name, so Enter takes a completion only once the arrows have chosen one.
          selectOnOpen: false,
          interactionDelay: 0,
          override: [
            async (context) => {
              // Unasked, names are offered only once one is begun, or after a dot or an opening quote.
              if (!context.explicit && !context.matchBefore(/[\p{ID_Continue}$."']/u)) return null;
              const found = await complete(context.state.doc.toString(), context.pos);
              return found ? completionList(found) : null;
            },
          ],
        }),
        keymap.of([
          { key: "Tab", run: acceptChosenOrFirst },
          { key: "Enter", run: () => true },
          { key: "}", run: stepOverBrace },
          ...closeBracketsKeymap,
          ...historyKeymap,
          ...standardKeymap,
        ]),
        EditorView.contentAttributes.of({ "aria-label": label }),
        EditorView.updateListener.of(({ docChanged, state, transactions }) => {
          if (!docChanged || transactions.some((transaction) => transaction.annotation(FROM_OUTSIDE))) return;
          echoes.current.push(state.doc.toString());
          changed(state.doc.toString());
        }),
        EditorView.domEventObservers({ blur: (_, { state }) => blurred(state.doc.toString()) }),
      ],
    });
    if (focusAt) {
      const end = view.state.doc.length;
      const at = focusAt === "end" ? placeToGoOn(text) : (view.posAtCoords(focusAt) ?? end);
      view.dispatch({ selection: PLACEHOLDER_VALUE.test(text) ? { anchor: 0, head: end } : { anchor: at } });
      view.focus();
    }
    return view;
  });
  useLayoutEffect(() => {
    const view = (editor.current = create());
    return () => view.destroy();
  }, []);

  useLayoutEffect(() => {
    const view = editor.current!;
    const echo = echoes.current.indexOf(text);
    echoes.current = echo < 0 ? [] : echoes.current.slice(echo + 1);
    if (echo >= 0 || view.state.doc.toString() === text) return;
    view.dispatch({
      changes: { from: 0, to: view.state.doc.length, insert: text },
      annotations: [FROM_OUTSIDE.of(true), Transaction.addToHistory.of(false)],
    });
  }, [text]);

  useEffect(() => {
    const view = editor.current!;
    const { length } = view.state.doc;
    const [from, to] = (problem?.range ?? [0, length]).map((offset) => Math.min(offset, length)) as [number, number];
    const marks = problem
      ? [{ from, to, severity: problem.severity, message: `${problem.message} ${problem.fix ?? ""}` }]
      : [];
    view.dispatch(setDiagnostics(view.state, marks));
  }, [problem]);

  return <div ref={parent} className="grow" />;
}
