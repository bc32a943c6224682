import { ArrowDown, ArrowUp, Plus, Redo2, Trash2, Undo2 } from "lucide-react";
import { type ReactElement, useEffect, useEffectEvent, useMemo, useRef, useState } from "react";
import { type CellKeyboardEvent, type CellKeyDownArgs, DataGrid, type DataGridHandle } from "react-data-grid";
import { flushSync } from "react-dom";
import "react-data-grid/lib/styles.css";
import "./tables.css";
import { readColumnCell } from "../../document/cell-text.ts";
import { FieldError } from "../../document/diagnostics.ts";
import { nameIds, pathText } from "../../document/name-ids.ts";
import type { CuewireDocument, TableDocument } from "../../document/schema.ts";
import { EditRefused } from "../../refactor/edits/scope.ts";
import { addColumn, addTableRow, pasteCells, setCell } from "../../refactor/edits/tables.ts";
import type { HostValue } from "../../runtime/values/types.ts";
import { renameTo, settleDrafts } from "../checking/rename.ts";
import { useDataTypes } from "../fields/use-data-types.ts";
import { ProblemNote } from "../problems/ProblemNote.tsx";
import { useAnalysis } from "../stores/analysis.ts";
import { edit, redo, undo, useDocument } from "../stores/document.ts";
import { Button, IconButton } from "../ui/Button.tsx";
import { matchesKeys } from "../ui/input.ts";
import { gridColumn, type GridRow, textIn } from "./columns.tsx";
import { ColumnSettings } from "./ColumnSettings.tsx";

const PROBLEMS_SHOWN = 2;

function isTyping(target: EventTarget | null): boolean {
  return target instanceof Element && target.matches("input:not([data-applied]), textarea");
}

