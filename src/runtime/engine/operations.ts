/** What generated code calls. A `node` argument is the node to blame for a fault. */
import type { Entity } from "../values/entity.ts";
import { type Argument, fromHost, mustBe, toArgument, toHost } from "../values/host.ts";
import { toText } from "../values/text.ts";
import { MICROS } from "../values/time.ts";
import { own, type Value, type ValueType, type Vec3 } from "../values/types.ts";
import { ActiveNode } from "./active-node.ts";
import type { Engine } from "./engine.ts";
import { fail, Fault, Interrupt, messageOf } from "./fault.ts";
import { RUN_LIMITS } from "./limits.ts";
import { cos, sin } from "./maths.ts";
import type { ActionContext, HostArgs } from "./options.ts";
import type { LayerShape, Signature, ZoneRow } from "./program.ts";
import { NO_VALUES, type Signal } from "./signal.ts";

export { colorFromBytes, toArgument } from "../values/host.ts";
export { toText } from "../values/text.ts";
export { mapKey, same } from "../values/types.ts";
export { cos, power, sin } from "./maths.ts";
export { extend } from "./signal.ts";

export function notFinite(value: number, node: number): never {
  return fail(`The result is ${value}, not a finite number. Is something divided by zero?`, node);
}

export function tooLarge(value: number, node: number): never {
  return Number.isFinite(value)
    ? fail(`The result is ${value}, and an int is exact only below 2^53. Use a float, as in 2.0 for 2.`, node)
    : notFinite(value, node);
}

function finite(value: number, node: number): number {
  return Number.isFinite(value) ? value : notFinite(value, node);
}

export function heldFault(thrown: unknown): Fault {
  if (thrown instanceof Fault) return thrown;
  throw thrown;
}

export function unlessFault(value: Value | Fault): Value {
  return value instanceof Fault ? fail(value.message, value.node) : value;
}

export function keyOfList(list: readonly Value[]): string {
  return JSON.stringify(toHost(list));
}

/** Stops at the limit, which a list of long texts could pass a thousand times over. */
export function listText(list: readonly Value[], type: ValueType, node: number): string {
  const members = list.reduce((text: string, item, i) => sized(text + (i ? ", " : "") + toText(item, type), node), "");
  return `[${members}]`;
}

export function sized(text: string, node: number): string {
  return text.length <= RUN_LIMITS.textLength
    ? text
    : fail(`Text can be at most ${RUN_LIMITS.textLength} characters long.`, node);
}

export function round(value: number, decimals: number): number {
  const scale = Number(`1e${Math.max(-15, Math.min(15, decimals))}`);
  return Math.round(value * scale) / scale;
}

export function clamp(value: number, least: number, most: number): number {
  return Math.min(Math.max(value, least), most);
}

export function lerp(from: number, to: number, part: number): number {
  return from + (to - from) * part;
}

export function now(engine: Engine): number {
  engine.readContinuous = true;
  return engine.scheduler.now / MICROS;
}

// Signals

const VALUE_LOST =
  "The signal lacks a value that this node reads. It was saved before an edit, or came by way of a state inside.";

/** The part of the signal that `shape`'s output added. */
export function layer(signal: Signal | null, shape: LayerShape, node: number): Signal {
  while (signal && signal.shape !== shape) signal = signal.before;
  return signal ?? fail(VALUE_LOST, node);
}

/** A value that any of several outputs may have added, whichever did so last. */
export function latest(
  engine: Engine,
  signal: Signal | null,
  shapes: readonly number[],
  name: string,
  node: number,
): Value {
  while (signal && !shapes.some((index) => engine.layerShapes[index] === signal!.shape)) signal = signal.before;
  if (!signal) return fail(VALUE_LOST, node);
  return name === "who" ? signal.who : signal.values[signal.shape!.names.indexOf(name)]!;
}

export function traceValue(engine: Engine, node: number, name: string, signal: Signal, value: Value): Value {
  engine.trace?.("value", node, name, signal, value);
  return value;
}

// Vectors

export function vec3(x: number, y: number, z: number, node: number): Vec3 {
  return [finite(x, node), finite(y, node), finite(z, node)];
}

/** `a` plus `times` times `b`. */
export function addVector(a: Vec3, b: Vec3, times: number, node: number): Vec3 {
  return vec3(a[0] + b[0] * times, a[1] + b[1] * times, a[2] + b[2] * times, node);
}

export function scaleVector(a: Vec3, times: number, over: number, node: number): Vec3 {
  return vec3((a[0] * times) / over, (a[1] * times) / over, (a[2] * times) / over, node);
}

