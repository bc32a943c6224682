/** Chains of list methods as single loops, with no list made between one method and the next. */
import { itemType, type ValueType } from "../../runtime/values/types.ts";
import { LEAST_INDEXED } from "../../runtime/world/nearby.ts";
import type { Environment, Loop, Typed } from "./environment.ts";
import { axesOf } from "./vectors.ts";

/** These stand round statements that are used as an expression. The FunctionTable makes a function of them. */
export const [LOOP_START, LOOP_END] = ["«", "»"];

export function loopOver(source: string, environment: Environment, tag?: string): Loop {
  const member = environment.local("p");
  return { source, tag, member, before: "", statements: "", item: member };
}

/** A value that is known to be one of a list's members. */
export function pickedFrom({ type, among }: Typed, code: string): Typed {
  return { type: itemType(type)!, code, among };
}

/** How to go through a list. */
export function loopOf(list: Typed, environment: Environment): Loop {
  return list.loop ?? loopOver(list.code, environment);
}

/** An expression that runs `each` for every member, between `first` and `last`. They can return, and share the local `r`. */
export function runLoop(
  loop: Loop,
  environment: Environment,
  { first = "", each, last }: { first?: string; each: string; last: string },
): string {
  const { source, tag, member, before, statements, near } = loop;
  let narrow = "";
  if (near && tag) {
    const fill = [...near.point.parts, near.radius].map((code, i) => `y.search[${i}]=${code}`).join(",");
    narrow = `if(z>${LEAST_INDEXED}){const y=nearby(m);${near.point.setup}${fill};l=y.among(${tag},${member.slice(1)});z=y.count}`;
  }
  return (
    `${LOOP_START}let l=${source},z=l.length;${narrow}charge(m,z,${environment.self()});${before}${first}` +
    `for(let i=0;i<z;i++){const ${member}=l[i];${statements}${each}}return ${last}${LOOP_END}`
  );
}

export function countOf(loop: Loop, environment: Environment): string {
  return runLoop(loop, environment, { first: "let r=0;", each: "r++", last: "r" });
}

export function sumOf(list: Typed, environment: Environment): string {
  const loop = loopOf(list, environment);
  return runLoop(loop, environment, { first: "let r=0;", each: `r+=${loop.item}`, last: "r" });
}

/** The list that a loop gives. With `rolls`, it must be made whole, so that the dice are rolled in the order written. */
export function listFrom(type: ValueType, loop: Loop, environment: Environment, rolls: boolean): Typed {
  const code = runLoop(loop, environment, { first: "const r=[];", each: `r.push(${loop.item})`, last: "r" });
  return { type, code, ...(!rolls && { loop }) };
}

/** Counts the members that get this far, under a name. */
export function withIndex(loop: Loop, index: string): Loop {
  return { ...loop, before: `${loop.before}let ${index}=-1;`, statements: `${loop.statements}${index}++;` };
}

export function filtered(loop: Loop, test: Typed, environment: Environment): Loop {
  const near = loop.statements === "" ? nearFor(loop, test, environment) : loop.near;
  return { ...loop, near, statements: `${loop.statements}if(!${test.code})continue;` };
}

export function mapped(loop: Loop, value: Typed, environment: Environment): Loop {
  const item = environment.local("p");
  return { ...loop, item, statements: `${loop.statements}const ${item}=${value.code};` };
}

/** For a test that begins by asking that the member be near a point which is the same for every member. */
function nearFor({ member, tag }: Loop, { within }: Typed, environment: Environment): Loop["near"] {
  if (!tag || !within) return undefined;
  const point = within.between.find((_, i) => within.between[1 - i]!.positionOf === member);
  // Anything that loops, rolls or asks the game is worked out for each member, as it is written.
  const varies = new RegExp(`\\b${member}\\b|${LOOP_START}|query\\(|random|oneOf`);
  if (!point || varies.test(point.code + within.radius)) return undefined;
  return { point: axesOf(point, environment), radius: within.radius };
}
