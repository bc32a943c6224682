import type { FieldSpecs, NodeDefinition, NodeType, NodeView, PrecacheContext } from "../../definition/node.ts";
import type { FieldSpec, InputSpec } from "../../definition/ports.ts";
import type { EventScript, Layout } from "../../runtime/effects/event-table.ts";
import { RESERVED_FIELDS } from "../../runtime/effects/records.ts";
import type { HostArgs } from "../../runtime/engine/options.ts";
import type { ValueType, Vec3 } from "../../runtime/values/types.ts";
import { EFFECT_LOGIC, type EffectSettings } from "./effect-logic.ts";
import { DURATION, WHO } from "./fields.ts";
import { checkRecipients, keyField, recipientFields, type Recipients, toSuffix } from "./recipients.ts";

export interface EffectDefinition extends Pick<
  NodeDefinition,
  "type" | "title" | "icon" | "help" | "keywords" | "presets" | "starter"
> {
  /** They all appear in its record. An optional one that is not given is null there. */
  readonly fields?: FieldSpecs;
  summary?(node: NodeView): string;
  /** It has a `position`, which by default is its entity's. */
  readonly placed?: boolean;
  /** Its `position` when it has neither that nor an entity. By default, the origin. */
  readonly nowhere?: Vec3 | null;
  /** The name of a literal bool field. When that is true, it has a key and is on until it is stopped. */
  readonly lasting?: string;
  /** Who gets it by default: everyone, unless this says otherwise. */
  readonly to?: Recipients;
  /** Whether its record names its entity. By default, if a field called `follow` is true. */
  belongsToEntity?(node: NodeView): boolean;
  /** @internal The fields that a `retune` input changes. With these, it can be stopped even if it does not last. */
  readonly retunes?: readonly string[];
}

const STOP: InputSpec = { reads: ["entity", "players", "key"], help: "Ends it." };

const POSITION = { type: "vec3", optional: true, help: "Where it happens. By default, at its entity." } as const;
const ENTITY = { type: "entity", default: WHO, advanced: true, help: "The entity that it comes from." } as const;
const DELAY = { ...DURATION, default: 0, advanced: true, help: "How long each client waits to play it." } as const;

/**
 * Describes an effect, which clients output as a record with its `type` as the `name`. On the server its node is a
 * playback call: the literal fields stay on the client, and only the computed ones travel.
 */
/* @__NO_SIDE_EFFECTS__ */
export function defineEffect(effect: EffectDefinition): NodeType {
  return { ...describeEffect(effect), ...EFFECT_LOGIC, type: effect.type };
}

/** All that the editor and the compiler need of it, and a running game does not. */
function describeEffect(effect: EffectDefinition): Omit<NodeType, "type" | "kind"> {
  const { type, title, icon, help, keywords, presets, starter, lasting, retunes } = effect;
  const shown: FieldSpecs = { ...effect.fields, ...(effect.placed && { position: POSITION }) };
  for (const [name, { type: fieldType, mode = "arrival" }] of Object.entries(shown)) {
    if (RESERVED_FIELDS.has(name)) throw new Error(`The effect "${type}" cannot have a field called "${name}".`);
    if (fieldType === "any" || fieldType === "list" || (mode !== "arrival" && mode !== "literal"))
      throw new Error(`The field "${name}" of the effect "${type}" needs one type, and no mode but "literal".`);
  }
  const fields: FieldSpecs = {
    ...shown,
    ...recipientFields(effect.to ?? "everyone", false),
    entity: ENTITY,
    delay: DELAY,
    ...(lasting !== undefined && { key: keyField }),
  };
  const lasts = (node: NodeView): boolean => lasting !== undefined && Boolean(node.literal(lasting));
  const retune = retunes && { reads: [...retunes, ...STOP.reads!], help: `Changes its ${retunes.join(" and ")}.` };
  return {
    title,
    icon,
    help,
    keywords,
    presets,
    starter,
    fields,
    inputs: { in: {}, ...(retune && { retune, stop: STOP }) },
    shape: retune || lasting === undefined ? undefined : (node) => (lasts(node) ? { inputs: { stop: STOP } } : {}),
    summary: (node) => (effect.summary?.(node) ?? title.toLowerCase()) + toSuffix(node),
    lasts,
    check: (node) => checkRecipients(node, lasts(node)),
    precache: (node, context) => scriptFor(effect, shown, lasts(node), node, context),
  };
}

function scriptFor(
  effect: EffectDefinition,
  shown: FieldSpecs,
  lasts: boolean,
  node: NodeView,
  context: PrecacheContext,
): Omit<EventScript, "hash"> & { settings: EffectSettings } {
  const ranges: EffectSettings["ranges"] = {};
  const fields: HostArgs = {};
  const sent: Layout = [];
  for (const [name, spec] of Object.entries<FieldSpec>({ ...shown, delay: DELAY })) {
    const value = context.literal(name);
    const isComputed = value === undefined && (node.has(name) || spec.default !== undefined);
    if (!isComputed) fields[name] = value ?? null;
    const isInherited = spec === POSITION && !node.has(name);
    if (isInherited && effect.nowhere !== null) fields[name] = effect.nowhere ?? [0, 0, 0];
    const { min, max } = spec;
    if (isComputed && (min ?? max) !== undefined) ranges[name] = { min, max };
    if (isComputed || isInherited) sent.push([name, spec.type as ValueType]);
  }
  // In a behaviour, one that lasts ends with its entity, since nothing else could stop it then.
  if ((effect.belongsToEntity?.(node) ?? fields.follow === true) || (lasts && node.declarations.hasSelf))
    sent.push(["entity", "entity"]);
  if (shown.position === POSITION && fields.follow === true && !shown.offset) {
    fields.offset = [0, 0, 0];
    if (node.has("position")) sent.push(["offset", "vec3"]);
  }
  if (lasts) {
    const key = context.literal("key");
    fields.key = key || context.uid;
    if (key === undefined || (key === "" && node.declarations.hasSelf)) sent.push(["key", "text"]);
  }
  return { name: effect.type, effect: true, fields, sent, settings: { placed: effect.placed, ranges } };
}
