import { Cable, RotateCcw, Unplug } from "lucide-react";
import type { ReactElement } from "react";
import type { FieldPlace } from "../../compiler/complete.ts";
import type { FieldSpec } from "../../definition/ports.ts";
import { splitPort } from "../../document/names.ts";
import type { FieldValue } from "../../document/schema.ts";
import { disconnect } from "../../refactor/edits/wires.ts";
import { editGraph, setField } from "../editing/edit-graph.ts";
import { useFieldProblem } from "../editing/field-place.ts";
import { goToNode } from "../editing/reveal.ts";
import { ProblemNote } from "../problems/ProblemNote.tsx";
import { IconButton } from "../ui/Button.tsx";
import { FieldEditor } from "./FieldEditor.tsx";
import { Property } from "./Property.tsx";

interface NodeFieldProps {
  readonly place: FieldPlace;
  readonly label?: string;
  readonly spec: FieldSpec;
  readonly value: FieldValue | undefined;
  /** The output that is wired to it. A wire overrides the field's value. */
  readonly source: string | undefined;
  /** For a row that sets a variable: a reset removes the row, which leaves the variable its own value. */
  readonly onReset?: () => void;
}

export function NodeField({
  place,
  spec,
  label = spec.label ?? place.field,
  value,
  source,
  onReset,
}: NodeFieldProps): ReactElement {
  const problem = useFieldProblem(place);
  const canReset = value !== undefined && source === undefined && (spec.default !== undefined || spec.optional);
  const reset = (onReset ?? canReset) && (
    <IconButton
      className="property-reset"
      icon={RotateCcw}
      label={`Reset ${label}`}
      onClick={onReset ?? (() => setField(place, undefined))}
    />
  );
  const unwire = (): void =>
    editGraph("Remove wire", ({ graph }) => disconnect(graph, `${place.node}.${place.row ?? place.field}`, "input"));
  return (
    <>
      <Property label={label} help={`${spec.help} (${spec.type})`} action={reset}>
        {source === undefined ? (
          <FieldEditor
            spec={spec}
            value={value}
            place={place}
            label={label}
            onChange={(next, gesture) => setField(place, next, gesture)}
          />
        ) : (
          <div className="hstack">
            <button
              type="button"
              className="input hstack grow code"
              onClick={() => goToNode(place.graph, splitPort(source)[0])}
            >
              <Cable size={13} className="soft" aria-label="Wired from" />
              <span className="clip">{source}</span>
            </button>
            <IconButton icon={Unplug} label={`Unwire ${label}`} onClick={unwire} />
          </div>
        )}
      </Property>
      {problem && <ProblemNote problem={problem} />}
    </>
  );
}
