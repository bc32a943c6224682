import { refuse } from "../../runtime/net/bytes.ts";
import { isList } from "../../runtime/values/types.ts";
import { BytesIn } from "./bytes.ts";
import { isMethod } from "./methods.ts";
import { isMove, MoveReader, type Moves, type SavedGuesser } from "./moves.ts";
import { type Answer, type Block, CODE, type Input, type Reply, type Step } from "./steps.ts";

/** Of steps and of the members of lists, in a state or in one segment's steps. It bounds the memory that reading takes. */
export const MOST_VALUES = 8_000_000;
const DEEPEST = 200;

function checkValues(values: number): void {
  if (values > MOST_VALUES) refuse(`a part holds more than ${MOST_VALUES} values`);
}

export function valueLimit(): () => void {
  let values = 0;
  return () => checkValues(++values);
}

export interface SavedStepReader {
  /** The list goes on growing, so only the first `textCount` had been read by then. */
  readonly texts: readonly string[];
  readonly textCount: number;
  readonly moves: SavedGuesser;
  readonly lastTick: number;
}

/** Reads the blocks of one segment, in order. */
export class StepReader {
  steps: Step[] = [];
  /** How many values it has read, and how many of those were moves. */
  values = 0;
  moveCount = 0;
  private readonly texts: string[];
  private readonly moves: MoveReader;
  /** The moves of earlier blocks are not kept, so they count for less. */
  private discount = 0;
  private readonly countValue = (): void => checkValues(++this.values - this.discount);
  private lastTick: number;
  private stepNumber = 0;

  /** It adds to `answers`, by the key of their question. With `saved`, it goes on from where another reader was. */
  constructor(
    private readonly answers = new Map<number, Answer[]>(),
    saved?: SavedStepReader,
  ) {
    this.texts = saved?.texts.slice(0, saved.textCount) ?? [];
    this.moves = new MoveReader(saved?.moves);
    this.lastTick = saved?.lastTick ?? 0;
  }

  /** Call between blocks. */
  save(): SavedStepReader {
    const { texts, lastTick } = this;
    return { texts, textCount: texts.length, moves: this.moves.save(), lastTick };
  }

  read({ firstStep, steps, bytes }: Block): void {
    this.stepNumber = firstStep - 1;
    this.readInputs(new BytesIn(bytes, this.texts, this.countValue), 0, (input) => {
      this.stepNumber++;
      this.steps.push({ input });
    });
    if (this.stepNumber + 1 !== firstStep + steps) refuse("a part has the wrong number of steps");
    this.discount = this.moveCount - (this.moveCount >> 3);
  }

  /** Reads to the end of the block, or inside something, to its END. */
  private readInputs(input: BytesIn, depth: number, add: (input: Input) => void, reply?: Reply): void {
    if (depth > DEEPEST) refuse("its inputs are nested too deeply");
    let last: Input | undefined;
    let moves: Moves | undefined;
    while (depth > 0 || input.left > 0) {
      const code = input.byte();
      this.countValue();
      if (isMove(code)) {
        if (!moves) add((last = moves = { kind: "moves", ids: [], hows: [], coordinates: [] }));
        this.moves.read(input, code, moves);
        this.moveCount++;
        continue;
      }
      moves = undefined;
      if (code === CODE.end && depth > 0) return;
      if (code === CODE.tick) add((last = this.readTick(input)));
      else if (code === CODE.call) add((last = this.readCall(input)));
      else if (code === CODE.batch) {
        const inputs: Input[] = [];
        add((last = { kind: "batch", inputs }));
        this.readInputs(input, depth + 1, (each) => inputs.push(each));
      } else if (code === CODE.refused && last) last.wasRefused = true;
      else if (code === CODE.threw && reply) reply.thrown = input.text();
      else this.readPartOfStep(input, code, depth);
    }
  }

  private readTick(input: BytesIn): Input {
    this.moves.beginTick();
    const micros = (this.lastTick += input.signed());
    return micros >= 0 ? { kind: "tick", micros } : refuse("a tick goes back in time");
  }

  private readCall(input: BytesIn): Input {
    const [method, args] = [input.text(), input.value()];
    return isMethod(method) && isList(args) ? { kind: "call", method, args } : refuse("a call is of no known kind");
  }

  private readPartOfStep(input: BytesIn, code: number, depth: number): void {
    const step = this.steps[this.steps.length - 1] ?? refuse("it does not begin with an input");
    const inputs: Input[] = [];
    if (code === CODE.output) (step.outputs ??= []).push({ label: input.text(), hash: input.hash() });
    else if (code === CODE.answer || code === CODE.answerThrew) {
      const key = input.hash();
      const answers = this.answers.get(key) ?? this.answers.set(key, []).get(key)!;
      answers.push({ step: this.stepNumber, nth: input.count(), value: input.value(), threw: code !== CODE.answer });
    } else if (code === CODE.reply) {
      const reply = { key: input.hash(), nth: input.count(), inputs };
      (step.replies ??= []).push(reply);
      this.readInputs(input, depth + 1, (each) => inputs.push(each), reply);
    } else if (code === CODE.aside) {
      (step.asides ??= []).push({ micros: input.count(), inputs });
      this.readInputs(input, depth + 1, (each) => inputs.push(each));
    } else refuse("it holds something of no known kind");
  }
}
