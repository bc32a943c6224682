/** What a rename must write down, so that saves and dice still know the thing. */
import type { Analysis } from "../../compiler/check/analyze.ts";
import { localUidOf } from "../../compiler/check/identities.ts";
import type { Reference } from "../../compiler/check/references.ts";
import { identityIn, rowIdentity, type Uids } from "../../document/identity.ts";
import { type Declaration, type Path, valueAt } from "../../document/name-ids.ts";
import { NAMED_KINDS, type NamedKind } from "../../document/name-index.ts";
import type { RowDocument } from "../../document/schema.ts";
import { own } from "../../runtime/values/types.ts";

/** A key to set, or with no value, to remove. */
export interface KeyChange {
  readonly path: Path;
  readonly value: string | Uids | undefined;
}

/** An exit, a result and an argument may share a name, so each kind has its own record. */
const ACTION_RECORDS = { exit: "exitUids", result: "returnUids" };

/** `renamed` are all the references that are about to become `name`. */
export function identityChanges(analysis: Analysis, renamed: readonly Reference[], name: string): KeyChange[] {
  const inRecord = (path: Path, old: string): KeyChange => {
    const uids = valueAt(analysis.document, path) as Uids | undefined;
    const entries = Object.entries({ ...uids, [old]: undefined, [name]: identityIn(uids, old) });
    const kept = entries.filter((entry): entry is [string, string] => entry[1] !== undefined && entry[1] !== entry[0]);
    return { path, value: kept.length > 0 ? Object.fromEntries(kept) : undefined };
  };
  const tag = renamed.find(({ kind }) => kind === "tag");
  if (tag) return [inRecord(["tagUids"], tag.name)];
  return renamed.flatMap((reference): KeyChange[] => {
    const { path, declares, isKey } = reference;
    if (!declares) return [];
    const record = own(ACTION_RECORDS, reference.kind);
    if (record) return [inRecord([...path.slice(0, -2), record], reference.name)];
    if (isKey || path.at(-2) === "fields" || path.at(-2) === "values")
      return [inRecord([...path.slice(0, -2), "uids"], reference.name)];
    const uid = identityAt(analysis, reference);
    return [{ path: [...path.slice(0, -1), "uid"], value: uid === name ? undefined : uid }];
  });
}

function identityAt({ document, server, client }: Analysis, { path, kind, name }: Reference): string {
  const holder = valueAt(document, path.slice(0, -1)) as Declaration;
  if (holder.uid !== undefined) return holder.uid;
  if (kind === "row") return rowIdentity(valueAt(document, path.slice(0, -2)) as RowDocument[], name);
  const { declarations } = server.check;
  const named = kind === "entity" ? "prop" : (kind as NamedKind);
  if (NAMED_KINDS.includes(named)) return declarations.index.identityOf(named, holder);
  if (kind !== "node") return declarations.identityOf(kind, name);
  const scope = [...server.scopes, ...client.scopes].find(({ graphIndex }) => graphIndex === path[1])!;
  return localUidOf(scope.listed[path[3] as number]!);
}
