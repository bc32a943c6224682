import { RotateCcw } from "lucide-react";
import { Fragment, type ReactElement } from "react";
import { sideOf } from "../../../document/name-index.ts";
import { type HostValue, own } from "../../../runtime/values/types.ts";
import { FieldEditor } from "../../fields/FieldEditor.tsx";
import { setOrDelete, setting } from "../../fields/Property.tsx";
import { useDataTypes } from "../../fields/use-data-types.ts";
import { edit, useDocument } from "../../stores/document.ts";
import { IconButton } from "../../ui/Button.tsx";

/** What a prop's per-entity variables start as. */
export function PropValues({ index }: { index: number }): ReactElement[] {
  const variables = useDocument(({ document }) => document.variables);
  const values = useDocument(({ document }) => document.scene?.props?.[index]?.values);
  const data = useDataTypes();
  const write = (name: string, value: HostValue | undefined, gesture?: string): void =>
    edit(`Set ${name}`, (draft) => setOrDelete((draft.scene!.props![index]!.values ??= {}), name, value), gesture);
  return (variables ?? [])
    .filter((variable) => variable.per && sideOf(variable) === "server")
    .map(({ name, type, value, help }, i) => (
      <Fragment key={i}>
        <span className="soft clip prop-value-name" title={help ?? name}>
          {name}
        </span>
        <div className="hstack prop-value">
          <FieldEditor
            compact
            label={name}
            spec={{ ...setting(type), default: value ?? data.zeroOf(type) }}
            value={own(values, name)}
            onChange={(next, gesture) => write(name, next as HostValue | undefined, gesture)}
          />
          {own(values, name) !== undefined && (
            <IconButton icon={RotateCcw} label={`Reset ${name}`} onClick={() => write(name, undefined)} />
          )}
        </div>
      </Fragment>
    ));
}
