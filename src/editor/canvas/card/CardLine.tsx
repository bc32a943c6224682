import { Plus } from "lucide-react";
import type { ReactElement } from "react";
import { showValue } from "../../../definition/view.ts";
import type { Diagnostic } from "../../../document/diagnostics.ts";
import { isExpression } from "../../../document/schema.ts";
import { addRow } from "../../../refactor/edits/rows.ts";
import { editGraph } from "../../editing/edit-graph.ts";
import { useAnalysis } from "../../stores/analysis.ts";
import { useLive } from "../../stores/live.ts";
import { type CardField, type CardLine, labelOfLine, type Port } from "../model/card-layout.ts";
import { describeProblem } from "../state/problems.ts";
import { openOverlay } from "../state/stores.ts";
import { dataType } from "../wiring/rules.ts";
import { type CardProps, typeClass, ClippedText } from "./parts.tsx";
import { PortHandle } from "./PortHandle.tsx";

interface LineProps extends CardProps {
  readonly line: CardLine;
  readonly problems: readonly Diagnostic[] | undefined;
}

export function CardLineView({ line, problems, ...props }: LineProps): ReactElement {
  const { card, tabIndex } = props;
  const { input, output, slot, row, adds } = line;
  if (adds !== undefined) {
    const add = (): void =>
      card.layout.shape?.fixedRows
        ? openOverlay({ kind: "menu", at: [card.x, card.y + card.height], settingsOf: card.id })
        : editGraph(`Add ${adds}`, (scope) => addRow(scope, card.id));
    return (
      <div className="card-line">
        <button
          type="button"
          className="add-row"
          tabIndex={tabIndex}
          data-help={card.layout.type?.rows?.help}
          onClick={add}
        >
          <Plus size={12} aria-hidden /> Add {adds}
        </button>
      </div>
    );
  }
  const name = row ?? slot?.field;
  const problem = problems?.find((found) =>
    row === undefined ? found.row === undefined && found.field === name : found.row === row,
  );
  return (
    <div className="card-line">
      {input && <PortHandle {...props} port={input} />}
      {name === undefined ? (
        <>
          <ClippedText text={input?.label} />
          {output && <OutputLabel {...props} port={output} />}
        </>
      ) : (
        <button
          type="button"
          className={`slot ${problem?.severity ?? ""}`}
          tabIndex={tabIndex}
          data-field={name}
          data-help={problem ? describeProblem(problem) : (slot?.spec.help ?? card.layout.type?.rows?.help)}
          disabled={!card.layout.type}
          onClick={() => openOverlay({ kind: "line", node: card.id, field: slot?.field, row })}
        >
          <ClippedText className="slot-name" text={labelOfLine(line)} />
          {input?.kind === "data" && <TypeTag {...props} port={input} />}
          {slot && <FieldValueView {...props} slot={slot} />}
        </button>
      )}
      {output && <PortHandle {...props} port={output} />}
    </div>
  );
}

function OutputLabel(props: CardProps & { port: Port }): ReactElement {
  const { port } = props;
  return (
    <span className="output-label">
      {port.kind === "data" && <LastValue {...props} name={port.name} />}
      <ClippedText text={port.label} />
      {port.kind === "data" && <TypeTag {...props} />}
    </span>
  );
}

/** The tag is left out where the port's label is its type, as for `color` or `text`. */
function TypeTag({ card, graph, port }: CardProps & { port: Port }): ReactElement | null {
  const type = useAnalysis(({ valueTypes }) => dataType(graph, { card, port }, valueTypes));
  return type === port.label ? null : <span className={`type-tag ${typeClass(type)}`}>{type ?? "any"}</span>;
}

function LastValue({ card, graph, name }: CardProps & { name: string }): ReactElement | null {
  const value = useLive(({ nodes }) => nodes.get(`${graph}/${card.id}`)?.values.get(name));
  return value === undefined ? null : <span className="last-value clip">{value}</span>;
}

function FieldValueView({ slot, ...props }: CardProps & { slot: CardField }): ReactElement {
  const { field, row, spec, given, source } = slot;
  const value = given === undefined ? spec.default : given;
  const computed = source !== undefined || isExpression(value);
  const blank = value === undefined ? (spec.optional ? "–" : "choose…") : value === "" ? "–" : undefined;
  const text = source ?? blank ?? showValue(value, computed ? undefined : spec.unit);
  const look = source !== undefined ? "wired" : given === undefined ? "default" : "";
  return (
    <span className={`slot-value ${look} ${computed ? "computed" : ""} ${text.length > 14 ? "long" : ""}`}>
      {spec.type === "color" && !computed && typeof value === "string" && (
        <i className="slot-swatch" style={{ backgroundColor: value }} />
      )}
      <ClippedText text={text} />
      {computed && <LastValue {...props} name={row ?? field} />}
    </span>
  );
}
