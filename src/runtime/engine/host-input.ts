import { Entity } from "../values/entity.ts";
import { type Find, fromHost, mustBe, withZ } from "../values/host.ts";
import { own, type Value, type ValueType } from "../values/types.ts";
import type { Engine } from "./engine.ts";
import type { EventType } from "./events.ts";
import { NONE, PARENT, POSITION, type Signature } from "./program.ts";
import { NO_VALUES } from "./signal.ts";

export interface Write {
  variable: number;
  value: Value;
}

export function unknownName(what: string, name: unknown, known: Iterable<string>): Error {
  const names = [...known];
  const choices =
    names.length === 0
      ? "There are none."
      : `Choose from: ${names.slice(0, 12).join(", ")}${names.length > 12 ? ", …" : "."}`;
  return new Error(`There is no ${what} "${String(name)}". ${choices}`);
}

/** `type` is what `typeof` must give, if it matters. */
export function checkType(given: unknown, type: string | undefined, what: string): void {
  if (type && typeof given !== type) throw new TypeError(`${what} must be of the type ${type}, not ${typeof given}.`);
}

/** Refuses what is not an object, and any key that is not one of `names`. */
export function checkKeys(given: unknown, names: readonly string[], what: string, owner: string): void {
  if (given === undefined) return;
  if (typeof given !== "object" || given === null) throw new TypeError(`The ${what}s of "${owner}" must be an object.`);
  for (const key in given) if (!names.includes(key)) throw unknownName(`${what} of "${owner}" called`, key, names);
}

/** Checks and copies what a game passes in. It changes nothing, so a wrong call leaves the state as it was. */
export class HostInput {
  private readonly events: ReadonlyMap<string, EventType>;
  /** Each variable's index, by name. Kept apart from its row, which a write then need not fetch. */
  private readonly plainVariables = new Map<string, number>();
  private readonly entityVariables = new Map<string, number>();
  private readonly types: readonly ValueType[];
  private readonly find: Find;

  constructor(private readonly engine: Engine) {
    this.events = new Map(engine.events.map((type) => [type.signature.name, type]));
    this.types = engine.tables.variables.map(({ name, type, slot }, i) => {
      (slot === NONE ? this.plainVariables : this.entityVariables).set(name, i);
      return type;
    });
    this.find = engine.world.find;
  }

  event(name: string): EventType {
    const type = this.events.get(name);
    if (!type) throw unknownName("event", name, this.events.keys());
    return type;
  }

  entity(id: string): Entity {
    const entity = this.find(id) as Entity | undefined;
    if (!entity) throw unknownName("entity", id, this.engine.world.entities.keys());
    return entity;
  }

  /** For reading: an entity that exists, or a removed one that the running action or handler was given. */
  readable(id: string): Entity {
    const { lent, handling } = this.engine;
    const isIt = (value: unknown): value is Entity => value instanceof Entity && value.id === id;
    return (this.find(id) as Entity | undefined) ?? [lent, handling?.who].flat(2).find(isIt) ?? this.entity(id);
  }

  entityOrNone(id: string | null | undefined): Entity | null {
    return id === undefined || id === null ? null : this.entity(id);
  }

  variable(name: string, perEntity: boolean): number {
    const variables = perEntity ? this.entityVariables : this.plainVariables;
    const index = variables.get(name) ?? variables.get(`${this.engine.levels?.name}/${name}`);
    if (index !== undefined) return index;
    if (!this.plainVariables.has(name) && !this.entityVariables.has(name))
      throw unknownName("variable", name, variables.keys());
    throw new Error(
      `The variable "${name}" ${perEntity ? "is not kept for each entity" : "is kept for each entity, so say which"}.`,
    );
  }

  value(type: ValueType, given: unknown, what: string, name: string): Value {
    const value = fromHost(type, given, this.find);
    if (value === undefined) throw new TypeError(`The ${what} "${name}" ${mustBe(type, given)}.`);
    return value;
  }

  writes(values: Readonly<Record<string, unknown>>, entity: Entity | null): Write[] {
    if (typeof values !== "object" || values === null) throw new TypeError("The values to set must be an object.");
    return Object.entries(values).map(([name, given]) => this.write(name, given, entity));
  }

  write(name: string, given: unknown, entity: Entity | null): Write {
    const variable = this.variable(name, entity !== null);
    this.engine.data?.refuseConstant(variable);
    const value = this.value(this.types[variable]!, variable === POSITION ? withZ(given) : given, "variable", name);
    if (entity && variable === PARENT && this.engine.world.wouldCircle(entity, value)) {
      throw new Error(`"${entity.id}" cannot be its own ancestor.`);
    }
    return { variable, value };
  }

  args({ name, names, types }: Signature, given: Readonly<Record<string, unknown>> | undefined): readonly Value[] {
    checkKeys(given, names, "argument", name);
    if (names.length === 0) return NO_VALUES;
    return types.map((type, i) => {
      const arg = own(given, names[i]!);
      return arg === undefined ? this.engine.zeroOf(type) : this.value(type, arg, "argument", names[i]!);
    });
  }
}
