import { analyze } from "../compiler/check/analyze.ts";
import { emitProgram, evaluate } from "../compiler/compile.ts";
import { defineNode, type NodeLibrary } from "../definition/node.ts";
import { BUILT_IN_VARIABLES } from "../document/declarations.ts";
import { type CuewireDocument, FORMAT_VERSION } from "../document/schema.ts";
import { Conditional } from "../runtime/engine/conditional.ts";
import type { Engine } from "../runtime/engine/engine.ts";
import { handlerFromCode } from "../runtime/engine/events.ts";
import { RUN_LIMITS } from "../runtime/engine/limits.ts";
import { hostArgs } from "../runtime/engine/operations.ts";
import { createEntry, NONE, type Reader, sharedList, type Signature, type Tables } from "../runtime/engine/program.ts";
import type { Runtime } from "../runtime/engine/runtime.ts";
import { durationMicros } from "../runtime/engine/scheduler.ts";
import type { DataRow } from "../runtime/values/data.ts";
import type { Argument } from "../runtime/values/host.ts";

export type Cancel = () => void;

/** Warzone's five kinds of trigger, on a runtime's own scheduler. A handler that throws is reported as a fault. */
export interface Script {
  /** First checks after one period, then once a period. With `repeating` off it is removed before its one firing. */
  conditionalEvent(
    this: void,
    handler: () => void,
    condition: string | (() => unknown),
    seconds: number,
    repeating?: boolean,
  ): Cancel;
  /** Runs for each such event, after the graph's handlers of the same priority. */
  callbackEvent(
    this: void,
    handler: (args: Record<string, Argument>, context: { who: string | null }) => void,
    event: string,
  ): Cancel;
  /** Runs once, at the beginning of the next tick. */
  initEvent(this: void, handler: () => void): Cancel;
  repeatingEvent(this: void, handler: () => void, seconds: number): Cancel;
  delayedEvent(this: void, handler: () => void, seconds: number): Cancel;
}

export function script(runtime: Runtime): Script {
  const { engine } = runtime;
  if (!engine) throw new TypeError("script() takes a runtime. Pass what createRuntime() returns.");

  function register(description: string, handler: unknown, remove: () => void): Cancel {
    if (typeof handler !== "function") throw new TypeError("The handler comes first, and must be a function.");
    const trigger = { description };
    runtime.codeTriggers.add(trigger);
    return () => {
      if (runtime.codeTriggers.delete(trigger)) remove();
    };
  }

  const conditionalEvent: Script["conditionalEvent"] = (handler, condition, seconds, repeating = true) => {
    if (typeof seconds !== "number" || !(seconds >= 0 && seconds <= RUN_LIMITS.secondsPerWait)) {
      throw new RangeError(`A period must be from 0 to ${RUN_LIMITS.secondsPerWait} seconds, not ${seconds}.`);
    }
    const reader =
      condition === "true"
        ? undefined
        : polledReader(
            typeof condition === "function" ? () => Boolean(condition()) : compileCondition(engine, condition),
          );
    const description = `the ${repeating ? "repeating" : "one-shot"} trigger with a period of ${seconds} s`;
    const cancel = register(description, handler, () => conditional.disarm());
    const entry = createEntry(() => {
      engine.steps++;
      if (!repeating) cancel();
      handler();
    });
    const conditional = new Conditional({
      engine,
      periodMicros: durationMicros(seconds),
      repeat: repeating,
      priority: 0,
      reader,
      entry,
      siblings: undefined,
    });
    conditional.arm();
    return cancel;
  };

  return {
    conditionalEvent,
    initEvent: (handler) => conditionalEvent(handler, "true", 0, false),
    repeatingEvent: (handler, seconds) => conditionalEvent(handler, "true", seconds, true),
    delayedEvent: (handler, seconds) => conditionalEvent(handler, "true", seconds, false),
    callbackEvent(handler, event) {
      const type = runtime.input.event(event);
      let cancelled = false;
      const cancel = register(`the handler of "${event}"`, handler, () => {
        cancelled = true;
        type.handlers = type.handlers.filter((other) => other !== added);
      });
      const entry = createEntry((_engine, _entry, { values, who }) => {
        if (!cancelled) handler(hostArgs(type.signature, values), { who: who?.id ?? null });
      });
      const added = handlerFromCode(entry);
      type.addHandlers([added]);
      return cancel;
    },
  };
}

/** The program was compiled without knowing of this condition, so its writes would not wake it. It never sleeps. */
function polledReader(test: Reader["code"]): Reader {
  const code: Reader["code"] = (engine, reader, signal) => {
    try {
      return test(engine, reader, signal);
    } finally {
      engine.readContinuous = true;
    }
  };
  return { code, constants: [], base: 0, node: NONE, channels: [], channelsOfWho: [], readsSignalValues: false };
}

const CONDITION_LIBRARY: NodeLibrary = new Map([
  [
    "condition",
    defineNode({
      type: "condition",
      title: "Condition",
      kind: "source",
      help: "Holds a script's condition while it is compiled.",
      fields: { if: { type: "bool", mode: "rechecked", help: "The condition." } },
      summary: (node) => node.show("if"),
    }),
  ],
]);

/** Compiles an expression against declarations that give every name the index it has in the running program. */
function compileCondition({ tables }: Engine, expr: string): Reader["code"] {
  if (typeof expr !== "string") throw new TypeError("The condition must be an expression or a function.");
  const nodes = [{ id: "conditionalEvent", type: "condition", fields: { if: { expr } } }];
  const { server } = emitProgram(
    analyze({ ...declarationsOf(tables), graphs: [{ name: "script", nodes }] }, CONDITION_LIBRARY),
  );
  const reader = evaluate(server, []).readers[0]!;
  return (engine, _reader, signal) => {
    try {
      return reader.code(engine, reader, signal);
    } catch (thrown) {
      // The fault names a node of the stand-in graph, not of the program.
      throw new Error(`In "${expr}": ${(thrown as { message: string }).message}`);
    }
  };
}

function declarationsOf(tables: Tables): Omit<CuewireDocument, "graphs"> & { cuewire: typeof FORMAT_VERSION } {
  const { variables, queries, zones } = tables;
  const data = sharedList<DataRow>(tables, "data");
  const argsOf = ({ names, types }: Signature): Record<string, Signature["types"][number]> =>
    Object.fromEntries(names.map((name, i) => [name, types[i]!]));
  return {
    cuewire: FORMAT_VERSION,
    enums: data.flatMap(({ name, ids, columns }) => (columns ? [] : { name, values: ids })),
    tables: data.flatMap(({ name, ids, columns, cells }) => {
      if (!columns) return [];
      const rows = ids.map((id, r) => ({
        id,
        ...Object.fromEntries(columns.map(([key], i) => [key, cells![r]![i]!])),
      }));
      return { name, columns: Object.fromEntries(columns), rows };
    }),
    variables: variables
      .slice(BUILT_IN_VARIABLES.length)
      .map(({ name, type, slot }) => ({ name, type, ...(slot !== NONE && { per: "entity" }) })),
    queries: queries.map((query) => ({ name: query.name, args: argsOf(query), returns: query.returns })),
    scene: { zones },
  };
}
