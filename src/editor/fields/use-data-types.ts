import { useMemo } from "react";
import { DataTypes } from "../../document/data-types.ts";
import { useDocument } from "../stores/document.ts";

/** The open file's enums and tables. */
export function useDataTypes(): DataTypes {
  const enums = useDocument(({ document }) => document.enums);
  const tables = useDocument(({ document }) => document.tables);
  return useMemo(() => new DataTypes({ enums, tables }), [enums, tables]);
}
