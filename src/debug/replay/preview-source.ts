import type { ScenarioInput } from "../../document/schema.ts";
import { Interrupt, messageOf } from "../../runtime/engine/fault.ts";
import type { Program } from "../../runtime/engine/program.ts";
import { Sandbox, type SandboxOptions, type SandboxSnapshot } from "../../sandbox/sandbox.ts";
import {
  inTimeOrder,
  microsOf,
  nextAfter,
  perform,
  type Position,
  START,
  tickAfter,
  tickAt,
  type TickOrInput,
  tickTime,
} from "../../sandbox/ticks.ts";
import { inputText } from "../why/words.ts";
import { InputLog } from "./input-log.ts";
import type { GameListeners, Next, Source, SourcePlayer } from "./source.ts";

export type PreviewSettings = Pick<SandboxOptions, "seed" | "local">;

export function withText(next: TickOrInput): TickOrInput & Next {
  return next.input ? { ...next, text: inputText(next.input) } : next;
}

const SHORTEST_LEAP = tickTime(2);

/**
 * A sandbox's inputs. It gives the same ticks and inputs as a scenario does, except that ticks in which nothing can
 * happen are run as one. Its ticks never run out.
 */
export class PreviewSource implements Source<SandboxSnapshot> {
  readonly start = START;
  readonly beginsMidGame = false;
  readonly hasRemoteClients = false;
  inputs: InputLog;
  end: number;

  constructor(
    inputs: Iterable<ScenarioInput>,
    readonly settings: PreviewSettings,
  ) {
    this.inputs = new InputLog(inTimeOrder(inputs));
    this.end = this.inputs.length > 0 ? microsOf(this.inputs.at(-1)!) : 0;
  }

  open(program: Program, listeners: GameListeners, snapshot?: SandboxSnapshot): SourcePlayer<SandboxSnapshot> {
    const game = new Sandbox(program, { ...this.settings, ...listeners, snapshot });
    return {
      game,
      after: (position, leapLimit) => withText(this.after(game, position, leapLimit)),
      perform: (next) => this.perform(game, next as TickOrInput),
      save: () => game.snapshot(),
    };
  }

  tickBy(micros: number): number {
    return tickTime(tickAt(micros));
  }

  tickAfter(micros: number): number {
    return tickAfter(micros);
  }

  private after(sandbox: Sandbox, position: Position, leapLimit = 0): TickOrInput {
    const next = nextAfter(position, this.inputs)!;
    const { micros } = position;
    if (next.input || micros < 0) return next;
    const input = this.inputs.at(next.inputs);
    const free = Math.min(leapLimit, input ? microsOf(input) : Infinity);
    if (free - micros < SHORTEST_LEAP) return next;
    const far = this.tickBy(Math.min(free, sandbox.quietUntil - 1));
    return far - micros < SHORTEST_LEAP ? next : { ...next, micros: far };
  }

  private perform(sandbox: Sandbox, next: TickOrInput): string | undefined {
    this.end = Math.max(this.end, next.micros);
    try {
      perform(sandbox, next);
      return undefined;
    } catch (thrown) {
      if (thrown instanceof Interrupt || !next.input) throw thrown;
      return messageOf(thrown);
    }
  }
}
