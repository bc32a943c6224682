import { type ReactElement, useId, useRef, useState } from "react";
import type { FieldPlace } from "../../compiler/complete.ts";
import "./fields.css";
import type { FieldSpec } from "../../definition/ports.ts";
import { type FieldValue, isExpression } from "../../document/schema.ts";
import { holdsEntities } from "../../runtime/values/types.ts";
import { useFieldProblem } from "../editing/field-place.ts";
import { expressionFor, literalFor } from "../editing/literals.ts";
import { edit } from "../stores/document.ts";
import { ExpressionInput } from "./expression/ExpressionInput.tsx";
import type { InputProps } from "./input-props.ts";
import { LiteralInput } from "./LiteralInput.tsx";

export interface FieldEditorProps {
  readonly spec: FieldSpec;
  /** Undefined when the file gives none, which shows the default. */
  readonly value: FieldValue | undefined;
  /** Called on every keystroke. Changes with the same `gesture` belong in one undo step. */
  readonly onChange: (value: FieldValue | undefined, gesture: string) => void;
  readonly place?: FieldPlace;
  /** Its accessible name. By default, the row or field of `place`. */
  readonly label?: string;
  /** One line, 22 px high, for a card. */
  readonly compact?: boolean;
}

/** Edits one field, as a literal or as an expression. */
export function FieldEditor({ spec, value: given, onChange, place, label, compact }: FieldEditorProps): ReactElement {
  const id = useId();
  const visits = useRef(0);
  /** The literal or expression from before the last switch, so that switching back restores it. */
  const left = useRef<FieldValue>(undefined);
  const [takesFocus, setTakesFocus] = useState(false);
  const problem = useFieldProblem(place);
  const name = label ?? place?.row ?? place?.field ?? "value";
  const value = given === undefined ? spec.default : given;
  const computable = spec.mode !== "literal";
  // Conditions, entities and keys are always edited as expressions.
  const onlyComputed = computable && (spec.mode === "key" || holdsEntities(spec.type) || place?.field === "if");
  const computed = isExpression(value) || onlyComputed;

  const change: InputProps["onChange"] = (next, prepare) => {
    const gesture = `${id} ${visits.current}`;
    if (prepare) edit(`Set ${name}`, prepare, gesture);
    if (isExpression(next) && !computed) setTakesFocus(true);
    onChange(next, gesture);
  };
  const switchForm = (): void => {
    const other = left.current;
    left.current = value;
    visits.current++;
    if (other !== undefined && isExpression(other) !== computed) change(other);
    else change(isExpression(value) ? literalFor(value.expr, spec) : { expr: expressionFor(value, spec.type) });
  };
  const onFocus = (): void => {
    // When typing turns a number into an expression, both belong to one undo.
    if (takesFocus) setTakesFocus(false);
    else visits.current++;
  };

  return (
    <div
      className={`field-editor nodrag nopan nokey ${compact ? "compact" : ""}`}
      onFocus={onFocus}
      onPointerDown={() => visits.current++}
    >
      {computed ? (
        <ExpressionInput
          text={expressionFor(value, spec.type)}
          label={name}
          type={spec.type}
          place={place}
          problem={problem}
          compact={compact}
          takesFocus={takesFocus}
          onChange={(text) => change(text === undefined ? undefined : { expr: text })}
        />
      ) : (
        <LiteralInput
          spec={spec}
          value={value}
          label={name}
          place={place}
          compact={compact}
          invalid={problem?.severity === "error"}
          onChange={change}
        />
      )}
      {(computable ? !onlyComputed : computed) && (
        <button
          type="button"
          className="field-switch"
          aria-label={`Compute ${name}`}
          aria-pressed={computed}
          title={computed ? "Use a plain value" : "Use an expression"}
          onClick={switchForm}
        >
          ƒ
        </button>
      )}
    </div>
  );
}
