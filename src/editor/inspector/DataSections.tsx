import { ArrowUp, Plus, Table, X } from "lucide-react";
import { type ReactElement, useState } from "react";
import { newUid } from "../../document/identity.ts";
import { nameIds } from "../../document/name-ids.ts";
import type { EnumDocument } from "../../document/schema.ts";
import { FreshNames } from "../../refactor/edits/scope.ts";
import { addColumn } from "../../refactor/edits/tables.ts";
import { NameInput } from "../fields/NameInput.tsx";
import { edit, useDocument } from "../stores/document.ts";
import { useResolved } from "../stores/resolved.ts";
import { ColumnSettings } from "../tables/ColumnSettings.tsx";
import { openTable } from "../tables/open-table.ts";
import { Button, IconButton } from "../ui/Button.tsx";
import { Section } from "./Section.tsx";
import { SourceSection } from "./SourceSection.tsx";

export function EnumValues({ index }: { index: number }): ReactElement {
  const values = useDocument(({ document }) => document.enums?.[index]?.values) ?? [];
  const [fresh, setFresh] = useState<number>();
  const owner = nameIds.declaration("enum", index);
  const change = (label: string, write: (draft: EnumDocument) => unknown): void =>
    edit(label, (draft) => void write(draft.enums![index]!));
  const add = (): void => {
    const name = new FreshNames(values).take(`value${values.length + 1}`);
    change("Add value", (draft) => {
      draft.values.push(name);
      draft.uids = { ...draft.uids, [name]: newUid() };
    });
    setFresh(values.length);
  };
  const remove = (i: number): void =>
    change("Remove value", (draft) => {
      draft.values.splice(i, 1);
      if (!draft.values.includes(values[i]!)) delete draft.uids?.[values[i]!];
    });
  return (
    <Section title="Values" action={<IconButton icon={Plus} label="Add value" onClick={add} />}>
      {values.map((value, i) => (
        <div key={i} className="inspector-row-head" role="group" aria-label={`Value ${value}`}>
          <NameInput id={nameIds.row(owner, i)} name={value} label="Value name" takesFocus={i === fresh} />
          <IconButton
            icon={ArrowUp}
            label="Move value up"
            disabled={i === 0}
            onClick={() => change("Move value", (draft) => draft.values.splice(i - 1, 2, value, values[i - 1]!))}
          />
          <IconButton icon={X} label="Remove value" onClick={() => remove(i)} />
        </div>
      ))}
    </Section>
  );
}

export function TableColumns({ index }: { index: number }): ReactElement {
  const { columns = {}, rows = [], from } = useDocument(({ document }) => document.tables?.[index]) ?? {};
  const [fresh, setFresh] = useState<number>();
  const read = useResolved(({ tables }) => tables?.[index]?.rows?.length ?? 0);
  const add = (): void => {
    edit("Add column", (draft) => void addColumn(draft.tables![index]!));
    setFresh(Object.keys(columns).length);
  };
  return (
    <>
      <Button icon={Table} onClick={() => openTable(index)}>
        {from === undefined ? `Edit the rows (${rows.length})` : `Show the rows (${read})`}
      </Button>
      <SourceSection taker={{ table: index }} />
      <Section title="Columns" action={<IconButton icon={Plus} label="Add column" onClick={add} />}>
        {Object.keys(columns).map((_, i) => (
          <ColumnSettings key={i} table={index} column={i} isFresh={i === fresh} />
        ))}
      </Section>
    </>
  );
}
