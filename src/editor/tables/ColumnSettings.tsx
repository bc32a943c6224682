import { X } from "lucide-react";
import type { ReactElement } from "react";
import { nameIds } from "../../document/name-ids.ts";
import { removeColumn, retypeColumn } from "../../refactor/edits/tables.ts";
import { holdsEntities, type ValueType } from "../../runtime/values/types.ts";
import { FieldEditor } from "../fields/FieldEditor.tsx";
import { NameInput } from "../fields/NameInput.tsx";
import { setting } from "../fields/Property.tsx";
import { useDataTypes } from "../fields/use-data-types.ts";
import { edit, useDocument } from "../stores/document.ts";
import { IconButton } from "../ui/Button.tsx";

/** The name and type of one column of a table. Both are given by index. */
export function ColumnSettings({
  table,
  column,
  isFresh,
}: {
  table: number;
  column: number;
  isFresh?: boolean;
}): ReactElement {
  const columns = useDocument(({ document }) => document.tables?.[table]?.columns);
  const [name, type] = Object.entries(columns!)[column]!;
  const types = useDataTypes().typeNames.filter((each) => !holdsEntities(each));
  const id = nameIds.argument(nameIds.declaration("table", table), column);
  return (
    <div className="inspector-row-head" role="group" aria-label={`Column ${name}`}>
      <NameInput id={id} name={name} label="Column name" takesFocus={isFresh} />
      <FieldEditor
        spec={setting("text", types)}
        label="Column type"
        value={type}
        onChange={(next) => edit("Set type", (draft) => retypeColumn(draft, table, name, next as ValueType))}
      />
      <IconButton
        icon={X}
        label="Remove column"
        onClick={() => edit("Remove column", (draft) => removeColumn(draft.tables![table]!, name))}
      />
    </div>
  );
}
