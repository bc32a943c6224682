/** The plain settings of each kind of declaration. */
import type { FieldSpec } from "../../definition/ports.ts";
import type { DataTypes } from "../../document/data-types.ts";
import type { Declaration, DeclarationKind, Listed } from "../../document/name-ids.ts";
import { holdsEntities, type ValueType, zeroOf } from "../../runtime/values/types.ts";
import { setOrDelete, setting, TYPE_SETTING } from "../fields/Property.tsx";

export type AnyDeclaration = Declaration & Record<string, unknown>;

export interface Setting {
  readonly label: string;
  readonly help: string;
  readonly spec: FieldSpec;
  readonly value: unknown;
  write(draft: AnyDeclaration, value: unknown): void;
}

export function settingsOf(
  kind: DeclarationKind,
  { item, graph }: Pick<Listed, "item" | "graph">,
  data: DataTypes,
): Setting[] {
  const declaration = item as AnyDeclaration;
  const plain = (key: string, spec: FieldSpec, help: string, absent?: unknown): Setting => ({
    label: key,
    help,
    spec,
    value: declaration[key] ?? absent,
    write: (draft, value) =>
      setOrDelete(draft, key, JSON.stringify(value) === JSON.stringify(absent) ? undefined : value),
  });
  const side = plain(
    "side",
    setting("text", ["server", "client"]),
    "The server runs the game. Each player's client runs its own copy.",
    "server",
  );
  switch (kind) {
    case "graph": {
      const tag = { ...setting("text"), refers: "tag", default: "" };
      const help = "With a tag it is a behaviour, which runs once for each entity that has the tag.";
      return [
        side,
        ...(declaration.subgraph && declaration.for === undefined
          ? []
          : [{ ...plain("for", tag, help, ""), label: "runs on tag" }]),
        ...(declaration.for !== undefined && !declaration.subgraph
          ? []
          : [plain("subgraph", setting("bool"), "It runs only where a Subgraph node uses it.", false)]),
      ];
    }
    case "variable": {
      const type = declaration.type as ValueType;
      const retype = (draft: AnyDeclaration, next: unknown): void => {
        draft.type = next;
        if (data.read(next as ValueType, draft.value) === undefined) delete draft.value;
      };
      const per = (draft: AnyDeclaration, isEach: unknown): void =>
        setOrDelete(draft, "per", isEach ? "entity" : undefined);
      const ofAny: Setting[] = [
        { ...plain("type", TYPE_SETTING, "What it holds."), write: retype },
        ...(holdsEntities(type)
          ? []
          : [
              {
                ...plain("value", setting(type), "What it holds at the start.", zeroOf(type)),
                // The first value of an enum is written down when it is chosen, so that another order keeps it.
                value: declaration.value ?? data.zeroOf(type),
              },
            ]),
        {
          ...plain("const", setting("bool"), "Nothing can set it, and saved games leave it out.", false),
          label: "constant",
        },
      ];
      if (graph) return ofAny;
      return [
        ...ofAny,
        {
          label: "per entity",
          help: "Each entity has its own, read as `who.name`.",
          spec: setting("bool"),
          value: declaration.per !== undefined,
          write: per,
        },
        side,
      ];
    }
    case "enum":
    case "table":
      return [];
    case "event":
      return [
        side,
        ...(declaration.side === "client"
          ? []
          : [plain("open", setting("bool"), "A player's client may raise it.", false)]),
      ];
    case "action":
      return [side];
    case "query":
      return [plain("returns", TYPE_SETTING, "The type of its answer."), side];
    case "level":
      return [plain("remember", setting("bool"), "It comes back as it was left, instead of starting afresh.", false)];
    case "message":
    case "zone":
      return [];
  }
}
