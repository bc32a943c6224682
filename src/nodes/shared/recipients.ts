/** The fields that say who gets an effect or a message, and for how long. */
import type { NodeContext } from "../../definition/context.ts";
import type { NodeView, Problem } from "../../definition/node.ts";
import type { FieldSpec, InputSpec } from "../../definition/ports.ts";
import type { Audience } from "../../runtime/effects/audience.ts";
import { nodeUid } from "../../runtime/engine/program.ts";
import type { Entity } from "../../runtime/values/entity.ts";
import type { Json, Vec3 } from "../../runtime/values/types.ts";
import { eyeOf } from "../../runtime/world/body.ts";

const RECIPIENTS = ["everyone", "earshot", "who", "others", "list"] as const;

export type Recipients = (typeof RECIPIENTS)[number];

const to = {
  type: "text",
  mode: "literal",
  choices: RECIPIENTS,
  help: "Who gets it: everyone, those in earshot, the signal's `who`, all the others, or the list in `players`.",
} as const satisfies FieldSpec;

const players = {
  type: "entity[]",
  default: [],
  advanced: true,
  help: "The players that it goes to, when `to` is `list`.",
} as const satisfies FieldSpec;

const reliable = {
  type: "bool",
  mode: "literal",
  advanced: true,
  help: "It is sent again until it arrives. Otherwise a bad connection may lose it.",
} as const satisfies FieldSpec;

type RecipientFields = {
  readonly to: typeof to & { readonly default: Recipients };
  readonly players: typeof players;
  readonly reliable: typeof reliable & { readonly default: boolean };
};

/* @__NO_SIDE_EFFECTS__ */
export function recipientFields(defaultTo: Recipients, reliableByDefault: boolean): RecipientFields {
  return { to: { ...to, default: defaultTo }, players, reliable: { ...reliable, default: reliableByDefault } };
}

export const keyField = {
  type: "text",
  default: "",
  advanced: true,
  help: "Names it while it lasts. The next with the same key replaces it. Empty gives this node a key of its own.",
} as const satisfies FieldSpec;

export const STOP_INPUT = { reads: ["players", "key"], help: "Ends it." } as const satisfies InputSpec;

type Sender = Pick<NodeContext, "engine" | "who"> & { readonly fields: { readonly to: Recipients } };

/** Earshot is of `source`, or else of the signal's `who`. With neither, it takes in everyone. */
export function audienceOf(
  { engine, who, fields }: Sender,
  values: { readonly players?: readonly (Entity | null)[] },
  source?: Vec3,
): Audience {
  switch (fields.to) {
    case "earshot":
      return { earshotOf: source ?? (who ? eyeOf(engine, who) : undefined) };
    case "who":
      return { only: [who] };
    case "others":
      return { except: who ? [who] : [] };
    case "list":
      return { only: values.players?.filter((player) => player !== null) ?? [] };
    default:
      return {};
  }
}

/** A node's own key is its identity, and in a behaviour, that of its copy too. */
export function lastingKey({ engine, position }: Pick<NodeContext, "engine" | "position">, key: string): string {
  const { index, instance } = engine.nodes[position]!;
  return key || nodeUid(engine.tables, index) + (instance.serial ? `#${instance.serial}` : "");
}

/** What a lasting call depends on besides its literal values: who gets it, and which of its fields are computed. */
export type Setup = { to: Recipients; computed: string[] };

export function setupOf(to: Recipients, computed: readonly unknown[]): Setup {
  return { to: to === "earshot" ? "everyone" : to, computed: computed.map(String) };
}

/** Throws the reason if a call that was made `before` an edit cannot carry on. Format 1 did not save the setup. */
export function checkSetup(lasts: boolean, before: Json | undefined, now: Setup): void {
  const { to, computed } = (before as Setup | undefined) ?? now;
  if (!lasts) throw new Error("it no longer lasts");
  if (to !== now.to) throw new Error("it now goes to other players");
  if (now.computed.some((field) => !computed.includes(field)))
    throw new Error("it now computes a value that it did not");
}

/** Warns of a list of players, or a key, that the node's other fields make pointless. */
export function checkRecipients(node: NodeView, lasts: boolean): Problem | undefined {
  const warning = { severity: "warning", code: "unused-field" } as const;
  if (node.has("players") && node.name("to") !== "list")
    return {
      ...warning,
      field: "players",
      message: `It goes to ${node.name("to")}, so this is not used.`,
      fix: 'Set "to" to "list".',
    };
  if (node.has("key") && node.literal("key") !== "" && !lasts)
    return {
      ...warning,
      field: "key",
      message: "It does not last, so it has no key.",
      fix: "Make it last, or clear the key.",
    };
  return undefined;
}

/** The end of a summary, such as " to who". Empty unless the file says who gets it. */
export function toSuffix(node: NodeView): string {
  const recipients = node.has("to") ? node.name("to") : "";
  if (recipients === "list") return ` to ${node.show("players")}`;
  return recipients === "earshot" ? " in earshot" : recipients && ` to ${recipients}`;
}
