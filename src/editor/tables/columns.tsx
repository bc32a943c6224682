/** How a table's cells look and are typed into. */
import type { ReactElement } from "react";
import type { Column, RenderEditCellProps } from "react-data-grid";
import { cellText } from "../../document/cell-text.ts";
import type { DataTypes } from "../../document/data-types.ts";
import type { TableRow } from "../../document/schema.ts";
import { isNumeric, own, type ValueType } from "../../runtime/values/types.ts";

export interface GridRow {
  readonly row: TableRow;
  readonly index: number;
  /** What has been typed into the cell that is being edited. */
  readonly typed?: string;
}

type EditProps = RenderEditCellProps<GridRow>;

export function textIn({ row, typed }: GridRow, column: string): string {
  return typed ?? cellText(own(row, column));
}

function takeFocus(input: HTMLTextAreaElement | HTMLSelectElement | null): void {
  input?.focus();
  if (input instanceof HTMLTextAreaElement) input.select();
}

/** A text area, because an input would drop the line breaks of what it is given. */
function TextCell({ row, column, onRowChange }: EditProps): ReactElement {
  return (
    <textarea
      ref={takeFocus}
      className="table-input"
      aria-label={column.key}
      spellCheck={false}
      value={textIn(row, column.key)}
      onChange={({ target }) => onRowChange({ ...row, typed: target.value })}
    />
  );
}

function ChoiceCell({ row, column, onRowChange, choices }: EditProps & { choices: readonly string[] }): ReactElement {
  const chosen = textIn(row, column.key);
  return (
    <select
      ref={takeFocus}
      className="table-input"
      aria-label={column.key}
      value={chosen}
      onChange={({ target }) => onRowChange({ ...row, typed: target.value })}
    >
      {!choices.includes(chosen) && (
        <option disabled value={chosen}>
          {chosen}
        </option>
      )}
      {choices.map((choice) => (
        <option key={choice} value={choice}>
          {choice}
        </option>
      ))}
    </select>
  );
}

interface ColumnOptions {
  readonly data: DataTypes;
  readonly isEditable: boolean;
  readonly problemAt: (row: number, column: string) => string | undefined;
}

export function gridColumn(
  key: string,
  type: ValueType,
  { data, isEditable, problemAt }: ColumnOptions,
): Column<GridRow> {
  const choices = type === "bool" ? ["true", "false"] : data.get(type)?.names;
  return {
    key,
    name: (
      <>
        {key} {key !== "id" && <span className="soft code">{type}</span>}
      </>
    ),
    frozen: key === "id",
    resizable: true,
    width: type === "text" && key !== "id" ? 240 : 130,
    editable: isEditable,
    // A rename arrives a moment later, by when the next cell may be being typed.
    editorOptions: { closeOnExternalRowChange: false },
    cellClass: ({ index }) =>
      `${isNumeric(type) ? "table-number" : ""} ${choices ? "table-choice" : ""} ${problemAt(index, key) ? "table-wrong" : ""}`,
    renderCell: ({ row }) => {
      const text = textIn(row, key);
      return (
        <span title={problemAt(row.index, key) ?? text} className={text === "" ? "soft" : undefined}>
          {type === "color" && <i className="table-swatch" style={{ backgroundColor: text }} />}
          {text || (data.get(type) ? "" : cellText(data.zeroOf(type)))}
        </span>
      );
    },
    renderEditCell: (props) => (choices ? <ChoiceCell {...props} choices={choices} /> : <TextCell {...props} />),
  };
}