/** One table's rows, to type into or paste over. Those from a spreadsheet can only be looked at. */
export function TableGrid({ index, table }: { index: number; table: TableDocument }): ReactElement {
  const data = useDataTypes();
  // What was done before the grid opened is out of sight, so it is not undone from here.
  const [opened] = useState(useDocument.getState);
  const canUndo = useDocument(({ past }) => past.length > 0 && past.at(-1) !== opened.past.at(-1));
  const canRedo = useDocument(({ future }) => future.length > 0 && future.at(-1) !== opened.future.at(-1));
  const diagnostics = useAnalysis((analysis) => analysis.diagnostics);
  const grid = useRef<DataGridHandle>(null);
  const [at, setAt] = useState({ row: -1, column: 0, isFresh: false });
  const [status, setStatus] = useState<{ text: string; isRefusal?: boolean }>();
  const isEditable = table.from === undefined;
  const rows = useMemo(() => (table.rows ?? []).map((row, i): GridRow => ({ row, index: i })), [table.rows]);
  const problems = useMemo(
    () => diagnostics.filter(({ path }) => path?.startsWith(`tables[${index}]`)),
    [diagnostics, index],
  );
  const columns = useMemo(() => {
    const messages = new Map(problems.map(({ path, message }) => [path, message]));
    const problemAt = (row: number, column: string): string | undefined =>
      messages.get(pathText(["tables", index, "rows", row, ...(column === "id" ? [] : [column])]));
    return Object.entries({ id: "text" as const, ...table.columns }).map(([key, type]) =>
      gridColumn(key, type, { data, isEditable, problemAt }),
    );
  }, [table.columns, data, isEditable, problems, index]);
  const hasRow = at.row >= 0 && at.row < rows.length;

  const refuse = (text: string): void => setStatus({ text, isRefusal: true });
  const change = (label: string, write: (draft: CuewireDocument, own: TableDocument) => void): void => {
    setStatus(undefined);
    edit(label, (draft) => write(draft, draft.tables![index]!));
  };
  /** Makes an edit, and then goes to a cell of the grid as that leaves it. */
  const changeAndGo = (
    label: string,
    write: Parameters<typeof change>[1],
    rowIdx: number,
    idx: number,
    enableEditor = false,
  ): void => {
    flushSync(() => change(label, write));
    grid.current?.setActivePosition({ rowIdx, idx }, { enableEditor, shouldFocus: true });
  };

  /** Undefined, with the reason shown, if the text does not fit. */
  const read = (column: string, text: string): { value: HostValue | undefined } | undefined => {
    const type = table.columns![column]!;
    try {
      return { value: type === "text" ? text || undefined : readColumnCell(data, column, type, text) };
    } catch (thrown) {
      if (!(thrown instanceof FieldError)) throw thrown;
      refuse(`${thrown.message} ${thrown.fix ?? ""}`);
      return undefined;
    }
  };
  const write = ({ row, index: r }: GridRow, column: string, text: string): void => {
    if (column === "id") {
      setStatus(undefined);
      const id = nameIds.row(nameIds.declaration("table", index), r);
      return void renameTo(id, row.id, text).then((why) => why && refuse(`"${row.id}" keeps its id. ${why}`));
    }
    const cell = read(column, text);
    if (cell) change(`Set ${column}`, (_, own) => setCell(own.rows![r]!, column, cell.value));
  };
  /** A rename that is under way knows its row by its place. */
  const settled = (run: () => void): void => {
    setStatus(undefined);
    void settleDrafts().then(run);
  };
  const addRow = (): void => {
    const place = hasRow ? at.row + 1 : rows.length;
    changeAndGo("Add row", (draft) => addTableRow(draft, index, place), place, 0, true);
  };
  const moveRow = (by: -1 | 1): void => {
    if (!hasRow || !rows[at.row + by]) return;
    const to = at.row + by;
    settled(() =>
      changeAndGo("Move row", (_, { rows }) => void rows!.splice(to, 0, ...rows!.splice(at.row, 1)), to, at.column),
    );
  };
  const removeRow = (): void => {
    const next = Math.min(at.row, rows.length - 2);
    changeAndGo("Delete row", (_, own) => void own.rows!.splice(at.row, 1), next, at.column);
  };
  const newColumn = (): void => {
    flushSync(() => change("Add column", (_, own) => void addColumn(own)));
    setAt({ ...at, column: columns.length, isFresh: true });
    grid.current?.scrollToCell({ idx: columns.length });
  };

  const onCellKeyDown = (args: CellKeyDownArgs<GridRow>, event: CellKeyboardEvent): void => {
    const { mode, row, column } = args;
    const { key, altKey, shiftKey } = event;
    if (!isEditable || !row || !column) return;
    // A key that opens a cell removes its own target, so the shortcuts could not tell that it came from a dialog.
    if (key !== "Tab") event.stopPropagation();
    const handled = (): void => (event.preventGridDefault(), event.preventDefault());
    if (mode === "ACTIVE") {
      if (altKey && (key === "ArrowUp" || key === "ArrowDown")) return (handled(), moveRow(key === "ArrowUp" ? -1 : 1));
      // The grid would open the cell for Ctrl+V, and a whole block would be pasted into that one.
      if ((event.ctrlKey || event.metaKey) && key.length === 1) return event.preventGridDefault();
      if (key === "Enter") event.preventDefault();
      if (key !== "Delete" && key !== "Backspace") return;
      handled();
      return write(row, column.key, "");
    }
    if (key === "Escape") setStatus(undefined);
    if (key === "Enter" && shiftKey) return event.preventGridDefault();
    if (key !== "Enter" && key !== "Tab") return;
    if (column.key !== "id" && row.typed !== undefined && !read(column.key, row.typed)) return handled();
    if (key === "Enter") event.preventDefault();
    if (key !== "Enter" || !rows[row.index + 1]) return;
    event.preventGridDefault();
    grid.current!.setActivePosition({ rowIdx: row.index + 1, idx: column.idx }, { shouldFocus: true });
  };

  const onClipboard = useEffectEvent((event: ClipboardEvent) => {
    if (document.activeElement?.matches("input, textarea")) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    const column = columns[at.column];
    if (event.type === "copy" && hasRow && column)
      event.clipboardData?.setData("text/plain", textIn(rows[at.row]!, column.key));
    if (event.type !== "paste" || !isEditable) return;
    const text = event.clipboardData?.getData("text/plain") ?? "";
    try {
      let count = 0;
      const from = hasRow ? at : { row: rows.length, column: 0 };
      change("Paste cells", (draft) => void (count = pasteCells(draft, index, text, from)));
      setStatus({ text: `Pasted into ${count} row${count === 1 ? "" : "s"}.` });
    } catch (thrown) {
      if (!(thrown instanceof EditRefused)) throw thrown;
      refuse(`Nothing was pasted. ${thrown.message}`);
    }
  });
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    const isRedo = matchesKeys(event, "Mod+Shift+Z") || matchesKeys(event, "Mod+Y");
    if (!(isRedo || matchesKeys(event, "Mod+Z")) || isTyping(event.target)) return;
    event.preventDefault();
    if (isRedo ? canRedo : canUndo) settled(isRedo ? redo : undo);
  });
  // On the window, because nothing has the focus once the focused row has gone.
  useEffect(() => {
    const listening = new AbortController();
    const options = { capture: true, signal: listening.signal };
    for (const type of ["copy", "cut", "paste"] as const)
      addEventListener(type, (event) => onClipboard(event), options);
    addEventListener("keydown", (event) => onKey(event), options);
    return () => listening.abort();
  }, []);

  return (
    <div className="table-editor">
      {isEditable && (
        <div className="hstack table-bar">
          <Button icon={Plus} onClick={addRow}>
            Row
          </Button>
          <IconButton
            icon={ArrowUp}
            label="Move row up"
            keys="Alt+ArrowUp"
            disabled={!hasRow || at.row === 0}
            onClick={() => moveRow(-1)}
          />
          <IconButton
            icon={ArrowDown}
            label="Move row down"
            keys="Alt+ArrowDown"
            disabled={!hasRow || at.row === rows.length - 1}
            onClick={() => moveRow(1)}
          />
          <IconButton icon={Trash2} label="Delete row" disabled={!hasRow} onClick={() => settled(removeRow)} />
          <Button icon={Plus} onClick={newColumn}>
            Column
          </Button>
          <div className="table-column">
            {at.column > 0 && at.column < columns.length && (
              <ColumnSettings key={at.column} table={index} column={at.column - 1} isFresh={at.isFresh} />
            )}
          </div>
          <IconButton icon={Undo2} label="Undo" keys="Mod+Z" disabled={!canUndo} onClick={() => settled(undo)} />
          <IconButton icon={Redo2} label="Redo" keys="Mod+Shift+Z" disabled={!canRedo} onClick={() => settled(redo)} />
        </div>
      )}
      <DataGrid
        ref={grid}
        aria-label={`Rows of ${table.name}`}
        columns={columns}
        rows={rows}
        rowHeight={28}
        renderers={{
          noRowsFallback: <p className="soft table-empty">{isEditable ? EMPTY : "No rows have been read."}</p>,
        }}
        onActivePositionChange={({ rowIdx, column }) =>
          setAt({ row: rowIdx, column: column?.idx ?? 0, isFresh: false })
        }
        onCellKeyDown={onCellKeyDown}
        onRowsChange={(changed, { indexes: [r], column }) => write(changed[r!]!, column.key, changed[r!]!.typed!)}
      />
      {problems.slice(0, PROBLEMS_SHOWN).map((problem, i) => (
        <ProblemNote
          key={i}
          problem={{ ...problem, message: `${problem.row ? `Row "${problem.row}": ` : ""}${problem.message}` }}
        />
      ))}
      <p role="status" className={status?.isRefusal ? "table-refusal" : "soft"}>
        {status?.text ?? (isEditable ? HINT : `The rows come from ${table.from}. Change them there.`)}
      </p>
    </div>
  );
}

const EMPTY = 'No rows yet. Add one, or paste from a spreadsheet with its headings, one of which is "id".';
const HINT = "Type or double-click to change a cell. Changing an id or a column's name changes every use of it.";