export function dot(a: Vec3, b: Vec3): number {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

export function magnitude(a: Vec3): number {
  return Math.sqrt(dot(a, a));
}

export function distance(a: Vec3, b: Vec3, node: number): number {
  return magnitude(addVector(a, b, -1, node));
}

export function normalize(a: Vec3, node: number): Vec3 {
  return scaleVector(a, 1, magnitude(a) || 1, node);
}

/** Angles are pitch, yaw and roll in degrees. Z is up, and a positive pitch looks down. */
export function forward([pitch, yaw]: Vec3): Vec3 {
  const radians = Math.PI / 180;
  const level = cos(pitch * radians);
  return [level * cos(yaw * radians), level * sin(yaw * radians), -sin(pitch * radians)];
}

/** The direction to the right of one who looks this way. Roll is left out. */
export function right(angles: Vec3): Vec3 {
  return forward([0, angles[1] - 90, 0]);
}

export function up(angles: Vec3): Vec3 {
  return forward([angles[0] - 90, angles[1], 0]);
}

export function reflect(direction: Vec3, normal: Vec3, node: number): Vec3 {
  return addVector(direction, normal, -2 * dot(direction, normal), node);
}

// Lists

/** Counts the members that a pass visits, so that nested passes cannot hang the game. */
export function charge(engine: Engine, length: number, node: number): void {
  if (length > RUN_LIMITS.listLength || (engine.listVisits += length) > RUN_LIMITS.listVisitsPerItem) {
    fail(
      `Too much list work: a list can have ${RUN_LIMITS.listLength} members, and an item can visit ${RUN_LIMITS.listVisitsPerItem}.`,
      node,
    );
  }
}

export function range(engine: Engine, count: number, node: number): number[] {
  charge(engine, Math.max(0, count), node);
  return Array.from({ length: count }, (_, i) => i);
}

export function joinLists(engine: Engine, a: readonly Value[], b: readonly Value[], node: number): Value[] {
  charge(engine, a.length + b.length, node);
  return [...a, ...b];
}

export function member(list: readonly Value[], index: number, node: number): Value {
  return index >= 0 && index < list.length
    ? (list[index] as Value)
    : fail(
        `There is no index ${index} in a list of ${list.length}.${list.length > 0 ? " To go round, use wrap(index, list.length)." : ""}`,
        node,
      );
}

// Chance

export function random(engine: Engine, from: number, below: number, node: number): number {
  return lerp(from, below, engine.roll(node));
}

export function randomInt(engine: Engine, least: number, most: number, node: number): number {
  if (most < least) fail(`There is no whole number from ${least} to ${most}.`, node);
  return least + Math.floor(engine.roll(node) * (most - least + 1));
}

export function oneOf(engine: Engine, list: readonly Value[], node: number): Value {
  return list.length > 0
    ? (list[randomInt(engine, 0, list.length - 1, node)] as Value)
    : fail("The list to choose from is empty.", node);
}

// Entities

export function some(entity: Entity | null, node: number): Entity {
  return entity ?? fail("The entity is none, so it has no properties.", node);
}

export function exists(entity: Entity | null): boolean {
  return entity !== null && entity.exists;
}

export function hasTag(entity: Entity | null, tag: string): boolean {
  return entity !== null && entity.tags.includes(tag);
}

export function zoneNamed(engine: Engine, name: string, node: number): ZoneRow {
  return (
    engine.tables.zones.find(
      (zone) => zone.name === name && (zone.level === undefined || zone.level === engine.levels!.name),
    ) ?? fail(`There is no zone "${name}".`, node)
  );
}

// The host

export function hostArgs({ names }: Signature, values: readonly Value[]): Record<string, Argument> {
  return Object.fromEntries(names.map((name, i) => [name, toArgument(values[i] as Value)]));
}

/** From a step of a Do Action node: calls the game, and returns what that gives. */
export function callAction(node: ActiveNode, args: readonly Value[], context: ActionContext, isNew = true): unknown {
  const { engine, self } = node;
  const { actions } = engine.options;
  const signature = engine.tables.actions[node.linked as number]!;
  const { name } = signature;
  if (isNew) node.output("action", { name, args: hostArgs(signature, args), ...(self && { self: self.id }) });
  // A host with no actions at all, such as a test, reads them from the outputs.
  if (!actions) return undefined;
  const action = own(actions, name) ?? node.fail(`The game does not supply the action "${name}".`);
  engine.lent = [node.who, self, ...args];
  try {
    return action(hostArgs(signature, args) as never, context as never);
  } finally {
    engine.lent = NO_VALUES;
  }
}

/** Runs some of the game's own code that answers a question. Its answer can change unannounced, and it may not write. */
export function ask<Args, Answer>(engine: Engine, answer: (args: Args) => Answer, args: Args): Answer {
  const { isChecking } = engine;
  engine.isAsking = true;
  // The game reads what it has written, not what conditions have seen.
  engine.isChecking = false;
  try {
    return answer(args);
  } finally {
    engine.isAsking = false;
    engine.isChecking = isChecking;
    engine.readContinuous = true;
  }
}

export function query(engine: Engine, index: number, args: HostArgs, node: number): Value {
  const { name, returns } = engine.tables.queries[index]!;
  const supplied = own(engine.options.queries, name) ?? fail(`The game does not supply the query "${name}".`, node);
  let answer: unknown;
  try {
    answer = ask(engine, supplied, args as never);
  } catch (thrown) {
    if (thrown instanceof Interrupt) throw thrown;
    fail(`The query "${name}" threw: ${messageOf(thrown)}`, node);
  }
  const value = fromHost(returns!, answer, engine.world.find);
  return value === undefined ? fail(`The answer to "${name}" ${mustBe(returns!, answer)}.`, node) : value;
}
