import type { Variable } from "../../document/declarations.ts";
import { ALREADY_REPORTED, FieldError } from "../../document/diagnostics.ts";
import { BUILT_IN } from "../../document/name-ids.ts";
import { misspelt, nameError } from "../../document/spelling.ts";
import { unknownNameError } from "../../document/unknown-name.ts";
import { ANGLES, NONE } from "../../runtime/engine/program.ts";
import { itemType, own, type ValueType } from "../../runtime/values/types.ts";
import { placeOf, typeName } from "./convert.ts";
import { adviceOnProperty, cellOf, columnCandidates } from "./data.ts";
import { atWord, type Candidate, type Environment, type Typed, type Word } from "./environment.ts";
import { countOf } from "./loops.ts";
import { methodsOf, parametersOf } from "./methods.ts";
import { lengthOf, partOf } from "./vectors.ts";

const AXES = ["x", "y", "z"];

/** The properties that a type has whatever the file declares. */
function builtInProperties(type: ValueType): Readonly<Record<string, ValueType>> {
  if (type === "entity") return { id: "text" };
  if (type === "vec3") return { x: "float", y: "float", z: "float", length: "float" };
  return type === "text" || itemType(type) ? { length: "int" } : {};
}

/** What can follow a value of this type and a dot. */
export function membersOf(type: ValueType, { declarations }: Environment): Candidate[] {
  const members = Object.entries(builtInProperties(type)).map(([name, own]): Candidate => ({
    name,
    kind: "value",
    type: own,
  }));
  for (const variable of type === "entity" ? declarations.variables.values() : [])
    if (variable.slot !== NONE) members.push(variableCandidate(variable));
  for (const [name, method] of methodsOf(type) ?? [])
    members.push({ name, kind: "method", help: method.help, parameters: parametersOf(method) });
  const data = declarations.data.get(type);
  return data ? columnCandidates(data) : members;
}

export function variableCandidate({ name, type, declaration }: Variable): Candidate {
  return { name, kind: "value", type, help: declaration.help ?? "A variable." };
}

/** `object.word`, where it does not mean a node's output. */
export function property(object: Typed, word: Word, environment: Environment): Typed {
  const { name } = word;
  const { data } = environment.declarations;
  if (!data.knows(object.type)) throw ALREADY_REPORTED;
  if (data.get(object.type)?.table) return cellOf(object, data.get(object.type)!, word, environment);
  const builtIn = builtInProperties(object.type);
  const type = own(builtIn, name);
  if (type) {
    environment.listener?.found(word, { kind: "property", targets: [BUILT_IN], type });
    if (name === "id") return { type, code: `some(${object.code},${environment.self()}).id` };
    if (name !== "length") return partOf(object, AXES.indexOf(name), environment);
    if (object.type === "vec3") return lengthOf(object, environment);
    return { type, code: object.length ?? (object.loop ? countOf(object.loop, environment) : `${object.code}.length`) };
  }
  if (object.type === "entity") return entityVariable(object, word, environment);
  const advice =
    (object.allOf && adviceOnProperty(object.allOf, name)) ??
    (methodsOf(object.type)?.has(name)
      ? `Call it, as in ${object.type === "text" ? "text" : "list"}.${name}(…).`
      : undefined);
  const message = `This gives ${typeName(object.type)}, which has no "${name}".`;
  throw atWord(
    word,
    nameError(
      "unknown-property",
      message,
      misspelt({ kind: "property", name }, advice ? [] : Object.keys(builtIn), advice),
    ),
  );
}

/** For a property of something with a mistake in it: the per-entity variable of that name, unless vectors have it too. */
export function guessProperty(word: Word, environment: Environment): void {
  const isVariable = !own(builtInProperties("vec3"), word.name) && environment.declarations.variables.has(word.name);
  if (isVariable) environment.refer("variable", word);
}

function entityVariable(entity: Typed, word: Word, environment: Environment): Typed {
  const { name } = word;
  const { declarations } = environment;
  environment.refer("variable", word);
  const variable = declarations.variables.get(name);
  if (!variable) throw atWord(word, unknownNameError(declarations, "variable", name), { perEntity: true });
  if (variable.slot === NONE) {
    throw new FieldError(
      "not-per-entity",
      `The variable "${name}" is not kept for each entity.`,
      `Write ${name} alone, or make it a per-entity variable.`,
    );
  }
  if (variable.index <= ANGLES) return placeOf(entity, variable.index, environment);
  environment.reads(variable.index, entity);
  return {
    type: variable.type,
    code: `some(${entity.code},${environment.self()}).values[${environment.constant(variable.slot)}]`,
  };
}
