import type { ScenarioInput } from "../runtime/document/schema.ts";
import type { HostArgs, Output, RuntimeOptions } from "../runtime/engine/options.ts";
import type { Program } from "../runtime/engine/program.ts";
import { createRuntime, type Runtime } from "../runtime/engine/runtime.ts";
import { MICROS } from "../runtime/engine/scheduler.ts";
import type { Snapshot } from "../runtime/engine/snapshot.ts";
import { own, zeroOf } from "../runtime/values/types.ts";

export interface SandboxOptions extends Pick<RuntimeOptions, "seed" | "onTrace" | "poll"> {
  onOutput(output: Output): void;
  snapshot?: SandboxSnapshot;
}

/** Plain JSON. */
export interface SandboxSnapshot {
  server: Snapshot;
  answers: HostArgs;
}

/** The headless host. What it does follows from the program, the seed, and the inputs and ticks that it is given. */
export class Sandbox {
  readonly server: Runtime;
  /** What the game's queries answer. One that is not here answers the zero of its type. */
  private answers: HostArgs;

  constructor(
    private readonly program: Program,
    { snapshot, ...options }: SandboxOptions,
  ) {
    this.answers = snapshot?.answers ?? {};
    const queries = Object.fromEntries(
      program.server.tables.queries.map(({ name, returns }) => [
        name,
        () => own(this.answers, name) ?? zeroOf(returns!),
      ]),
    );
    this.server = createRuntime(program, { ...options, queries, snapshot: snapshot?.server });
  }

  get micros(): number {
    return this.server.engine.scheduler.now;
  }

  /** One tick, which ends at this time. */
  tickTo(micros: number): void {
    this.server.tick((micros - this.micros) / MICROS);
  }

  /** Applies an input now, whatever its `at`. Throws if it is not one that the program can take. */
  apply(input: ScenarioInput): void {
    const { server } = this;
    const of = (): string => input.of ?? refuse('It needs "of", to say which entity.');
    if (input.emit !== undefined) server.emit(input.emit, input.args, input);
    else if (input.set !== undefined) server.set(input.set, input.of);
    else if (input.add !== undefined) server.add(input.add, input);
    else if (input.remove !== undefined) server.remove(input.remove);
    else if (input.tag !== undefined) server.tag(of(), input.tag);
    else if (input.untag !== undefined) server.tag(of(), input.untag, false);
    else if (input.answer !== undefined) this.answer(input.answer);
    else refuse("It must have one of emit, set, add, remove, tag, untag and answer.");
  }

  snapshot(): SandboxSnapshot {
    return { server: this.server.snapshot(), answers: this.answers };
  }

  private answer(answers: HostArgs): void {
    const { queries } = this.program.server.tables;
    for (const name of Object.keys(answers))
      if (!queries.some((query) => query.name === name)) refuse(`There is no query "${name}".`);
    this.answers = { ...this.answers, ...answers };
    // An empty write is an item, so the conditions that ask are re-checked at once.
    this.server.set({});
  }
}

function refuse(message: string): never {
  throw new Error(message);
}
