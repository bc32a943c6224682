import { Client } from "../../runtime/client/client.ts";
import { localClient } from "../../runtime/client/local-client.ts";
import type { Engine } from "../../runtime/engine/engine.ts";
import type { RaisedEvent } from "../../runtime/engine/events.ts";
import { messageOf } from "../../runtime/engine/fault.ts";
import { RUN_LIMITS } from "../../runtime/engine/limits.ts";
import type { Output } from "../../runtime/engine/options.ts";
import type { Runtime } from "../../runtime/engine/runtime.ts";
import type { ActionCalls, ActionRun } from "../../runtime/game/action-calls.ts";
import { SEND_MESSAGE } from "../../runtime/messaging.ts";
import type { ConnectOptions } from "../../runtime/net/connection.ts";
import { Server } from "../../runtime/net/server.ts";
import { MICROS } from "../../runtime/values/time.ts";
import { intercept, type Interceptor } from "./callbacks.ts";
import { stateOf } from "./game-state.ts";
import {
  type AnyFunction,
  CLIENT_METHODS,
  ENDINGS,
  type Method,
  Replacements,
  RUNTIME_METHODS,
  runtimesOf,
  SERVER_METHODS,
} from "./methods.ts";
import { type How, JUMP, MOVE, TURN } from "./moves.ts";
import { PendingCalls } from "./pending-calls.ts";
import { StepWriter } from "./step-writer.ts";
import { type Block, CODE, digestOf, IDLE_KEY, hashKey } from "./steps.ts";

/** Takes the blocks of a runtime that is being recorded. */
export interface BlockSink {
  add(block: Block): void;
  /** Whether the segment that is being written is long enough for a new one to begin. */
  wantsState(segment: StepWriter, micros: number): boolean;
  readonly onFault: ((fault: Output) => void) | undefined;
}

const TURNS_OR_JUMPS: Partial<Record<string, How>> = { position: JUMP, angles: TURN };

/**
 * Writes down all that passes between one runtime and its game, for any number of sinks. It stands in for the runtime's
 * methods while it has a sink, so a game that is not being recorded pays nothing.
 */
export class Listener implements Interceptor {
  private readonly sinks = new Set<BlockSink>();
  private readonly replacements = new Replacements();
  private writer: StepWriter | undefined;
  private engine: Engine;
  private client: Client | undefined;
  /** The game's code is running, and was called by the game itself or from a place that the player can find again. */
  private isInGame = true;
  /** Begins the reply that the game's code is making. It is written only if that has something in it. */
  private writeHead: (() => void) | null = null;
  private readonly afterStep: (() => void)[] = [];

  constructor(private readonly runtime: Runtime) {
    this.engine = runtime.engine;
  }

  has(sink: BlockSink): boolean {
    return this.sinks.has(sink);
  }

  get isInStep(): boolean {
    return this.writer !== undefined && this.writer.depth > 0;
  }

  /** Calls back at once, or as soon as the game's present call has returned. */
  betweenSteps(callback: () => void): void {
    if (this.isInStep) this.afterStep.push(callback);
    else this.runtime.whenIdle(callback);
  }

  /** Call between steps. The first block that the sink gets is a state. */
  join(sink: BlockSink): void {
    this.flush();
    this.beginSegment(sink);
  }

  /** Call between steps. */
  leave(sink: BlockSink): void {
    this.flush();
    if (this.sinks.delete(sink) && this.sinks.size === 0) this.stop();
  }

  /** Call between steps. It hands over all those that it holds. */
  flush(): void {
    this.prepare()?.closeBlock(this.micros);
  }

  answer(name: string, args: unknown, call: () => unknown): unknown {
    const { writer } = this;
    if (!writer?.depth) return call();
    const key = hashKey([name, args]);
    try {
      const answer = call();
      writer.answer(key, answer, false);
      return answer;
    } catch (thrown) {
      writer.answer(key, messageOf(thrown), true);
      throw thrown;
    }
  }

  reply(key: number, call: () => unknown): unknown {
    const { writer } = this;
    if (!writer?.depth) return call();
    const nth = writer.replyCounts.next(key);
    writer.endMoves();
    this.writeHead = () => void writer.code(CODE.reply).hash(key).count(nth);
    try {
      return this.inGame(call);
    } catch (thrown) {
      this.prepare();
      writer.code(CODE.threw).text(messageOf(thrown));
      throw thrown;
    } finally {
      if (!this.writeHead) writer.code(CODE.end);
      this.writeHead = null;
    }
  }

