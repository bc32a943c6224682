import type { Side } from "../runtime/engine/program.ts";
import { identitiesOf } from "./identity.ts";
import {
  type Declaration,
  DECLARATION_KINDS,
  type DeclarationKind,
  type Listed,
  listedIn,
  type NameId,
  nameIds,
} from "./name-ids.ts";
import type { CuewireDocument, PropDocument, VariableDocument } from "./schema.ts";

export type NamedKind = DeclarationKind | "prop";
export type Named = Declaration | PropDocument;

export const NAMED_KINDS: readonly NamedKind[] = [...DECLARATION_KINDS, "prop"];

export function sideOf(declaration: { side?: Side }): Side {
  return declaration.side ?? "server";
}

export function nameOf(kind: NamedKind, item: Named): string {
  return kind === "prop" ? (item as PropDocument).id : (item as Declaration).name;
}

/** Whether every entity has it, wherever it is declared. Those of one name are one variable. */
export function isPerEntity({ item, graph }: Listed): boolean {
  return graph ? !graph.subgraph : (item as VariableDocument).per !== undefined;
}

/** Where each named thing of a file is, and its identity. It works out each kind when that is first asked about. */
export class NameIndex {
  private readonly lists = new Map<NamedKind, readonly Listed<Named>[]>();
  private readonly indices = new Map<NamedKind, ReadonlyMap<Named, number>>();
  private readonly names = new Map<NamedKind, ReadonlyMap<string, number[]>>();
  private readonly identities = new Map<NamedKind, ReadonlyMap<Named, string>>();

  constructor(private readonly document: CuewireDocument) {}

  listed(kind: NamedKind): readonly Listed<Named>[] {
    if (!this.lists.has(kind)) this.lists.set(kind, listedIn(this.document, kind as DeclarationKind));
    return this.lists.get(kind)!;
  }

  /** Undefined for something that is built in. */
  indexOf(kind: NamedKind, item: Named): number | undefined {
    if (!this.indices.has(kind)) this.indices.set(kind, new Map(this.listed(kind).map((each, i) => [each.item, i])));
    return this.indices.get(kind)!.get(item);
  }

  /** The indices of all that have a name, in whichever level, graph or side. */
  withName(kind: NamedKind, name: string): readonly number[] {
    if (!this.names.has(kind)) {
      const byName = new Map<string, number[]>();
      for (const [i, { item }] of this.listed(kind).entries())
        if (!byName.get(nameOf(kind, item))?.push(i)) byName.set(nameOf(kind, item), [i]);
      this.names.set(kind, byName);
    }
    return this.names.get(kind)!.get(name) ?? [];
  }

  idAt(kind: NamedKind, index: number): NameId {
    return kind === "prop" ? nameIds.prop(index) : nameIds.declaration(kind, index);
  }

  /** The sets within which names and identities must differ. */
  namespaces(kind: NamedKind): Listed<Named>[][] {
    const hasSides = ["variable", "event", "action", "query"].includes(kind);
    const groups = new Map<unknown, Listed<Named>[]>();
    const isType = kind === "enum" || kind === "table";
    for (const listed of isType ? [...this.listed("enum"), ...this.listed("table")] : this.listed(kind)) {
      const { item, level, graph } = listed as Listed;
      const isGameWide = kind === "variable" && isPerEntity(listed as Listed);
      const key = (!isGameWide && (graph ?? level)) || (hasSides ? sideOf(graph ?? item) : "");
      if (!groups.get(key)?.push(listed)) groups.set(key, [listed]);
    }
    return [...groups.values()];
  }

  /** Within its level or its subgraph. Where a name is declared twice, the first counts. */
  identityOf(kind: NamedKind, item: Named): string {
    if (!this.identities.has(kind)) {
      const found = new Map<Named, string>();
      for (const group of this.namespaces(kind).filter((group) => group.some((each) => each.item.uid))) {
        const named = [...new Map(group.map((each) => [nameOf(kind, each.item), each.item.uid] as const).reverse())];
        const byName = new Map(identitiesOf(named).map((uid, i) => [named[i]![0], uid]));
        for (const each of group) found.set(each.item, byName.get(nameOf(kind, each.item))!);
      }
      this.identities.set(kind, found);
    }
    return this.identities.get(kind)!.get(item) ?? nameOf(kind, item);
  }
}

/** What the identities of a level's own things begin with. No name holds a slash, so no other identity begins so. */
export function levelPrefix(index: NameIndex, level: Declaration | undefined): string {
  return level ? `${index.identityOf("level", level)}//` : "";
}
