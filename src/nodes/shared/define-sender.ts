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
import type { Audience } from "../../runtime/effects/playback.ts";
import type { ArgumentValues } from "../../runtime/messages/arguments.ts";
import { fileCatalog } from "../../runtime/messages/catalog.ts";
import { MessageError } from "../../runtime/messages/format/error.ts";
import { MESSAGES } from "../../runtime/messages/outbox.ts";
import { withRole } from "../../runtime/messages/roles.ts";
import { fromHost } from "../../runtime/values/host.ts";
import { type ValueType, zeroOf } from "../../runtime/values/types.ts";
import { recipientFields } from "./recipients.ts";

export const RECIPIENTS = /* @__PURE__ */ recipientFields("everyone", true);

/** The shortest time for which something is shown, so that it cannot fall between two frames. */
export const LEAST_SEEN_SECONDS = 0.1;

export const TEXT = { type: "text", help: "What it says." } as const satisfies FieldSpec;

/** Literal and computed fields together. */
export type Settings<Fields extends FieldSpecs> = LiteralValues<Fields> & Omit<ArrivalValues<Fields>, "rows">;

/* @__NO_SIDE_EFFECTS__ */
export function defineSender<const Fields extends FieldSpecs, Memory = undefined>(
  definition: Omit<NodeDefinition<Fields, Memory>, "kind" | "services">,
): NodeType {
  return withRole("send", defineNode({ ...definition, kind: "effect", services: [PLAYBACK, MESSAGES] }));
}

type Sender = Pick<NodeContext, "engine" | "position" | "who"> & { readonly fields: { readonly reliable: boolean } };

/** Sends a message with arguments as graphs see them. With a `key` it starts, or `stops`, a lasting effect. */
export function send(
  { engine, position, who, fields }: Sender,
  name: string,
  values: ArgumentValues,
  audience: Audience,
  { key = null, stops = false }: { key?: string | null; stops?: boolean } = {},
): void {
  const outbox = engine.service(MESSAGES);
  const reliable = fields.reliable || key !== null;
  outbox.send(
    outbox.prepare({
      name,
      fields: outbox.catalog.toFields(name, values),
      key,
      position,
      who,
      audience,
      reliable,
      stops,
    }),
  );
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
    const codec = catalog.codec(name);
    codec.encode(catalog.toFields(name, values));
    if (!codec.profile.undrawn?.some((undrawn) => undrawn === name)) return undefined;
    const message = `${codec.profile.title} accepts ${name} but does not draw it.`;
    return { severity: "warning", code: "undrawn-message", message, fix: "Use Hint or Centre Text." };
  } catch (thrown) {
    if (!(thrown instanceof MessageError)) throw thrown;
    const fix = "Keep within the limit, or choose another message profile for the file.";
    return { code: "message-limit", ...blame(thrown.field), message: thrown.message, fix };
  }
}
