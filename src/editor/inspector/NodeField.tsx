import { Cable, RotateCcw, Unplug } from "lucide-react";
import type { ReactElement } from "react";
import type { FieldSpec, FieldValue } from "../../runtime/definition/ports.ts";
import { disconnect } from "../../runtime/document/edits/wires.ts";
import { splitPort } from "../../runtime/document/names.ts";
import { editGraph } from "../canvas/edit-graph.ts";
import { FieldEditor } from "../fields/FieldEditor.tsx";
import { type FieldPlace, useFieldProblem } from "../fields/place.ts";
import { setField } from "../fields/set-field.ts";
import { ProblemNote } from "../problems/ProblemNote.tsx";
import { goToNode } from "../problems/reveal.ts";
import { IconButton } from "../ui/Button.tsx";
import { Property } from "./parts.tsx";

interface NodeFieldProps {
  readonly place: FieldPlace;
  readonly label?: string;
  readonly spec: FieldSpec;
  readonly value: FieldValue | undefined;
  /** The output that is wired to it, which wins over its value. */
  readonly source: string | undefined;
}

export function NodeField({ place, label = place.field, spec, value, source }: NodeFieldProps): ReactElement {
  const problem = useFieldProblem(place);
  const canReset = value !== undefined && source === undefined && (spec.default !== undefined || spec.optional);
  const reset = canReset && (
    <IconButton
      className="property-reset"
      icon={RotateCcw}
      label={`Reset ${label}`}
      onClick={() => setField(place, undefined)}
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
