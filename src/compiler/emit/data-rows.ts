/** What a program holds of a file's enums and tables. */
import type { DataType } from "../../document/data-types.ts";
import type { Declarations } from "../../document/declarations.ts";
import { uidUnless } from "../../document/identity.ts";
import { sideOf } from "../../document/name-index.ts";
import type { DataRow } from "../../runtime/values/data.ts";
import { own } from "../../runtime/values/types.ts";
import type { CheckedSide } from "../check/check-side.ts";

/** Those that client graphs need. The rest stay on the server, out of players' sight. */
export function dataForClients({ check, nodes }: CheckedSide): DataType[] {
  const { data, document, variableRows, actions, queries } = check.declarations;
  if (data.all.length === 0) return [];
  const calls = [
    ...(document.events ?? []).filter((event) => event.open || sideOf(event) === "client"),
    ...(document.messages ?? []),
    ...[...actions.values(), ...queries.values()].map(({ declaration }) => declaration),
  ];
  const stated = [
    ...check.namedData,
    ...variableRows.map(({ type }) => type),
    ...[...actions.values()].flatMap(({ waits }) => waits?.types ?? []),
    ...Array.from(queries.values(), ({ returns }) => returns),
    ...calls.flatMap(({ args = {} }) => Object.values(args)),
    ...nodes.flatMap(({ view, shape }) => [...view.rows.map(({ type }) => type), ...shape.values.values()]),
  ];
  const needed = new Set(stated.map((type) => (typeof type === "string" ? data.of(type) : undefined)));
  for (const each of needed) for (const { type } of each?.columns.values() ?? []) needed.add(data.of(type));
  return data.all.filter((each) => needed.has(each));
}

export function dataRows(types: readonly DataType[], declarations: Declarations): DataRow[] {
  const { data } = declarations;
  return types.map(({ kind, name, names, uids, table }) => {
    const columns = Object.entries(table?.columns ?? {});
    return {
      name,
      ...uidUnless(name, declarations.identityOf(kind, name)),
      ids: [...names],
      ...(uids.some((uid, i) => uid !== names[i]) && { uids: [...uids] }),
      ...(table && {
        columns,
        cells: (table.rows ?? []).map((row) =>
          columns.map(([column, type]) => data.read(type, own(row, column)) ?? data.zeroOf(type)),
        ),
      }),
    };
  });
}
