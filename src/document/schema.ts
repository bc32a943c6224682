import { z } from "zod";
import { GAMES } from "../runtime/messages/format/profiles.ts";
import type { HostValue, ValueType } from "../runtime/values/types.ts";

export const FORMAT_VERSION = 2;

/** In a project's joined document, the key by which each member of a list remembers its part. No file holds it. */
export const FILE = "$file";

// The schema checks shape alone, so that a file with mistakes in it can still be opened and saved. Objects are loose,
// so that keys from a newer version or another tool survive.

/** The check says whether there is such a type, since a file can declare its own. */
export const valueType = z.string() as unknown as z.ZodType<ValueType>;
const side = z.enum(["server", "client"]);
const point = z.tuple([z.number(), z.number()]);
const vec3 = z.tuple([z.number(), z.number(), z.number()]);
const seconds = z.number().min(0);
const hostValue = z.unknown() as z.ZodType<HostValue>;
const hostValues = z.record(z.string(), hostValue);
const fieldValue = z.unknown() as z.ZodType<FieldValue>;

/** What saves, dice and merges know a thing by, if not its name. */
const uid = z.string().min(1).optional();
/** The same by name, for things that are only a name. */
const uids = z.record(z.string(), z.string().min(1)).optional();

const variable = z.looseObject({
  name: z.string(),
  type: valueType,
  value: hostValue.optional(),
  per: z.literal("entity").optional(),
  const: z.boolean().optional(),
  side: side.optional(),
  help: z.string().optional(),
  uid,
});

const callable = z.looseObject({
  name: z.string(),
  args: z.record(z.string(), valueType).optional(),
  side: side.optional(),
  help: z.string().optional(),
  uid,
  uids,
});

const action = callable.extend({
  /** The game ends each call later, by one of the `exits`, with the values that it `returns`. */
  waits: z.boolean().optional(),
  exits: z.array(z.string()).optional(),
  returns: z.record(z.string(), valueType).optional(),
  exitUids: uids,
  returnUids: uids,
  /** A subgraph that plays the game's part in the preview and in scenarios. */
  standIn: z.string().optional(),
});

const event = callable.extend({
  /** A player's client may raise it. */
  open: z.boolean().optional(),
});

const query = callable.extend({
  returns: valueType,
  /** An expression over its arguments, which answers it in the preview and in scenarios. */
  standIn: z.union([z.string(), z.object({ expr: z.string() })]).optional(),
});

const declaredMessage = z.looseObject({
  name: z.string(),
  /** Its fields, in the order that they travel. */
  args: z.record(z.string(), valueType).optional(),
  /** The bit primitive of an argument, such as `byte` or `ubits(5)`. With this, it is a BitStream in any profile. */
  bits: z.record(z.string(), z.string()).optional(),
  help: z.string().optional(),
  uid,
  uids,
});

const declaredEnum = z.looseObject({
  name: z.string(),
  values: z.array(z.string()),
  help: z.string().optional(),
  uid,
  uids,
});

const table = z.looseObject({
  name: z.string(),
  /** The CSV file that its rows come from. */
  from: z.string().optional(),
  columns: z.record(z.string(), valueType).optional(),
  help: z.string().optional(),
  uid,
  /** For its columns. */
  uids,
  rows: z.array(z.object({ id: z.string(), uid }).catchall(hostValue)).optional(),
});

/** A box, a sphere or a prism. The check says which keys go together. */
const shape = z.looseObject({
  min: vec3.optional(),
  max: vec3.optional(),
  angles: vec3.optional(),
  center: vec3.optional(),
  radius: z.number().optional(),
  points: z.array(point).optional(),
  bottom: z.number().optional(),
  top: z.number().optional(),
});

const zone = z.looseObject({ name: z.string(), ...shape.shape, uid });

const wall = z.looseObject({ min: vec3, max: vec3, material: z.string().optional() });

/** Where a player's centre starts. */
const spawn = z.looseObject({ position: vec3, angles: vec3.optional() });

const body = {
  /** A box centred on its position. It is solid unless `solid` is false. */
  size: vec3.optional(),
  solid: z.boolean().optional(),
  material: z.string().optional(),
  look: z.string().optional(),
  color: z.string().optional(),
};

/** An entity that exists from the start. */
const prop = z.looseObject({
  id: z.string().min(1),
  tags: z.array(z.string()).optional(),
  values: hostValues.optional(),
  ...body,
  /** What a Zone on its own body senses in place of the whole box, measured from its position. */
  shape: shape.optional(),
  uid,
});

/** The body of every entity that has the tag and no size of its own, such as one that a graph spawns. */
const kind = z.looseObject({ tag: z.string(), ...body });

const light = z.looseObject({ position: vec3, color: z.string().optional(), radius: z.number().optional() });

const space = z.enum(["z-up", "y-down", "y-up", "z-up-metres"]);

