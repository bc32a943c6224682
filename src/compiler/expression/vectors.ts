/** Vector arithmetic as arithmetic on three numbers, so that only a vector which is kept is ever made. */
import { toYUp } from "../../runtime/world/space.ts";
import { finite } from "./convert.ts";
import type { Axes, Environment, Typed } from "./environment.ts";

type Parts = Axes["parts"];

function eachAxis(code: (axis: 0 | 1 | 2) => string): Parts {
  return [code(0), code(1), code(2)];
}

export function axesOf(vector: Typed, environment: Environment): Axes {
  if (vector.axes) return vector.axes;
  const local = environment.local("v");
  return { setup: `${local}=${vector.code},`, parts: eachAxis((axis) => `${local}[${axis}]`) };
}

/** With parts that can be used more than once. */
function stored({ setup, parts }: Axes, environment: Environment): Axes {
  const locals = eachAxis(() => environment.local("v"));
  return { setup: setup + locals.map((local, axis) => `${local}=${parts[axis]},`).join(""), parts: locals };
}

export function vectorOf(axes: Axes, environment: Environment): Typed {
  return { type: "vec3", code: `(${axes.setup}vec3(${axes.parts.join(",")},${environment.self()}))`, axes };
}

export function fromNumbers(numbers: readonly Typed[], environment: Environment): Typed {
  return vectorOf(stored({ setup: "", parts: eachAxis((axis) => numbers[axis]!.code) }, environment), environment);
}

export function partOf(vector: Typed, axis: number, environment: Environment): Typed {
  const { setup, parts } = axesOf(vector, environment);
  return { type: "float", code: `(${setup}${parts[axis]})`, unchecked: vector.axes && !vector.positionOf };
}

export function addVectors(a: Typed, operator: string, b: Typed, environment: Environment): Typed {
  const [left, right] = [axesOf(a, environment), axesOf(b, environment)];
  const parts = eachAxis((axis) => `(${left.parts[axis]}${operator}${right.parts[axis]})`);
  return {
    ...vectorOf({ setup: left.setup + right.setup, parts }, environment),
    ...(operator === "-" && { between: [a, b] }),
  };
}

/** `operator` is "*" or "/". */
export function scaleVector(vector: Typed, operator: string, factor: string, environment: Environment): Typed {
  const { setup, parts } = axesOf(vector, environment);
  const by = environment.local("v");
  const scaled = eachAxis((axis) =>
    operator === "/" ? finite(`${parts[axis]}/${by}`, environment) : `(${parts[axis]}*${by})`,
  );
  return vectorOf({ setup: `${setup}${by}=${factor},`, parts: scaled }, environment);
}

function dotCode(a: Parts, b: Parts): string {
  return eachAxis((axis) => `${a[axis]}*${b[axis]}`).join("+");
}

export function dotProduct(a: Typed, b: Typed, environment: Environment): Typed {
  const [left, right] = [axesOf(a, environment), axesOf(b, environment)];
  return { type: "float", code: `(${left.setup}${right.setup}${dotCode(left.parts, right.parts)})`, unchecked: true };
}

export function lengthOf(vector: Typed, environment: Environment): Typed {
  const { setup, parts } = stored(axesOf(vector, environment), environment);
  return {
    type: "float",
    code: `(${setup}Math.sqrt(${dotCode(parts, parts)}))`,
    unchecked: true,
    between: vector.between,
  };
}

export function normalized(vector: Typed, environment: Environment): Typed {
  const { setup, parts } = stored(axesOf(vector, environment), environment);
  const length = environment.local("v");
  const axes = {
    setup: `${setup}${length}=Math.sqrt(${dotCode(parts, parts)})||1,`,
    parts: eachAxis((axis) => `(${parts[axis]}/${length})`),
  };
  return vectorOf(axes, environment);
}

/** The way that one faces, their right or their up, in the game's space. */
export function directionOf(which: "forward" | "right" | "up", angles: Typed, environment: Environment): Typed {
  const { space } = environment.declarations;
  const call = (name: string): Typed => ({ type: "vec3", code: `${name}(${angles.code})` });
  // With y down the screen, left and right change places, and up is as seen from the side.
  if (space.isFlat && which !== "forward")
    return which === "up" ? call("right") : scaleVector(call("right"), "*", "-1", environment);
  const direction = which === "forward" ? forwardOf(angles, environment) : call(which);
  if (space.up !== 1) return direction;
  const { setup, parts } = axesOf(direction, environment);
  return vectorOf({ setup, parts: toYUp(parts) }, environment);
}

/** Angles are pitch, yaw and roll in degrees. Z is up, and a positive pitch looks down. */
function forwardOf(angles: Typed, environment: Environment): Typed {
  const { setup, parts } = axesOf(angles, environment);
  const [pitch, yaw, level] = eachAxis(() => environment.local("v"));
  const radians = Math.PI / 180;
  return vectorOf(
    {
      setup: `${setup}${pitch}=${parts[0]}*${radians},${yaw}=${parts[1]}*${radians},${level}=cos(${pitch}),`,
      parts: [`(${level}*cos(${yaw}))`, `(${level}*sin(${yaw}))`, `(-sin(${pitch}))`],
    },
    environment,
  );
}

export function sameVector(a: Typed, b: Typed, environment: Environment): string {
  const [left, right] = [axesOf(a, environment), axesOf(b, environment)];
  return `(${left.setup}${right.setup}${eachAxis((axis) => `${left.parts[axis]}===${right.parts[axis]}`).join("&&")})`;
}
