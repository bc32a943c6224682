import { signaturesOf } from "../../document/callables.ts";
import type { Declarations } from "../../document/declarations.ts";
import { identityIn, uidUnless } from "../../document/identity.ts";
import type { Listed } from "../../document/name-ids.ts";
import { levelPrefix } from "../../document/name-index.ts";
import type { LevelDocument, PropDocument, ZoneDocument } from "../../document/schema.ts";
import { zoneShapeOf } from "../../document/zone-shape.ts";
import type { Tables } from "../../runtime/engine/program.ts";
import { copyJson } from "../../runtime/values/types.ts";

type Declared = "variables" | "events" | "actions" | "queries" | "zones" | "props" | "kinds" | "tagUids";

/** The tables that come from the file's declarations and scene, whatever its graphs hold. */
export function declaredTables(declarations: Declarations): Pick<Tables, Declared> {
  const { index, document, side } = declarations;
  const { tagUids = {} } = document;
  const inLevel = (level: LevelDocument | undefined): { level?: string } => (level ? { level: level.name } : {});
  const zones = (index.listed("zone") as Listed<ZoneDocument>[]).filter(({ level }) => !level || side === "server");
  const props = side === "server" ? (index.listed("prop") as Listed<PropDocument>[]) : [];
  const tags = new Set(Object.entries(tagUids).flat());
  return {
    variables: declarations.variableRows,
    events: signaturesOf(declarations.events, (name) => declarations.identityOf("event", name)),
    actions: signaturesOf(declarations.actions, (name) => declarations.identityOf("action", name)),
    queries: signaturesOf(declarations.queries),
    zones: zones.map(({ item, level }) =>
      copyJson({ name: item.name, ...inLevel(level), ...zoneShapeOf(item, declarations.space)! }),
    ),
    props: props.map(({ item, level }) => {
      const { id, tags = [], values = {}, size } = item;
      const uid = levelPrefix(index, level) + index.identityOf("prop", item);
      const shape = item.shape && zoneShapeOf({ ...item.shape, name: id }, declarations.space);
      return copyJson({ id, ...uidUnless(id, uid), ...inLevel(level), size, shape, tags, values });
    }),
    kinds: [document, ...(document.levels ?? [])]
      .flatMap(({ scene }) => scene?.kinds ?? [])
      .map(({ tag, size }) => copyJson({ tag, size })),
    tagUids: Array.from(tags, (tag) => [tag, identityIn(tagUids, tag)]),
  };
}