/** A pattern for a name, a class or a layer, or `property=pattern`. The rest gives a glTF empty a shape. */
const choice = z.looseObject({
  match: z.string(),
  shape: z.enum(["box", "sphere", "cylinder", "circle"]).optional(),
  /** At a scale of 1. */
  width: z.number().positive().optional(),
});
const choices = z.array(z.union([z.string(), choice])).optional();

const scene = z.looseObject({
  /** A line that tells a player what to try. */
  hint: z.string().optional(),
  /** A Tiled map, an LDtk level or a glTF file, whose contents come after what is listed here. */
  from: z.string().min(1).optional(),
  /** The Tiled project that holds the defaults of the map's classes. */
  classesFrom: z.string().min(1).optional(),
  /** Which of the level's layers, tiles and objects are solid, and which objects are props, zones and spawn points. */
  solidFrom: choices,
  propsFrom: choices,
  zonesFrom: choices,
  spawnsFrom: choices,
  /** What `from` was, once it has been read. */
  readFrom: z.string().optional(),
  space: space.optional(),
  /** The height of the ground, if not 0. */
  ground: z.number().optional(),
  /** The material of the ground. */
  floor: z.string().optional(),
  walls: z.array(wall).optional(),
  spawns: z.array(spawn).optional(),
  zones: z.array(zone).optional(),
  props: z.array(prop).optional(),
  kinds: z.array(kind).optional(),
  /** For the preview alone. */
  lights: z.array(light).optional(),
  /** How the preview shows a 2D scene. From the side, players fall and jump. */
  view: z.enum(["top", "side"]).optional(),
});

/** Seconds one way, the most seconds added at random, and the share of packets lost. */
const network = z.looseObject({
  latency: seconds.max(60).optional(),
  jitter: seconds.max(60).optional(),
  loss: z.number().min(0).max(1).optional(),
});

const row = z.object({ id: z.string(), uid }).catchall(fieldValue);

const node = z.looseObject({
  id: z.string(),
  type: z.string(),
  at: point.optional(),
  /** The size of a state's frame. */
  size: point.optional(),
  /** The id of the state that it is in. */
  state: z.string().optional(),
  muted: z.boolean().optional(),
  /** A state is drawn as its name alone, with what is in it hidden. */
  folded: z.boolean().optional(),
  /** The ids of the comments that were in its frame, and are hidden with it. */
  foldedComments: z.array(z.string()).optional(),
  fields: z.record(z.string(), fieldValue).optional(),
  rows: z.array(row).optional(),
  note: z.string().optional(),
  /** For a Subgraph node made by a collapse: the nodes inside keep the identities that they had in this graph. */
  inPlace: z.boolean().optional(),
  uid,
  /** For the value that a Let names. */
  uids,
});

/** `via` holds the points that the wire is drawn through. */
const wire = z.tuple([z.string(), z.string(), z.looseObject({ via: z.array(point).optional() }).optional()]);

const comment = z.looseObject({
  id: z.string(),
  text: z.string(),
  at: point,
  size: point.optional(),
  color: z.string().optional(),
});

const graph = z.looseObject({
  name: z.string(),
  uid,
  side: side.optional(),
  /** It runs only where a `subgraph` node uses it. */
  subgraph: z.boolean().optional(),
  /** A tag. It is a behaviour, which runs once for each entity that has it. */
  for: z.string().optional(),
  help: z.string().optional(),
  /** For a behaviour, each entity's; for a subgraph, each use's. */
  variables: z.array(variable).optional(),
  nodes: z.array(node).optional(),
  wires: z.array(wire).optional(),
  comments: z.array(comment).optional(),
});

const level = z.looseObject({
  name: z.string(),
  uid,
  /** When it is left, it is put away as it is instead of starting afresh next time. */
  remember: z.boolean().optional(),
  help: z.string().optional(),
  variables: z.array(variable).optional(),
  scene: scene.optional(),
  graphs: z.array(graph).optional(),
});

const scenarioInput = z.looseObject({
  at: seconds,
  emit: z.string().optional(),
  /** A player's button. It raises the events of this name on that player's client and on the server. */
  press: z.string().optional(),
  /** An open event, which a player's client sends over the network. */
  raise: z.string().optional(),
  network: network.optional(),
  args: hostValues.optional(),
  who: z.string().nullable().optional(),
  target: z.string().nullable().optional(),
  set: hostValues.optional(),
  /** Where the entity `of` has travelled to, in a straight line. */
  move: z.union([vec3, point]).optional(),
  add: z.string().optional(),
  size: vec3.optional(),
  tags: z.array(z.string()).optional(),
  values: hostValues.optional(),
  remove: z.string().optional(),
  tag: z.string().optional(),
  untag: z.string().optional(),
  /** The game ends the oldest call of an action, or with `of`, the oldest whose `self` or `who` that is. */
  finish: z.string().optional(),
  exit: z.string().optional(),
  fail: z.string().optional(),
  reason: z.string().optional(),
  /** Which of those calls, counting from 0 for the oldest. */
  index: z.number().int().min(0).optional(),
  level: z.string().nullable().optional(),
  of: z.string().optional(),
  /** What the game's queries answer from now on. */
  answer: hostValues.optional(),
});

