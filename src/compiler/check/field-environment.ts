import type { Declarations } from "../../document/declarations.ts";
import { ALREADY_REPORTED, didYouMean, FieldError, type Place, suggestFrom } from "../../document/diagnostics.ts";
import { NONE, readoutChannel } from "../../runtime/engine/program.ts";
import { type HostValue, isNumeric, itemType, own } from "../../runtime/values/types.ts";
import type { Environment, Typed } from "../expression/environment.ts";
import { toSource } from "./constants.ts";
import type { FieldReader } from "./field-reader.ts";
import { type FlowNode, placeOf, type Wire } from "./flow.ts";
import { readSignalValue } from "./signal-values.ts";

const WHO: Typed = { type: "entity", code: "s.who", isWho: true };
const READOUTS_DEEP = 16;

/** The name of the field that chooses a node's memory. */
export function keyField({ shape }: FlowNode): string | undefined {
  for (const [name, { mode }] of shape.fields) if (mode === "key") return name;
  return undefined;
}

/** Code for a Map key. Vectors and lists compare by value, so they go as text. */
export function keyCode(key: Typed | undefined): string {
  if (!key) return "null";
  if (isNumeric(key.type)) return `mapKey(${key.code})`;
  return key.type === "vec3" || itemType(key.type) ? `keyOfList(${key.code})` : key.code;
}

/** What the names in one field mean. */
export class FieldEnvironment implements Environment {
  readonly declarations: Declarations;
  /** The field has asked whom to blame for a fault, or has used a value that may hold one. */
  canFault = false;

  constructor(
    private readonly reading: FieldReader,
    private readonly owner: FlowNode,
    private readonly within: Place,
    private readonly rows: ReadonlyMap<string, Typed> | undefined,
  ) {
    this.declarations = reading.side.declarations;
  }

  place(): Place {
    return { ...placeOf(this.owner), ...this.within };
  }

  self(): string {
    this.canFault = true;
    return this.constant(this.owner.index);
  }

  constant(value: HostValue): string {
    return this.reading.side.constants.mark(value);
  }

  name(name: string): Typed {
    if (name === "who") return WHO;
    const local = this.rows?.get(name) ?? this.signalValue(name);
    const variable = this.declarations.variables.get(name);
    if (local) {
      if (variable?.slot === NONE)
        this.reading.side.reporter.warn(
          this.place(),
          "shadowed-variable",
          `"${name}" here is a ${this.rows?.has(name) ? "row" : "value on the signal"}, which hides the variable of that name.`,
          "Rename one of them.",
        );
      return this.using(local);
    }
    if (!variable) throw this.unknownName(name);
    if (variable.slot !== NONE)
      throw new FieldError("per-entity", `"${name}" is kept for each entity.`, `Say whose, as in who.${name}.`);
    this.reads(variable.index);
    return { type: variable.type, code: `${isNumeric(variable.type) ? "N" : "V"}[${this.constant(variable.index)}]` };
  }

  nodeValue(id: string, output: string): Typed | undefined {
    const { scope } = this.owner;
    const node = scope.nodes.get(id);
    if (!node?.shape.values.has(output)) {
      if (scope.broken.has(id)) throw ALREADY_REPORTED;
      if (!node || this.isValueName(id)) return undefined;
      throw new FieldError(
        "unknown-port",
        `The node "${id}" has no value "${output}".`,
        suggestFrom(output, node.shape.values.keys(), "It gives no values."),
      );
    }
    return this.outputOf(node, output);
  }

  wired({ from, output }: Wire): Typed | undefined {
    if (!from) throw ALREADY_REPORTED;
    return this.outputOf(from, output);
  }

  reads(channel: number, entity?: Typed): void {
    const { reading } = this;
    if (!reading.rechecked) return;
    const channels = entity?.isWho ? reading.channelsOfWho : reading.channels;
    if (!channels.includes(channel)) channels.push(channel);
    reading.side.watchedChannels.add(channel);
  }

  rollDice(): void {
    const { reading, owner } = this;
    const isKey = this.within.row === undefined && this.within.field === keyField(owner);
    const where =
      owner.type.role === "formula"
        ? "A formula"
        : reading.rechecked
          ? "A condition that is re-checked"
          : isKey
            ? "A key"
            : undefined;
    if (where)
      throw new FieldError(
        "random-refused",
        `${where} cannot roll dice, because each reading would roll again.`,
        "Roll once in a Let, and use its name here.",
      );
  }

  private using(value: Typed): Typed {
    this.canFault ||= value.canFault === true;
    return value;
  }

  private outputOf(node: FlowNode, output: string): Typed | undefined {
    if (node.type.role === "formula") return this.using(this.reading.formula(node));
    return own(node.type.readouts, output) ? this.readout(node, output) : this.signalValue(output, node);
  }

  private signalValue(name: string, from?: FlowNode): Typed | undefined {
    const { reading, owner } = this;
    const value = readSignalValue(reading.side, { at: reading.at, owner, place: () => this.place(), name, from });
    if (value) reading.readsSignalValues = true;
    return value;
  }

  /** A readout is read under the key that its node's own key field gives for the reader's signal. */
  private readout(node: FlowNode, name: string): Typed {
    const { reading } = this;
    const { type, reads = [] } = node.type.readouts![name]!;
    const underWay = reading.readoutsUnderWay;
    if (underWay.length >= READOUTS_DEEP)
      throw new FieldError(
        "data-cycle",
        `To read "${node.document.id}.${name}", that readout is itself needed.`,
        "Break the circle with a variable.",
      );
    this.canFault = true;
    underWay.push(node);
    try {
      const field = keyField(node);
      const key = field === undefined ? undefined : reading.field(node, field);
      const values = reads.map((read) => `${toSource(read)}:${reading.field(node, read)?.code}`);
      this.reads(readoutChannel(this.declarations.variableRows, node.position), key);
      return {
        type,
        code: `m.nodes[${this.constant(node.position)}].readout(${this.constant(name)},${keyCode(key)},{${values.join(",")}})`,
      };
    } finally {
      underWay.pop();
    }
  }

  private *namesInScope(): Iterable<string> {
    yield* this.rows?.keys() ?? [];
    yield* this.owner.scope.suppliers.keys();
    yield* this.declarations.variables.keys();
    yield* ["who", "now", "none", "true", "false"];
  }

  private isValueName(name: string): boolean {
    return (
      name === "who" ||
      this.rows?.has(name) === true ||
      this.owner.scope.suppliers.has(name) ||
      this.declarations.variables.has(name)
    );
  }

  private unknownName(name: string): FieldError {
    const { scope } = this.owner;
    const node = scope.nodes.get(name);
    if (node)
      return new FieldError(
        "unknown-name",
        `"${name}" is a node, not a value.`,
        node.shape.values.size > 0 ? `Write ${name}.${[...node.shape.values.keys()][0]}.` : undefined,
      );
    const elsewhere = this.declarations.unknown("variable", name);
    if (elsewhere.code === "wrong-side") return elsewhere;
    // A node that could not be read may be the one that gives it.
    if (scope.broken.size > 0) return ALREADY_REPORTED;
    const fix = didYouMean(name, this.namesInScope());
    return new FieldError(
      "unknown-name",
      `There is no variable or signal value "${name}".`,
      fix ?? "Declare it as a variable, or put plain text in quotes.",
    );
  }
}
