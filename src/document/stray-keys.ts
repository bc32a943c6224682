import { isList } from "../runtime/values/types.ts";
import type { Diagnostic, Place } from "./diagnostics.ts";
import type { Path } from "./name-ids.ts";
import { knownKeys, schemaWithin } from "./print.ts";
import { type CuewireDocument, documentSchema, FILE, type Scenario } from "./schema.ts";
import { closestName, misspelt } from "./spelling.ts";

/** Objects whose further keys are the designer's own. */
const OPEN_ENDED = new Set(["rows", "expect", "wires"]);

const ADVICE = 'Remove it. If it is for another tool, begin it with "x-".';

function isStray(object: Record<string, unknown>, key: string, known: readonly string[]): boolean {
  return !known.includes(key) && !key.startsWith("x-") && key !== FILE && object[key] !== undefined;
}

/** A key of a scenario that seems meant for one which it lacks. Others, such as a note, do not change what it tests. */
export function mistakenKeyOf(scenario: Scenario): { key: string; meant: string } | undefined {
  const known = knownKeys(schemaWithin(schemaWithin(documentSchema, "scenarios")));
  const unused = known.filter((key) => scenario[key] === undefined);
  for (const [key, value] of Object.entries(scenario)) {
    if (!isStray(scenario, key, known)) continue;
    const holdsOutputs =
      isList(value) && value.some((member) => typeof member === "object" && member && "kind" in member);
    const meant = holdsOutputs && !scenario.expect ? "expect" : closestName(key, unused);
    if (meant !== undefined) return { key, meant };
  }
  return undefined;
}

/** Unknown keys are kept, but get a warning, because nothing reads them. */
export function findStrayKeys(document: CuewireDocument): Diagnostic[] {
  const warnings: Diagnostic[] = [];
  const visit = (
    objects: readonly unknown[],
    schema: unknown,
    placeOf: (object: Record<string, unknown>, index: number) => Place,
    pathOf: (index: number) => Path,
  ): void => {
    const known = knownKeys(schema);
    const nested = known
      .map((key) => ({ key, schema: schemaWithin(schemaWithin(schema, key)) ?? schemaWithin(schema, key) }))
      .filter((inner) => !OPEN_ENDED.has(inner.key) && knownKeys(inner.schema).length > 0);
    for (let index = 0; index < objects.length; index++) {
      const object = objects[index] as Record<string, unknown>;
      for (const key in object) {
        if (!isStray(object, key, known)) continue;
        const unused = known.filter((other) => object[other] === undefined);
        const at = { path: [...pathOf(index), key], isKey: true };
        const { fix, subject } = misspelt({ kind: "key", name: key, at }, unused, ADVICE);
        const message = `The key "${key}" means nothing here.`;
        warnings.push({ severity: "warning", code: "unknown-key", message, fix, subject, ...placeOf(object, index) });
      }
      for (const { key, schema: inner } of nested) {
        const value = object[key];
        if (value !== undefined)
          visit(
            isList(value) ? value : [value],
            inner,
            (member, i) => narrow(placeOf(object, index), key, member, isList(value) ? `[${i}]` : ""),
            (i) => [...pathOf(index), key, ...(isList(value) ? [i] : [])],
          );
      }
    }
  };
  visit(
    [document],
    documentSchema,
    () => ({}),
    () => [],
  );
  return warnings;
}

function narrow(place: Place, key: string, member: Record<string, unknown>, index: string): Place {
  if (key === "graphs")
    return { ...(place.level !== undefined && { level: place.level }), graph: member.name as string };
  if (key === "levels") return { level: member.name as string };
  if (key === "nodes") return { ...place, node: member.id as string };
  return { ...place, path: `${place.path ? `${place.path}.` : ""}${key}${index}` };
}
