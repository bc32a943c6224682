import { BUILT_IN_TAGS } from "../../document/declarations.ts";
import type { Analysis } from "./analyze.ts";
import type { FreeName } from "./side-check.ts";

/** The tags or ids that an entity can come to have, as far as the file shows, in any of these levels. */
export function knownNames(
  { document, server, client }: Analysis,
  kind: FreeName["kind"],
  levels = document.levels ?? [],
): Set<string> {
  const scenes = [document, ...levels].map(({ scene = {} }) => scene);
  const props = scenes.flatMap((scene) => scene.props ?? []);
  const inputs = document.scenarios?.flatMap((scenario) => scenario.inputs ?? []) ?? [];
  const given = [...server.check.freeNames, ...client.check.freeNames]
    .filter((free) => free.gives && free.kind === kind)
    .map(({ name }) => name);
  const names =
    kind === "tag"
      ? [
          ...BUILT_IN_TAGS,
          ...scenes.flatMap(({ kinds = [] }) => kinds).map(({ tag }) => tag),
          ...[...props, ...inputs].flatMap(({ tags = [] }) => tags),
          ...inputs.map(({ tag }) => tag),
        ]
      : [...props.map(({ id }) => id), ...inputs.map(({ add }) => add)];
  return new Set([
    ...names.filter((name) => name !== undefined),
    ...given,
    ...(document.supplied?.[kind === "tag" ? "tags" : "ids"] ?? []),
  ]);
}
