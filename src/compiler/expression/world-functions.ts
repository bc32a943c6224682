/** The expression functions that ask about players and the game's geometry. */
import { FieldError } from "../../document/diagnostics.ts";
import { POSITION } from "../../runtime/engine/program.ts";
import type { ValueType } from "../../runtime/values/types.ts";
import { readsRoster } from "./convert.ts";
import type { Environment, ExpressionFunction, Typed } from "./environment.ts";

function onClient(name: string, environment: Environment): void {
  readsRoster(environment);
  if (environment.declarations.side !== "client")
    throw new FieldError("wrong-side", `${name} works only in a client graph, for a server has no player of its own.`);
}

/** A function of an entity's body, which changes with its tags. `call` wraps the code for the entity. */
function ofBody(type: ValueType, help: string, call: (entity: string) => string): ExpressionFunction {
  return {
    parameters: { e: "entity" },
    help,
    compile([entity], environment): Typed {
      readsRoster(environment, entity);
      environment.reads(POSITION, entity);
      return { type, code: call(`some(${entity!.code},${environment.self()})`) };
    },
  };
}

export const WORLD_FUNCTIONS: Readonly<Record<string, ExpressionFunction>> = {
  localPlayer: {
    parameters: {},
    help: "In a client graph, the player whose screen this is.",
    compile(_args, environment) {
      onClient("localPlayer", environment);
      return { type: "entity", code: "localPlayer(m)" };
    },
  },
  isLocal: {
    parameters: { e: "entity" },
    help: "In a client graph, whether this is the player whose screen it is.",
    compile([entity], environment) {
      onClient("isLocal", environment);
      return { type: "bool", code: `isLocal(m,${entity!.code})` };
    },
  },
  isDucking: ofBody("bool", "Whether the player is crouched, which is the tag `ducking`.", (e) => `isDucking(${e})`),
  viewHeight: ofBody("float", "How far the entity's eye is above its position.", (e) => `viewHeightOf(m,${e})`),
  eye: ofBody("vec3", "The point that the entity looks from.", (e) => `eyeOf(m,${e})`),
  boundsMin: ofBody("vec3", "The low corner of the entity's box, from its position.", (e) => `bounds(m,${e},"min")`),
  boundsMax: ofBody("vec3", "The high corner of the entity's box, from its position.", (e) => `bounds(m,${e},"max")`),
  modelIndex: {
    parameters: { model: "text" },
    help: "The game's number for a model, or 0 if it has none of that name.",
    compile: ([model]) => ({ type: "int", code: `modelIndex(m,${model!.code})`, unchecked: true }),
  },
  lineOfSight: {
    parameters: { from: "vec3", to: "vec3" },
    help: "Whether no wall or solid prop lies between two points or entities.",
    compile: ([from, to]) => ({ type: "bool", code: `lineOfSight(m,${from!.code},${to!.code})` }),
  },
};