  output(output: Output, call: () => void): void {
    const digest = digestOf(output);
    if (digest && this.writer?.depth) this.writer.output(digest);
    if (output.kind === "fault")
      for (const { onFault } of this.sinks) if (onFault) this.betweenSteps(() => onFault(output));
    if (digest) this.reply(digest.hash, call);
    else call();
  }

  private get micros(): number {
    return this.engine.scheduler.now;
  }

  /** Throws, and changes nothing, if the game cannot be saved. */
  private beginSegment(joiner?: BlockSink): void {
    const { runtime, writer, sinks } = this;
    const state = stateOf(runtime);
    const client = localClient(runtime);
    const isReload = runtime.engine !== this.engine;
    writer?.closeBlock(this.micros);
    if (joiner) sinks.add(joiner);
    this.engine = runtime.engine;
    this.writer = new StepWriter(state, writer?.step ?? 0, isReload, (block) =>
      sinks.forEach((sink) => sink.add(block)),
    );
    if (writer && !isReload && client === this.client) return;
    this.client = client;
    this.replacements.restore();
    this.replaceMethods();
    intercept(runtime, this, this.replacements);
  }

  private stop(): void {
    this.sinks.clear();
    this.replacements.restore();
    this.writer = undefined;
  }

  /** Call before an input that the game's code makes. Gives the writer to write it to, unless recording has stopped. */
  private prepare(): StepWriter | undefined {
    const { writer, micros } = this;
    this.writeHead?.();
    this.writeHead = null;
    if (!writer || writer.depth > 0) return writer;
    if (writer.isBlockFull(micros)) writer.closeBlock(micros);
    const isStateDue = writer.isBlockEmpty && [...this.sinks].some((sink) => sink.wantsState(writer, micros));
    if (!isStateDue && this.runtime.engine === this.engine) return writer;
    try {
      this.beginSegment();
    } catch (thrown) {
      // The game goes on, and what has been recorded can still be saved.
      writer.closeBlock(micros);
      this.stop();
      const message = `Recording has stopped: ${messageOf(thrown)}`;
      this.runtime.engine.output({ at: micros / MICROS, kind: "warning", message });
    }
    return this.writer;
  }

  /** Writes an input, and then makes it. One that comes from a trigger or hook of the game's is written as an aside. */
  private input(write: (writer: StepWriter) => void, make: (writer?: StepWriter) => unknown): unknown {
    const { isInGame } = this;
    const writer = this.runtime.engine.isAsking ? undefined : this.prepare();
    if (!writer) return make();
    if (!isInGame) writer.code(CODE.aside).count(this.micros);
    write(writer);
    writer.depth++;
    this.isInGame = false;
    try {
      return make(writer);
    } catch (thrown) {
      writer.code(CODE.refused);
      throw thrown;
    } finally {
      writer.depth--;
      this.isInGame = isInGame;
      if (!isInGame) writer.code(CODE.end);
      while (writer.depth === 0 && this.afterStep.length > 0) this.afterStep.shift()!();
    }
  }

  private call(method: Method, args: readonly unknown[], make: () => unknown): unknown {
    return this.input((writer) => writer.call(method, args), make);
  }

  /** A move calls nothing back, so it is written once it has been found right. */
  private place(original: AnyFunction, first: unknown, second: unknown, id: string, how: How, to: unknown): void {
    if (!this.writer?.takesMoves) this.prepare();
    original(first, second, id);
    this.writer?.move(id, how, to as number[]);
  }

