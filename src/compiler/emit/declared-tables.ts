import { type Declarations, signaturesOf } from "../../document/declarations.ts";
import { identityIn, uidUnless } from "../../document/identity.ts";
import { zoneShapeOf } from "../../document/zone-shape.ts";
import type { Tables } from "../../runtime/engine/program.ts";
import { copyJson } from "../../runtime/values/types.ts";

type Declared = "variables" | "events" | "actions" | "queries" | "zones" | "props" | "kinds" | "tagUids";

/** The tables that come from the file's declarations and scene, whatever its graphs hold. */
export function declaredTables(declarations: Declarations): Pick<Tables, Declared> {
  const { scene = {}, tagUids = {} } = declarations.document;
  const props = declarations.side === "server" ? (scene.props ?? []) : [];
  const tags = new Set(Object.entries(tagUids).flat());
  return {
    variables: declarations.variableRows,
    events: signaturesOf(declarations.events),
    actions: signaturesOf(declarations.actions),
    queries: signaturesOf(declarations.queries),
    zones: Array.from(declarations.zones, ([name, { declaration }]) =>
      copyJson({ name, ...zoneShapeOf(declaration, declarations.space)! }),
    ),
    props: props.map(({ id, tags = [], values = {}, size }) =>
      copyJson({ id, ...uidUnless(id, declarations.identityOf("entity", id)), size, tags, values }),
    ),
    kinds: (scene.kinds ?? []).map(({ tag, size }) => copyJson({ tag, size })),
    tagUids: Array.from(tags, (tag) => [tag, identityIn(tagUids, tag)]),
  };
}