/** A key that a player presses in the preview, and the events that it raises on going down and on coming up. */
const keyBinding = z.looseObject({
  key: z.string(),
  event: z.string(),
  release: z.string().optional(),
  /** The event's target is the prop in reach. */
  aims: z.boolean().optional(),
});

const expectation = z.looseObject({ at: seconds.optional(), kind: z.string().optional() });

const scenario = z.looseObject({
  name: z.string(),
  until: seconds,
  seed: z.union([z.number(), z.string()]).optional(),
  inputs: z.array(scenarioInput).optional(),
  /** In place of `seed` and `inputs`: a stretch of a real game, as the base64 of a `.cuerec` file. */
  recording: z.string().optional(),
  /** Outputs of every kind count, not only those of the kinds that `expect` names. */
  exact: z.boolean().optional(),
  /** The kinds that do not count even then. */
  ignore: z.array(z.string()).optional(),
  expect: z.array(expectation).optional(),
});

/** One step of settling a conflict. Its `path` is the key of a list and an identity in it, from the file down. */
const edit = z.looseObject({
  path: z.array(z.string()),
  /** Sets what these lead to within the thing, or with no `value`, unsets it. */
  keys: z.array(z.string()).min(1).optional(),
  value: z.unknown().optional(),
  name: z.string().optional(),
  remove: z.boolean().optional(),
  add: z.record(z.string(), z.unknown()).optional(),
  after: z.string().optional(),
  /** Here the path leads to a list. */
  order: z.array(z.string()).optional(),
});

/** What one side changed, and what choosing it does to the file. With no `edits` it cannot be chosen. */
const conflictSide = z.looseObject({ changes: z.array(z.string()), edits: z.array(edit).optional() });

/** Something that a merge could not decide. */
const conflict = z.looseObject({
  text: z.string(),
  level: z.string().optional(),
  graph: z.string().optional(),
  node: z.string().optional(),
  mine: conflictSide,
  theirs: conflictSide,
  both: conflictSide.optional(),
});

export const documentSchema = z.looseObject({
  $schema: z.string().optional(),
  cuewire: z.literal([1, FORMAT_VERSION]),
  name: z.string().optional(),
  description: z.string().optional(),
  /** The kinds of node, such as `effect`, that the editor does not offer for this file. */
  hiddenGroups: z.array(z.string()).optional(),
  keys: z.array(keyBinding).optional(),
  enums: z.array(declaredEnum).optional(),
  tables: z.array(table).optional(),
  variables: z.array(variable).optional(),
  events: z.array(event).optional(),
  actions: z.array(action).optional(),
  queries: z.array(query).optional(),
  /** The game whose layouts and limits the file's messages follow. */
  messageProfile: z.enum(GAMES).optional(),
  messages: z.array(declaredMessage).optional(),
  /** The entity ids and tags that come from the game, so that the check does not take them for misspellings. */
  supplied: z.looseObject({ ids: z.array(z.string()).optional(), tags: z.array(z.string()).optional() }).optional(),
  tagUids: uids,
  scene: scene.optional(),
  graphs: z.array(graph),
  levels: z.array(level).optional(),
  scenarios: z.array(scenario).optional(),
  conflicts: z.array(conflict).optional(),
});

export type CuewireDocument = z.infer<typeof documentSchema>;
export type VariableDocument = z.infer<typeof variable>;
export type EventDocument = z.infer<typeof event>;
export type CallableDocument = z.infer<typeof callable>;
export type LevelDocument = z.infer<typeof level>;
export type ActionDocument = z.infer<typeof action>;
export type QueryDocument = z.infer<typeof query>;
export type EnumDocument = z.infer<typeof declaredEnum>;
export type TableDocument = z.infer<typeof table>;
export type TableRow = NonNullable<TableDocument["rows"]>[number];
export type SceneDocument = z.infer<typeof scene>;
export type SpaceName = z.infer<typeof space>;
export type Choice = z.infer<typeof choice>;
export type ZoneDocument = z.infer<typeof zone>;
export type PropDocument = z.infer<typeof prop>;
export type GraphDocument = z.infer<typeof graph>;
export type NodeDocument = z.infer<typeof node>;
export type RowDocument = { id: string; uid?: string } & Record<string, FieldValue>;
export type WireDocument = z.infer<typeof wire>;
export type CommentDocument = z.infer<typeof comment>;
export type KeyBinding = z.infer<typeof keyBinding>;
export type Scenario = z.infer<typeof scenario>;
export type ScenarioInput = z.infer<typeof scenarioInput>;
export type Conflict = z.infer<typeof conflict>;
export type Edit = z.infer<typeof edit>;
export type Expectation = z.infer<typeof expectation>;

/** What a file may put in a field. A data wire into the field wins over either. */
export type FieldValue = HostValue | { readonly expr: string };

export function isExpression(value: unknown): value is { readonly expr: string } {
  return typeof value === "object" && value !== null && typeof (value as { expr?: unknown }).expr === "string";
}
