/** Compiles one more expression for a program that is already running, such as a breakpoint's condition. */
import { Declarations } from "../document/declarations.ts";
import { ALREADY_REPORTED, FieldError, isError } from "../document/diagnostics.ts";
import { Engine } from "../runtime/engine/engine.ts";
import { NONE, type Reader, type Tables } from "../runtime/engine/program.ts";
import { Signal } from "../runtime/engine/signal.ts";
import type { Value, ValueType } from "../runtime/values/types.ts";
import { FieldEnvironment } from "./check/field-environment.ts";
import { FieldReader } from "./check/field-reader.ts";
import { type FlowNode, Port } from "./check/flow.ts";
import { Reporter } from "./check/reporter.ts";
import { SideCheck } from "./check/side-check.ts";
import { loadFunctions } from "./compile.ts";
import { FunctionTable } from "./emit/functions.ts";
import { checkExpression } from "./expression/check.ts";
import { convert } from "./expression/convert.ts";
import type { Typed } from "./expression/environment.ts";
import { parseExpression } from "./expression/parse.ts";

export interface RunningPlace {
  readonly declarations: Declarations;
  readonly behaviourStates: SideCheck["behaviourStates"];
  /** A node of the flow that the program was compiled from. */
  readonly node: FlowNode;
  readonly tables: Tables;
  /** A signal that has really come there. It shows where the values on such signals come from. */
  readonly signal: Signal;
}

/** Throws a FieldError for a mistake in the text. It cannot roll dice. */
export function compileForRunning(
  text: string,
  place: RunningPlace,
  as?: ValueType,
): (engine: Engine, signal: Signal) => Value {
  const { node } = place;
  const check = checkFor(place);
  const reader = new FieldReader(check, new Port(node, "", true, {}), false);
  const rows = new Map<string, Typed>();
  const environment = new FieldEnvironment(reader, node, {}, rows);
  environment.rollDice = () => {
    throw new FieldError("random-refused", "Rolling dice here would change the game.");
  };
  let typed: Typed;
  try {
    for (const id of node.type.role === "formula" ? node.shape.rowFields.keys() : [])
      rows.set(id, reader.row(node, id));
    typed = checkExpression(parseExpression(text), environment);
  } catch (thrown) {
    if (thrown !== ALREADY_REPORTED) throw thrown;
    typed = { type: "bool", code: "" };
  }
  const mistake = check.reporter.diagnostics.find(isError);
  if (mistake) throw new FieldError(mistake.code, mistake.message, mistake.fix);
  const functions = new FunctionTable(check.constants);
  functions.add(`${reader.prelude}return ${(as ? convert(typed, as, environment) : typed).code}`);
  const { source, constants } = functions.finish();
  const code = loadFunctions(source)[0] as Reader["code"];
  const own = { code, constants, base: 0, node: NONE, channels: [], channelsOfWho: [], readsSignalValues: true };
  return (engine, signal) => code(engine, own, signal);
}

/** A check that takes the signal's layers, with their types and indices, from the program instead of working them out. */
function checkFor({ declarations, behaviourStates, node: { scope }, tables, signal }: RunningPlace): SideCheck {
  const check = new SideCheck(declarations, new Reporter());
  check.behaviourStates = behaviourStates;
  check.origins = {
    find(at, _scope, name, from) {
      for (let layer: Signal | null = signal; layer; layer = layer.before) {
        const { shape } = layer;
        const output = scope.suppliers
          .get(name)!
          .find(
            (port) => port.node.index === shape?.node && port.name === shape.port && (from ?? port.node) === port.node,
          );
        if (!output) continue;
        check.adoptLayerShape(output, tables.layerShapes.indexOf(shape!), shape!);
        return { suppliers: [output], lacking: undefined };
      }
      return { suppliers: [], lacking: at };
    },
  };
  return check;
}
