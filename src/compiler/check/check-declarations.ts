import {
  BUILT_IN_EVENTS,
  BUILT_IN_VARIABLES,
  type Declarations,
  namedThings,
  sideOf,
} from "../../document/declarations.ts";
import { FieldError } from "../../document/diagnostics.ts";
import { holdersIn, scenesIn } from "../../document/from.ts";
import { DECLARATION_PATHS, pathText } from "../../document/name-ids.ts";
import { identifierProblem, valueNameProblem } from "../../document/names.ts";
import type { CuewireDocument } from "../../document/schema.ts";
import { statedSpace } from "../../document/space.ts";
import { readZoneShape } from "../../document/zone-shape.ts";
import { NONE, type Side } from "../../runtime/engine/program.ts";
import { withZ } from "../../runtime/values/host.ts";
import { holdsEntities, own } from "../../runtime/values/types.ts";
import { checkData } from "./check-data.ts";
import { refuseRepeatedUids } from "./identities.ts";
import { naturalType } from "./literals.ts";
import type { Reporter } from "./reporter.ts";

/** Checks everything in a document that is outside its graphs' nodes and wires. */
export function checkDeclarations(document: CuewireDocument, server: Declarations, reporter: Reporter): void {
  const checkNames = (
    key: string,
    items: readonly { name: string; side?: Side }[] = [],
    problemOf: (name: string) => string | undefined,
    bySide = true,
  ): void => {
    const seen = new Set<string>();
    for (const [i, item] of items.entries()) {
      const identity = bySide ? `${sideOf(item)} ${item.name}` : item.name;
      const problem =
        item.name.trim() === "" ? "is empty" : seen.has(identity) ? "is used twice" : problemOf(item.name);
      if (problem) reporter.badName({ path: `${key}[${i}].name` }, item.name, `The name "${item.name}" ${problem}.`);
      seen.add(identity);
    }
  };
  const builtIn = (items: readonly { name: string }[], name: string): string | undefined =>
    items.some((item) => item.name === name) ? "is built in" : undefined;

  for (const { path, value } of holdersIn(document))
    reporter.error(
      { path: pathText([...path, "from"]) },
      "unread-from",
      `"${value.from}" has not been read, and compiling reads no files.`,
      'Compile what "cuewire bundle" writes, or use "cuewire build" or the Vite plug-in.',
    );
  checkNames("variables", document.variables, (name) => builtIn(BUILT_IN_VARIABLES, name) ?? valueNameProblem(name));
  checkNames("events", document.events, (name) => builtIn(BUILT_IN_EVENTS, name));
  checkNames("actions", document.actions, () => undefined);
  checkNames("queries", document.queries, identifierProblem);
  checkNames("scene.zones", document.scene?.zones, () => undefined, false);
  checkNames("graphs", document.graphs, (name) => (name.includes("/") ? 'cannot hold "/"' : undefined), false);
  checkNames("scenarios", document.scenarios, () => undefined, false);

  for (const [i, { name, type, value, per }] of (document.variables ?? []).entries()) {
    if (per && name === "id")
      reporter.badName({ path: `variables[${i}].name` }, name, 'Every entity already has an "id".');
    if (value === undefined || server.data.read(type, value) !== undefined) continue;
    const error = holdsEntities(type)
      ? new FieldError("bad-value", `The value of "${name}" cannot name an entity, for none exists yet.`)
      : server.data.valueError(type, value, `The value of "${name}"`);
    reporter.caught({ path: `variables[${i}].value` }, error, { path: ["variables", i, "value"] });
  }
  for (const key of ["events", "actions", "queries"] as const) {
    for (const [i, { name, args = {} }] of (document[key] ?? []).entries()) {
      for (const arg of Object.keys(args)) {
        const problem =
          key === "events"
            ? arg === "self"
              ? "is the entity that handles the event"
              : valueNameProblem(arg)
            : identifierProblem(arg);
        if (problem)
          reporter.badName({ path: `${key}[${i}].args` }, arg, `The argument "${arg}" of "${name}" ${problem}.`);
      }
    }
  }
  for (const [i, event] of (document.events ?? []).entries()) {
    if (event.open && sideOf(event) === "client")
      reporter.warn({ path: `events[${i}].open` }, "wrong-side", "Only a server event can be open to players.");
  }
  checkSpaces(document, reporter);
  checkData(server, reporter);
  checkScene(document, server, reporter);
  checkUids(document, reporter);
}

function checkSpaces(document: CuewireDocument, reporter: Reporter): void {
  const first = statedSpace(document);
  for (const { path, value } of scenesIn(document))
    if (value.space !== undefined && value.space !== first)
      reporter.error(
        { path: pathText([...path, "space"]) },
        "mixed-spaces",
        `This scene's space is ${value.space}, and an earlier one's is ${first}. A game has one space.`,
      );
}

function checkUids(document: CuewireDocument, reporter: Reporter): void {
  for (const [kind, path] of Object.entries({ ...DECLARATION_PATHS, entity: ["scene", "props"] })) {
    for (const side of ["server", "client"] as const) {
      const uids = namedThings(document, kind, side).map(([, uid]) => uid);
      refuseRepeatedUids(uids, path.at(-1)!, { path: path.join(".") }, reporter);
    }
  }
  refuseRepeatedUids(Object.values(document.tagUids ?? {}), "tags", { path: "tagUids" }, reporter);
}

function checkScene({ scene = {} }: CuewireDocument, server: Declarations, reporter: Reporter): void {
  for (const [i, zone] of (scene.zones ?? []).entries()) {
    const shape = readZoneShape(zone);
    if (shape instanceof FieldError)
      reporter.error({ path: `scene.zones[${i}]` }, shape.code, shape.message, shape.fix);
  }
  for (const [i, { min, max }] of (scene.walls ?? []).entries()) {
    if (min.some((least, axis) => least > max[axis]!))
      reporter.error({ path: `scene.walls[${i}]` }, "bad-value", "The wall has a min above its max.", "Swap them.");
  }
  for (const key of ["props", "kinds"] as const) {
    for (const [i, { size }] of (scene[key] ?? []).entries())
      if (size?.some((length) => length < 0))
        reporter.error({ path: `scene.${key}[${i}].size` }, "bad-value", "A size cannot be negative.");
  }
  const props = scene.props ?? [];
  const byId = new Map(props.map((prop) => [prop.id, prop]));
  const rooted = new Set<unknown>();
  for (const [i, prop] of props.entries()) {
    const place = { path: `scene.props[${i}]` };
    if (byId.get(prop.id) !== prop) reporter.badName(place, prop.id, `The id "${prop.id}" is used twice.`);
    for (const [name, value] of Object.entries(prop.values ?? {})) {
      const variable = server.variables.get(name);
      if (!variable) {
        const error = server.unknown("variable", name);
        if (error.subject) Object.assign(error.subject, { perEntity: true, type: naturalType(value) });
        reporter.caught(place, error, { path: ["scene", "props", i, "values", name], isKey: true });
      } else if (variable.slot === NONE)
        reporter.error(place, "not-per-entity", `The variable "${name}" is not kept for each entity.`);
      else if (server.data.read(variable.type, name === "position" ? withZ(value) : value, byId) === undefined) {
        const error = server.data.valueError(variable.type, value, `The ${name} of "${prop.id}"`);
        reporter.caught(place, error, { path: ["scene", "props", i, "values", name] });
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
