import { FreshNames } from "../../refactor/edits/scope.ts";
import { declarationsIn } from "../../refactor/names/declared.ts";
import type { Side } from "../../runtime/engine/program.ts";
import { type Declarable, declare } from "../editing/declare.ts";
import { edit, useDocument } from "../stores/document.ts";
import { inspect } from "../stores/inspected.ts";

/** Declares something under a free name, and opens it in the inspector to be named. */
export function addDeclaration(what: Declarable, side?: Side): void {
  const kind = what === "subgraph" ? "graph" : what;
  const existing = declarationsIn(useDocument.getState().document, kind);
  const name = new FreshNames(existing.map((declaration) => declaration.name)).take(what);
  edit(`Add ${what}`, (draft) => declare(draft, what, name, { side }));
  inspect({ kind, index: existing.length, fresh: true });
}
