import { useMemo } from "react";
import { DataTypes } from "../../document/data-types.ts";
import { useResolved } from "../stores/resolved.ts";

/** The open file's enums and tables. */
export function useDataTypes(): DataTypes {
  const enums = useResolved(({ enums }) => enums);
  const tables = useResolved(({ tables }) => tables);
  return useMemo(() => new DataTypes({ enums, tables }), [enums, tables]);
}
