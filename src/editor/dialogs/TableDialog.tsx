import { lazy, type ReactElement, Suspense, useEffect } from "react";
import { useDocument } from "../stores/document.ts";
import { closeDialog } from "../stores/layout.ts";
import { useResolved } from "../stores/resolved.ts";
import { useOpenTable } from "../tables/open-table.ts";
import { Dialog } from "../ui/Dialog.tsx";

const TableGrid = lazy(async () => ({ default: (await import("../tables/TableGrid.tsx")).TableGrid }));

/** Escape first gives up what is being typed. */
function closeUnlessTyping(): void {
  if (!document.activeElement?.matches(".table-input, input:not([data-applied])")) closeDialog();
}

export function TableDialog(): ReactElement | null {
  const index = useOpenTable((open) => open.index);
  const table = useResolved(({ tables }) => tables?.[index]);
  const from = useDocument(({ document }) => document.tables?.[index]?.from);
  // A change to the file on disk can take the table away.
  useEffect(() => (table ? undefined : closeDialog()), [table]);
  if (!table) return null;
  return (
    <Dialog title={`Table ${table.name}`} wide onClose={closeUnlessTyping}>
      <Suspense>
        <TableGrid index={index} table={from === undefined ? table : { ...table, from }} />
      </Suspense>
    </Dialog>
  );
}
