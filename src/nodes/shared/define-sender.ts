/** What every node that sends a message shares. */
import type { ArrivalValues, LiteralValues, NodeContext } from "../../definition/context.ts";
import {
  defineNode,
  type FieldSpecs,
  type NodeDefinition,
  type NodeType,
  type NodeView,
  type Problem,
} from "../../definition/node.ts";
import type { FieldSpec } from "../../definition/ports.ts";
import { PLAYBACK } from "../../runtime/client/service.ts";
import type { Audience } from "../../runtime/effects/audience.ts";
import type { Call } from "../../runtime/effects/call.ts";
import { type ArgumentValues, toFields, withChanges } from "../../runtime/messages/arguments.ts";
import { fileCatalog } from "../../runtime/messages/catalog.ts";
import { codecOf } from "../../runtime/messages/envelope.ts";
import { MessageError } from "../../runtime/messages/format/error.ts";
import type { MessageName } from "../../runtime/messages/format/fields.ts";
import { formatOf } from "../../runtime/messages/formats.ts";
import { withRole } from "../../runtime/messages/roles.ts";
import { MESSAGES } from "../../runtime/messaging.ts";
import { fromHost } from "../../runtime/values/host.ts";
import { type Json, type ValueType, zeroOf } from "../../runtime/values/types.ts";
import { checkSetup, recipientFields, type Recipients, type Setup, setupOf } from "./recipients.ts";

export const RECIPIENTS = /* @__PURE__ */ recipientFields("everyone", true);

/** The shortest time for which something is shown, so that it cannot fall between two frames. */
export const LEAST_SEEN_SECONDS = 0.1;

export const TEXT = { type: "text", help: "What it says." } as const satisfies FieldSpec;

/** Literal and computed fields together. */
export type Settings<Fields extends FieldSpecs> = LiteralValues<Fields> & Omit<ArrivalValues<Fields>, "rows">;

/* @__NO_SIDE_EFFECTS__ */
export function defineSender<const Fields extends FieldSpecs, Memory = undefined>(
  definition: Omit<NodeDefinition<Fields, Memory>, "kind" | "services"> & {
    revise?(node: NodeContext<Fields, Memory>, call: Call): Call;
    stopFields?(node: NodeContext<Fields, Memory>, call: Call): Call["fields"];
  },
): NodeType {
  return withRole("send", defineNode({ ...definition, kind: "effect", services: [PLAYBACK, MESSAGES] }));
}

type Sender = Pick<NodeContext, "engine" | "position" | "who" | "self" | "linked"> & {
  readonly fields: { readonly to: Recipients; readonly reliable: boolean };
};

/** The `link` of a node whose messages can last: the value of each field that they are made from, or null if computed. */
export function linkLiterals(node: NodeView, fields: FieldSpecs, names: readonly string[]): Json {
  return Object.fromEntries(
    names.map((name) => [name, (fromHost(fields[name]!.type as ValueType, node.literal(name)) as Json) ?? null]),
  );
}

function lastingSetup({ fields, linked }: Sender): Setup & { literals: string } {
  const computed = Object.entries(linked as object).flatMap(([name, value]) => (value === null ? [name] : []));
  return { ...setupOf(fields.to, computed), literals: JSON.stringify(linked) };
}

/** Sends a message with arguments as graphs see them. With a `key` it starts, or `stops`, a lasting effect. */
export function send(
  node: Sender,
  name: string,
  values: ArgumentValues,
  audience: Audience,
  {
    key = null,
    stops = false,
    reliable = node.fields.reliable || key !== null,
  }: { key?: string | null; stops?: boolean; reliable?: boolean } = {},
): void {
  const { engine, who, self } = node;
  const outbox = engine.service(MESSAGES);
  const call: Call = {
    type: "message",
    name,
    action: stops ? "stop" : "play",
    key,
    fields: toFields(formatOf(engine, name), values),
    node: node.position,
    setup: key === null ? undefined : lastingSetup(node),
    ...(key !== null && self?.exists && { owner: self }),
  };
  outbox.send(outbox.prepare({ call, who, audience, reliable }));
}

/** The fields of a lasting message, with these arguments in place of its own. */
export function changedFields({ engine }: Sender, call: Call, values: ArgumentValues): Call["fields"] {
  return withChanges(call, toFields(formatOf(engine, call.name), values)).fields;
}

/**
 * A saved lasting message, with the key and the arguments that its node's literal fields now give. Unless those have
 * been edited it stays as it is, since a hook may have changed it.
 */
export function revised(
  node: Sender,
  call: Call,
  now: { name: MessageName; lasts: boolean; key: string; values: ArgumentValues },
): Call {
  const { engine } = node;
  const { name, lasts, key, values } = now;
  const setup = lastingSetup(node);
  checkSetup(lasts, call.setup, setup);
  // Format 1 did not save the literals.
  const isUnedited = call.setup
    ? (call.setup as typeof setup).literals === setup.literals
    : engine.service(MESSAGES).hooks;
  return { ...withChanges(call, isUnedited ? {} : toFields(formatOf(engine, name), values)), name, key, setup };
}

/** A node's fields as far as the file tells them. One that is computed, or wrong, counts as its default or zero. */
export function knownSettings<Fields extends FieldSpecs>(node: NodeView, fields: Fields): Settings<Fields> {
  const known = Object.entries(fields).map(([name, spec]) => {
    const type = spec.type as ValueType;
    const value = fromHost(type, node.literal(name));
    const wrong = typeof value === "number" && (value < (spec.min ?? value) || value > (spec.max ?? value));
    return [
      name,
      (wrong ? undefined : value) ?? fromHost(type, spec.default) ?? (spec.optional ? undefined : zeroOf(type)),
    ];
  });
  return Object.fromEntries(known) as Settings<Fields>;
}

/**
 * What the file's profile makes of a message with these arguments. `blame` gives the place in the node of a field of
 * the message, or of the whole when it is too long.
 */
export function profileProblem(
  node: NodeView,
  name: string,
  values: ArgumentValues,
  blame: (field: string | undefined) => Pick<Problem, "field" | "row">,
): Problem | undefined {
  const catalog = fileCatalog(node.declarations);
  try {
    const codec = codecOf(catalog, name);
    codec.encode(toFields(codec, values));
    if (!codec.profile.undrawn?.some((undrawn) => undrawn === name)) return undefined;
    const message = `${codec.profile.title} accepts ${name} but does not draw it.`;
    return { severity: "warning", code: "undrawn-message", message, fix: "Use Hint or Centre Text." };
  } catch (thrown) {
    if (!(thrown instanceof MessageError)) throw thrown;
    const fix = "Keep within the limit, or choose another message profile for the file.";
    return { code: "message-limit", ...blame(thrown.field), message: thrown.message, fix };
  }
}
