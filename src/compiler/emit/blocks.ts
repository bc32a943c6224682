import type { Emitter } from "../../definition/node.ts";
import { NONE } from "../../runtime/engine/program.ts";
import { isNumeric, type ValueType, zeroOf } from "../../runtime/values/types.ts";
import type { Arrival, CheckedSide } from "../check/check-side.ts";
import { toSource } from "../check/constants.ts";
import { keyCode } from "../check/field-environment.ts";
import type { Port } from "../check/flow.ts";
import { suppliedType } from "../check/origins.ts";
import { suppliedNames } from "../check/side-check.ts";

/** How a block hands its signal on. */
export interface Exits {
  /** A statement that goes to the block of `to`, and does not return. */
  jump(from: Port, to: Port): string;
  /** A statement that leaves the block of `to` on the stack. */
  defer(to: Port): string;
  /** A statement that ends this branch of the signal. */
  readonly stop: string;
}

/** Prints the code for one port: what an input does, or where an output that the engine fires leads. */
export class BlockPrinter implements Emitter {
  private port!: Port;
  private arrival!: Arrival;

  constructor(
    private readonly side: CheckedSide,
    private readonly exits: Exits,
  ) {}

  print(port: Port): string {
    this.port = port;
    if (!port.isInput) return this.follow(port);
    const { node } = port;
    const begin = `n++;${this.trace("arrive", port)}`;
    if (node.document.muted) return begin + this.passThrough();
    this.arrival = this.side.arrivals.get(port)!;
    return begin + this.arrival.prelude + (node.type.emit ? node.type.emit(this, node.view) : this.callLogic());
  }

  field(name: string): string {
    return this.arrival.fields.get(name)!.code;
  }

  row(id: string): string {
    return this.arrival.rows.get(id)!.code;
  }

  go(output: string, values?: ReadonlyMap<string, string>): string {
    return this.leave(this.port.node.outputs.get(output)!, (name) => values?.get(name));
  }

  cross(): string {
    const {
      node,
      after: [next],
    } = this.port;
    const { rows } = this.arrival;
    const given = [...rows].filter(([name]) => node.shape.settings?.has(name));
    const writes = given.map(([name, { code }]) => this.write(name, code, "m.copy.self", node.inner));
    if (next) return writes.join("") + this.leave(next, (name) => rows.get(name)?.code);
    // Only the Output of a stand-in leads nowhere.
    const values = Array.from(rows, ([name, { code }]) => `[${this.constant(name)}]:${code}`);
    return `m.actionCalls.standIns.finish(${this.constant(node.document.id)},{${values.join(",")}});${this.exits.stop}`;
  }

  write(name: string, value: string, of: string, scope = this.port.node.scope): string {
    const { watchedChannels } = this.side.check;
    const { index, slot, type } = scope.declarations.variables.get(name)!;
    const variable = this.constant(index);
    const self = (): string => this.constant(this.port.node.index);
    if (slot !== NONE) return `m.world.write(some(${of},${self()}),${variable},${value},${self()});`;
    return watchedChannels.has(index)
      ? `m.write(${variable},${value});`
      : `${isNumeric(type) ? "N" : "V"}[${variable}]=${value};W[${variable}]=1;`;
  }

  private constant(value: Parameters<CheckedSide["check"]["constants"]["mark"]>[0]): string {
    return this.side.check.constants.mark(value);
  }

  private zero(type: ValueType): string {
    const { data } = this.side.check.declarations;
    return data.get(type) ? `D[${this.constant(type)}][0]` : this.constant(zeroOf(type));
  }

  private callLogic(): string {
    const { port } = this;
    const { key, fields, rows } = this.arrival;
    const values = Array.from(fields, ([name, { code }]) => `${toSource(name).replace(/@/g, "\\u0040")}:${code}`);
    if (port.node.type.rows) values.push(`rows:[${Array.from(rows.values(), ({ code }) => code).join(",")}]`);
    return `m.nodes[${this.constant(port.node.position)}].enter(${this.constant(port.name)},s,${keyCode(key)},{${values.join(",")}});${this.exits.stop}`;
  }

  /** A muted node does nothing: a signal at its first input leaves by its first output, with zeros for new values. */
  private passThrough(): string {
    const { inputs, outputs } = this.port.node;
    const [input] = inputs.values();
    const [output] = outputs.values();
    return input === this.port && output ? this.leave(output, () => undefined) : this.exits.stop;
  }

  private leave(output: Port, valueOf: (name: string) => string | undefined): string {
    const shape = this.side.check.layerShapeOf(output);
    if (shape === NONE) return this.follow(output);
    const values = suppliedNames(output).map((name) => valueOf(name) ?? this.zero(suppliedType(output, name)!));
    return `s=extend(s,S[${this.constant(shape)}],[${values.join(",")}],${valueOf("who") ?? "s.who"});${this.follow(output)}`;
  }

  /** The first wire runs now. The rest wait on the stack, last one deepest. */
  private follow(output: Port): string {
    const [first] = output.after;
    let code = this.trace("fire", output);
    for (let i = output.after.length - 1; i > 0; i--) code += this.exits.defer(output.after[i]!);
    return code + (first ? this.exits.jump(this.port, first) : this.exits.stop);
  }

  private trace(kind: "arrive" | "fire", { node, name }: Port): string {
    return this.side.check.traced ? `m.trace?.("${kind}",${this.constant(node.index)},${this.constant(name)},s);` : "";
  }
}
