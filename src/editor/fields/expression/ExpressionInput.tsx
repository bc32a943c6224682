import { type ReactElement, useState } from "react";
import "./expression.css";
import type { FieldPlace } from "../../../compiler/complete.ts";
import type { FieldSpec } from "../../../definition/ports.ts";
import type { Diagnostic } from "../../../document/diagnostics.ts";
import { CodeInput, type CodeInputProps } from "./CodeInput.tsx";
import { Highlighted } from "./highlight.tsx";

interface ExpressionInputProps {
  readonly text: string;
  readonly label: string;
  readonly type: FieldSpec["type"];
  readonly place: FieldPlace | undefined;
  readonly problem: Diagnostic | undefined;
  readonly compact: boolean | undefined;
  /** It has just replaced the input that was being typed in. */
  readonly takesFocus: boolean;
  /** Undefined when it is left empty. */
  readonly onChange: (text: string | undefined) => void;
}

/** Highlighted text, which becomes a code editor only while it has the focus: a canvas can show hundreds. */
export function ExpressionInput({
  text,
  label,
  type,
  place,
  problem,
  compact,
  takesFocus,
  onChange,
}: ExpressionInputProps): ReactElement {
  const [focusAt, setFocusAt] = useState<CodeInputProps["focusAt"]>(takesFocus ? "end" : undefined);
  const hint = type === "any" ? "expression" : type;
  const leave = (typed: string): void => {
    // The window lost the focus, not the field, so the editor stays open.
    if (!document.hasFocus()) return;
    setFocusAt(undefined);
    if (typed.trim() === "") onChange(undefined);
  };
  const invalid = problem?.severity === "error";
  return (
    <div className="input expression code" data-invalid={invalid || undefined} data-editing={focusAt ? "" : undefined}>
      {focusAt ? (
        <CodeInput
          text={text}
          label={label}
          hint={hint}
          place={place}
          problem={problem}
          focusAt={focusAt}
          onChange={onChange}
          onBlur={leave}
        />
      ) : (
        <div
          className={`expression-text grow ${compact ? "clip" : ""}`}
          role="textbox"
          tabIndex={0}
          aria-label={label}
          aria-invalid={invalid}
          title={problem?.message ?? (compact ? text : undefined)}
          onFocus={() => setFocusAt("end")}
          onMouseDown={(event) => {
            event.preventDefault();
            setFocusAt({ x: event.clientX, y: event.clientY });
          }}
        >
          {text === "" ? <span className="soft">{hint}</span> : <Marked text={text} range={problem?.range} />}
        </div>
      )}
    </div>
  );
}

function Marked({ text, range }: { text: string; range: Diagnostic["range"] }): ReactElement {
  if (!range) return <Highlighted code={text} />;
  return (
    <>
      {text.slice(0, range[0])}
      <mark>{text.slice(...range)}</mark>
      {text.slice(range[1])}
    </>
  );
}