  private replaceMethods(): void {
    const { runtime, client, replacements } = this;
    const recordAll = (
      owner: object,
      names: readonly string[],
      prefix: string,
      isInner = (): boolean => false,
    ): void => {
      for (const name of names) {
        replacements.method(owner, name, (original) => (...args: unknown[]) => {
          const kept = name === "connect" ? [args[0], { ...(args[2] as ConnectOptions) }] : args;
          return isInner() ? original(...args) : this.call((prefix + name) as Method, kept, () => original(...args));
        });
      }
    };
    const [set, move] = [runtime.set.bind(runtime), runtime.move.bind(runtime)] as AnyFunction[];
    // The client's runtime is a new one after that, and the game may call it first.
    replacements.property(runtime, "onReload", () => this.prepare());
    recordAll(runtime, RUNTIME_METHODS, "");
    this.replaceFrequentMethods(set!, move!);
    if (runtime instanceof Server) recordAll(runtime, SERVER_METHODS, "");
    if (client) recordAll(client, CLIENT_METHODS, "client.");
    if (client) recordAll(client.runtime, RUNTIME_METHODS, "client.runtime.", () => !this.isInGame);
    for (const { engine } of runtimesOf(runtime))
      if (engine.actionCalls) this.replaceEndings(engine, engine === runtime.engine ? "" : "client.");
    replacements.method(runtime, "raise", (raise) => (event: RaisedEvent) => {
      return event.type.index === SEND_MESSAGE
        ? this.call("sendMessage", event.args, () => raise(event))
        : raise(event);
    });
    replacements.method(runtime, "batch", (batch) => (inputs: unknown) => {
      if (!this.isInGame || typeof inputs !== "function") return batch(inputs);
      return this.batch(batch, inputs as AnyFunction);
    });
    for (const each of runtimesOf(runtime)) {
      replacements.method(each, "whenIdle", (whenIdle) => (callback: unknown) => {
        if (!this.isInStep || typeof callback !== "function") return whenIdle(callback);
        const reply = (): unknown => this.reply(IDLE_KEY, callback as AnyFunction);
        return this.call("whenIdle", [each !== runtime], () => whenIdle(reply));
      });
    }
  }

  private replaceFrequentMethods(set: AnyFunction, move: AnyFunction): void {
    const { runtime, replacements } = this;
    replacements.method(runtime, "set", (setAsCall) => (what: unknown, value: unknown, of: unknown) => {
      const how = what === "position" ? JUMP : what === "angles" ? TURN : undefined;
      if (how !== undefined && typeof of === "string" && this.isInGame) this.place(set, what, value, of, how, value);
      else if (!this.isInGame || !this.placeAll(set, what, value)) setAsCall(what, value, of);
    });
    replacements.method(runtime, "move", (moveAsCall) => (id: string, to: unknown) => {
      if (this.isInGame) this.place(move, id, to, id, MOVE, to);
      else moveAsCall(id, to);
    });
    replacements.method(runtime, "tick", (tick) => (seconds: number) => {
      // An input opens a game that is new or has been reloaded, with a tick of 0.
      if (runtime.debugging?.isPaused && !(runtime.unopened && seconds === 0)) return undefined;
      // A wrong tick throws and changes nothing.
      const isRight = typeof seconds === "number" && seconds >= 0 && seconds <= RUN_LIMITS.secondsPerTick;
      if (!this.isInGame || !isRight) return tick(seconds);
      return this.input(
        (writer) => writer.tick(this.engine.scheduler.lengthOfTick(seconds)),
        () => tick(seconds),
      );
    });
  }

  /** Writes `set({ position, angles }, id)` as moves. Returns false, having done nothing, for any other `set`. */
  private placeAll(set: AnyFunction, values: unknown, id: unknown): boolean {
    if (typeof values !== "object" || values === null || typeof id !== "string") return false;
    const entries = Object.entries(values);
    if (entries.length === 0 || entries.some(([name]) => typeof TURNS_OR_JUMPS[name] !== "number")) return false;
    this.prepare();
    set(values, id);
    for (const [name, to] of entries) this.writer?.move(id, TURNS_OR_JUMPS[name]!, to as number[]);
    return true;
  }

  private batch(batch: AnyFunction, inputs: AnyFunction): unknown {
    return this.input(
      (writer) => writer.input(CODE.batch),
      (writer) => {
        if (!writer) return batch(inputs);
        try {
          return batch(() => this.inGame(inputs));
        } finally {
          writer.code(CODE.end);
        }
      },
    );
  }

  private inGame(call: () => unknown): unknown {
    const { isInGame } = this;
    this.isInGame = true;
    try {
      return call();
    } finally {
      this.isInGame = isInGame;
    }
  }

  private replaceEndings(engine: Engine, prefix: "" | "client."): void {
    const pending = new PendingCalls(engine.actionCalls as ActionCalls, this.replacements);
    for (const name of ENDINGS) {
      this.replacements.method(pending.calls, name, (end) => (run: ActionRun, first: unknown, second: unknown) => {
        // The replay's own stand-ins end their calls.
        if (!this.isInGame && engine.options.standIns) return end(run, first, second);
        const given = name === "fail" && first !== undefined ? messageOf(first) : first;
        return this.call(`${prefix}${name}`, [...pending.addressOf(run), given, second], () => end(run, first, second));
      });
    }
  }
}
