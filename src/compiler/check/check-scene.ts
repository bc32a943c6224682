import type { Declarations } from "../../document/declarations.ts";
import { FieldError } from "../../document/diagnostics.ts";
import { parsePath } from "../../document/name-ids.ts";
import type { SceneDocument } from "../../document/schema.ts";
import { misspelt, nameError } from "../../document/spelling.ts";
import { unknownNameError } from "../../document/unknown-name.ts";
import { readZoneShape } from "../../document/zone-shape.ts";
import { NONE } from "../../runtime/engine/program.ts";
import { withZ } from "../../runtime/values/host.ts";
import { holdsEntities, isList, own } from "../../runtime/values/types.ts";
import { naturalType } from "./literals.ts";
import type { Reporter } from "./reporter.ts";

function brokenLink(what: string, name: string, ids: Iterable<string>): FieldError {
  const spelling = misspelt({ kind: "entity", name }, ids, "Link it to another, or remove the link.");
  return nameError("unknown-prop", `${what} links to "${name}", but there is no such prop.`, spelling);
}

/** `at` is the scene's path in the file, and `server` what its props can see. */
export function checkScene(scene: SceneDocument = {}, at: string, server: Declarations, reporter: Reporter): void {
  for (const [i, zone] of (scene.zones ?? []).entries()) {
    const shape = readZoneShape(zone);
    if (shape instanceof FieldError)
      reporter.error({ path: `${at}.zones[${i}]` }, shape.code, shape.message, shape.fix);
  }
  for (const [i, { id, shape, size }] of (scene.props ?? []).entries()) {
    const place = { path: `${at}.props[${i}].shape` };
    const read = shape && readZoneShape({ ...shape, name: id });
    if (read instanceof FieldError) reporter.error(place, read.code, read.message, read.fix);
    else if (read && !size) reporter.error(place, "bad-value", "A prop with a shape needs a size that holds it.");
  }
  for (const [i, { min, max }] of (scene.walls ?? []).entries()) {
    if (min.some((least, axis) => least > max[axis]!))
      reporter.error({ path: `${at}.walls[${i}]` }, "bad-value", "The wall has a min above its max.", "Swap them.");
  }
  for (const key of ["props", "kinds"] as const) {
    for (const [i, { size }] of (scene[key] ?? []).entries())
      if (size?.some((length) => length < 0))
        reporter.error({ path: `${at}.${key}[${i}].size` }, "bad-value", "A size cannot be negative.");
  }
  const props = scene.props ?? [];
  const byId = new Map([...(server.document.scene?.props ?? []), ...props].map((prop) => [prop.id, prop]));
  const rooted = new Set<unknown>();
  for (const [i, prop] of props.entries()) {
    const place = { path: `${at}.props[${i}]` };
    const path = parsePath(place.path);
    for (const [name, value] of Object.entries(prop.values ?? {})) {
      const variable = server.variables.get(name);
      if (!variable) {
        const error = unknownNameError(server, "variable", name);
        if (error.subject) Object.assign(error.subject, { perEntity: true, type: naturalType(value) });
        reporter.caught(place, error, {
          path: [...path, "values", name],
          isKey: true,
        });
      } else if (variable.slot === NONE)
        reporter.error(place, "not-per-entity", `The variable "${name}" is not kept for each entity.`);
      else if (server.data.read(variable.type, name === "position" ? withZ(value) : value, byId) === undefined) {
        const what = `The ${name} of "${prop.id}"`;
        const links = holdsEntities(variable.type) ? [value].flat() : [];
        const broken = links.findIndex((id) => typeof id === "string" && !byId.has(id));
        const error =
          broken < 0
            ? server.data.valueError(variable.type, value, what)
            : brokenLink(what, links[broken] as string, byId.keys());
        reporter.caught(place, error, {
          path: [...path, "values", name, ...(broken >= 0 && isList(value) ? [broken] : [])],
        });
      }
    }
    const ancestors = new Set<unknown>();
    let above: unknown = prop.id;
    for (
      ;
      typeof above === "string" && !rooted.has(above) && !ancestors.has(above);
      above = own(byId.get(above)?.values, "parent")
    )
      ancestors.add(above);
    if (ancestors.has(above))
      reporter.error(place, "bad-value", `"${String(above)}" is its own ancestor.`, "Change a parent.");
    for (const id of ancestors) rooted.add(id);
  }
}
