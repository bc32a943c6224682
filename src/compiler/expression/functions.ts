import { FieldError } from "../../document/diagnostics.ts";
import { POSITION } from "../../runtime/engine/program.ts";
import { itemType, type ValueType } from "../../runtime/values/types.ts";
import { checked, finite, readsRoster } from "./convert.ts";
import type { Environment, ExpressionFunction, Typed } from "./environment.ts";
import { loopOver, sumOf } from "./loops.ts";
import { type Method, parametersOf, WEIGHTED } from "./methods.ts";
import { widest } from "./operators.ts";
import { addVectors, directionOf, dotProduct, fromNumbers, lengthOf, normalized } from "./vectors.ts";
import { WORLD_FUNCTIONS } from "./world-functions.ts";

type Compile = ExpressionFunction["compile"];

function codes(args: readonly Typed[]): string {
  return args.map(({ code }) => code).join(",");
}

function checkedCodes(args: readonly Typed[], environment: Environment): string {
  return codes(args.map((arg) => checked(arg, environment)));
}

/** A call that only depends on its arguments. With no type given, it is an int if they all are. */
function pure(callee: string, type?: ValueType): Compile {
  return (args) => {
    const result = type ?? widest(args);
    return { type: result, code: `${callee}(${codes(args)})`, unchecked: result === "int" || result === "float" };
  };
}

/** A call that can fault, and so is told which node to blame. */
function faulting(callee: string, type: ValueType): Compile {
  return (args, environment) => ({
    type,
    code: `${callee}(${codes(args)},${environment.self()})`,
    unchecked: type === "float",
  });
}

function roll(callee: string, type?: ValueType): Compile {
  return (args, environment) => {
    environment.rollDice();
    return {
      type: type ?? itemType(args[0]!.type)!,
      code: `${callee}(m,${codes(args)},${environment.self()})`,
      unchecked: type !== undefined,
    };
  };
}

function aboutEntity(callee: string): Compile {
  return (args, environment) => {
    readsRoster(environment, args[0]);
    return pure(callee, "bool")(args, environment);
  };
}

/** A result that is found by a tag or an id. If that is written out, a change to any other entity cannot alter it. */
function foundBy({ literal }: Typed, found: Typed, environment: Environment): Typed {
  const result = { ...found, among: literal as string | undefined };
  readsRoster(environment, result);
  return result;
}

function tagged(name: Typed, environment: Environment): Typed {
  const tag = name.code;
  // A tag that is computed must be computed once.
  const loop = loopOver(`m.world.members(${tag})`, environment, /^[@\w"]+$/.test(tag) ? tag : undefined);
  return foundBy(
    name,
    { type: "entity[]", code: `m.world.tagged(${tag})`, length: `m.world.count(${tag})`, loop },
    environment,
  );
}

function byDistance(callee: string, type: ValueType): Compile {
  return (args, environment) => {
    const code = `${callee}(m,${checkedCodes(args, environment)},${environment.self()})`;
    const found = foundBy(args[0]!, { type, code }, environment);
    environment.reads(POSITION, found);
    return found;
  };
}

function zoneCode({ literal, code }: Typed, environment: Environment): string {
  const zone = typeof literal === "string" && environment.declarations.zones.get(literal);
  return zone ? `m.tables.zones[${environment.constant(zone.index)}]` : `zoneNamed(m,${code},${environment.self()})`;
}

const x = { x: "float" } as const;

/** One that takes an arrow function takes a list first. */
export const FUNCTIONS: ReadonlyMap<string, Method> = new Map(
  Object.entries<Method>({
    min: {
      parameters: { a: "number", "b...": "number" },
      help: "The smallest of the numbers.",
      compile: pure("Math.min"),
    },
    max: {
      parameters: { a: "number", "b...": "number" },
      help: "The largest of the numbers.",
      compile: pure("Math.max"),
    },
    abs: { parameters: { x: "number" }, help: "The number without its sign.", compile: pure("Math.abs") },
    sign: { parameters: x, help: "-1, 0 or 1.", compile: pure("Math.sign", "int") },
    floor: { parameters: x, help: "Rounds down.", compile: pure("Math.floor", "int") },
    ceil: { parameters: x, help: "Rounds up.", compile: pure("Math.ceil", "int") },
    round: {
      parameters: { x: "float", "decimals?": "int" },
      help: "The nearest int, with halves going up. With `decimals`, a float with that many.",
      compile: (args, environment) =>
        (args.length === 1 ? pure("Math.round", "int") : pure("round", "float"))(args, environment),
    },
    clamp: {
      parameters: { x: "number", least: "number", most: "number" },
      help: "The number, kept between two limits.",
      compile: pure("clamp"),
    },
    lerp: {
      parameters: { from: "float", to: "float", part: "float" },
      help: "`from` when `part` is 0, and `to` when it is 1.",
      compile: pure("lerp", "float"),
    },
    wrap: {
      parameters: { x: "number", n: "number" },
      help: "The number brought round to lie from 0 up to but not including `n`: `wrap(-1, 3)` is 2.",
      compile: (args, environment) => ({
        type: widest(args),
        code: `wrap(${checkedCodes(args, environment)},${environment.self()})`,
      }),
    },
    fixed: {
      parameters: { x: "float", decimals: "int" },
      help: "The number as text with exactly that many decimals, from 0 to 15: `2.50`.",
      compile: (args, environment) => ({ type: "text", code: `fixed(${checkedCodes(args, environment)})` }),
    },
    clock: {
      parameters: { seconds: "float" },
      help: "A time as minutes and whole seconds: `clock(65)` is `1:05`.",
      compile: (args, environment) => ({ type: "text", code: `clock(${checkedCodes(args, environment)})` }),
    },
    sqrt: {
      parameters: x,
      help: "The square root.",
      compile: (args, environment) => ({ type: "float", code: finite(`Math.sqrt(${codes(args)})`, environment) }),
    },
    sin: { parameters: { radians: "float" }, help: "The sine.", compile: pure("sin", "float") },
    cos: { parameters: { radians: "float" }, help: "The cosine.", compile: pure("cos", "float") },
    vec3: {
      parameters: { x: "float", y: "float", z: "float" },
      help: "A point or a direction. Z is up, unless the scene has another `space`.",
      compile: fromNumbers,
    },
    distance: {
      parameters: { a: "vec3", b: "vec3" },
      help: "How far apart two points or entities are.",
      compile: ([a, b], environment) => lengthOf(addVectors(a!, "-", b!, environment), environment),
    },
    dot: {
      parameters: { a: "vec3", b: "vec3" },
      help: "The dot product: above 0 when two directions agree.",
      compile: ([a, b], environment) => dotProduct(a!, b!, environment),
    },
    normalize: {
      parameters: { v: "vec3" },
      help: "The same direction with length 1, or zero for zero.",
      compile: ([v], environment) => normalized(v!, environment),
    },
    forward: {
      parameters: { angles: "vec3" },
      help: "The direction that pitch, yaw and roll in degrees point in.",
      compile: ([angles], environment) => directionOf("forward", angles!, environment),
    },
    right: {
      parameters: { angles: "vec3" },
      help: "The direction to the right of one who looks this way.",
      compile: ([angles], environment) => directionOf("right", angles!, environment),
    },
    up: {
      parameters: { angles: "vec3" },
      help: "The direction above the head of one who looks this way.",
      compile: ([angles], environment) => directionOf("up", angles!, environment),
    },
    reflect: {
      parameters: { direction: "vec3", normal: "vec3" },
      help: "The direction after bouncing off a surface.",
      compile: faulting("reflect", "vec3"),
    },
    rgb: {
      parameters: { r: "float", g: "float", b: "float", "a?": "float" },
      help: "A colour from parts between 0 and 255, rounded down.",
      compile: (args, environment) => ({
        type: "color",
        code: `colorFromBytes([${args.map(({ code }) => finite(code, environment)).join(",")}])`,
      }),
    },
    range: {
      parameters: { n: "int" },
      help: "The list 0, 1, … up to but not including `n`.",
      compile: (args, environment) => ({ type: "int[]", code: `range(m,${codes(args)},${environment.self()})` }),
    },
    sum: {
      parameters: { numbers: "float[]" },
      help: "The numbers added together.",
      compile: ([numbers], environment) => ({ type: "float", code: sumOf(numbers!, environment), unchecked: true }),
    },
    exists: {
      parameters: { e: "entity" },
      help: "True unless it is none or has been removed.",
      compile: aboutEntity("exists"),
    },
    hasTag: {
      parameters: { e: "entity", tag: "text" },
      refers: { tag: "tag" },
      help: "Whether the entity has the tag.",
      compile: aboutEntity("hasTag"),
    },
    tagged: {
      parameters: { tag: "text" },
      refers: { tag: "tag" },
      help: "The entities with the tag, in the order they were added.",
      compile: ([tag], environment) => tagged(tag!, environment),
    },
    players: {
      parameters: {},
      help: "The entities tagged `player`.",
      compile: (_args, environment) => tagged({ type: "text", code: '"player"', literal: "player" }, environment),
    },
    nearest: {
      parameters: { tag: "text", point: "vec3" },
      refers: { tag: "tag" },
      help: "The entity with the tag that is nearest the point, or none. Of two equally near, the one added first.",
      compile: byDistance("nearest", "entity"),
    },
    within: {
      parameters: { tag: "text", point: "vec3", radius: "float" },
      refers: { tag: "tag" },
      help: "The entities with the tag that are at most `radius` from the point, in the order they were added.",
      compile: byDistance("within", "entity[]"),
    },
    entity: {
      parameters: { id: "text" },
      refers: { id: "entity" },
      help: "The entity with this id, or none.",
      compile: ([id], environment) =>
        foundBy(id!, { type: "entity", code: `m.world.withId(${id!.code})` }, environment),
    },
    inside: {
      parameters: { e: "entity", zone: "text" },
      refers: { zone: "zone" },
      help: "Whether the entity exists and its body overlaps the zone, edges included.",
      compile([entity, zone], environment) {
        readsRoster(environment, entity);
        environment.reads(POSITION, entity);
        return { type: "bool", code: `inside(m,${entity!.code},${zoneCode(zone!, environment)})` };
      },
    },
    inState: {
      parameters: { e: "entity", state: "text" },
      refers: { state: "state" },
      help: "Whether one of the entity's behaviours is in the State with this id.",
      compile([entity, state], environment) {
        if (typeof state!.literal !== "string")
          throw new FieldError("literal-only", "inState takes a state's id in quotes, so that it can be checked.");
        const positions = environment.constant(environment.statesNamed(state!.literal, entity!));
        return { type: "bool", code: `inState(m,${entity!.code},${positions})` };
      },
    },
    random: {
      parameters: { from: "float", below: "float" },
      help: "A float from `from` up to but not including `below`.",
      compile: roll("random", "float"),
    },
    randomInt: {
      parameters: { least: "int", most: "int" },
      help: "An int from `least` to `most`, both included.",
      compile: roll("randomInt", "int"),
    },
    oneOf: { parameters: { list: "list" }, help: "One member of the list, at random.", compile: roll("oneOf") },
    weighted: WEIGHTED,
    ...WORLD_FUNCTIONS,
  }),
);

export function functionParameters(called: Method): Readonly<Record<string, string>> {
  return { ...("gives" in called && { list: "list" }), ...parametersOf(called) };
}

/** `round(x, decimals?)`. */
export function signatureOf(name: string, parameters: object): string {
  return `${name}(${Object.keys(parameters).join(", ")})`;
}
