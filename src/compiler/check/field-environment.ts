import type { Declarations, Declared } from "../../document/declarations.ts";
import { ALREADY_REPORTED, FieldError, type Place } from "../../document/diagnostics.ts";
import { BUILT_IN, type NameLocation } from "../../document/name-ids.ts";
import { misspelt, nameError, notAmong } from "../../document/spelling.ts";
import { unknownNameError } from "../../document/unknown-name.ts";
import type { IndexedWire } from "../../document/wires.ts";
import { NONE, PARENT, readoutChannel } from "../../runtime/engine/program.ts";
import { dataNameOf } from "../../runtime/values/data.ts";
import { type HostValue, isNumeric, itemType, own } from "../../runtime/values/types.ts";
import { allOf } from "../expression/data.ts";
import {
  atWord,
  type Candidate,
  type Environment,
  type NameListener,
  type Typed,
  type Word,
} from "../expression/environment.ts";
import { property, variableCandidate } from "../expression/members.ts";
import { toSource } from "./constants.ts";
import type { FieldReader } from "./field-reader.ts";
import { type FlowNode, pathOf, placeOf } from "./flow.ts";
import { resolveType, suppliedType } from "./origins.ts";
import { meaningOf } from "./references.ts";
import { readSignalValue, suppliersFor } from "./signal-values.ts";
import { nodeNamed, nodeTarget, ownRowTarget, valueTargets } from "./targets.ts";

const WHO: Typed = { type: "entity", code: "s.who", isWho: true };
const SELF: Typed = { type: "entity", code: "m.copy.self", isWho: true };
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
  if (itemType(key.type) && dataNameOf(key.type) !== undefined) return `keyOfData(${key.code})`;
  return key.type === "vec3" || itemType(key.type) ? `keyOfList(${key.code})` : key.code;
}

/** What the names in one field mean. */
export class FieldEnvironment implements Environment {
  readonly declarations: Declarations;
  listener: NameListener | undefined;
  /** The field has asked whom to blame for a fault, or has used a value that may hold one. */
  canFault = false;
  rolls = 0;
  /** The expression is in the file, as opposed to being a field's default. */
  private isWritten = false;

  constructor(
    private readonly reading: FieldReader,
    private readonly owner: FlowNode,
    private readonly within: Place,
    private readonly rows: ReadonlyMap<string, Typed> | undefined,
  ) {
    this.declarations = owner.scope.declarations;
  }

  /** Call before checking an expression that the file holds. By default its names go to the check's references. */
  listen(listener?: NameListener): void {
    const { references } = this.reading.side;
    this.isWritten = !listener;
    this.listener =
      listener ?? (references && { found: (word, meaning) => references.add(this.locate(word), word.name, meaning) });
  }

  /** Where the field's literal is, or with a word, that part of its expression. */
  locate(word?: Word): NameLocation {
    const { writtenAt } = this.owner;
    const path = writtenAt ?? pathOf(this.owner, this.within);
    if (!this.isWritten) return { path };
    return {
      path: writtenAt ?? [...path, "expr"],
      ...(word && { range: [word.start, word.end], isQuoted: word.isQuoted }),
    };
  }

  place(): Place {
    return { ...placeOf(this.owner), ...(!this.owner.writtenAt && this.within) };
  }

  get isRechecked(): boolean {
    return this.reading.rechecked;
  }

  local(prefix: string): string {
    return `${prefix}${this.reading.locals++}`;
  }

  self(): string {
    this.canFault = true;
    return this.constant(this.owner.index);
  }

  constant(value: HostValue): string {
    return this.reading.side.constants.mark(value);
  }

  name(word: Word, member?: Word): Typed {
    const { name } = word;
    const { listener, declarations, owner } = this;
    if (name === "who" || (name === "self" && declarations.hasSelf)) {
      listener?.found(word, { kind: "value", targets: [BUILT_IN], type: "entity" });
      this.reading.reads?.push(name);
      return name === "who" ? WHO : SELF;
    }
    const row = this.rows?.get(name);
    if (row) listener?.found(word, { ...meaningOf("row", ownRowTarget(owner, name)), type: row.type });
    const local = row ?? this.signalValue(word);
    const variable = declarations.variables.get(name);
    if (local) {
      if (variable && (variable.slot === NONE || (declarations.hasSelf && variable.index > PARENT)))
        this.reading.side.reporter.warn(
          this.place(),
          "shadowed-variable",
          `"${name}" here is a ${row ? "row" : "value on the signal"}, which hides the variable of that name.`,
          "Rename one of them.",
        );
      return this.using(local);
    }
    const data = variable && (variable.slot === NONE || declarations.hasSelf) ? undefined : declarations.data.get(name);
    if (data) {
      this.refer(data.kind, word);
      this.reading.side.namedData.add(name);
      return allOf(data, this);
    }
    if (!variable) {
      const node = nodeNamed(owner.scope, name);
      listener?.found(word, { ...meaningOf("node", node && nodeTarget(node)), member });
      throw atWord(word, this.unknownName(name), member && { type: "entity" });
    }
    if (variable.slot !== NONE && declarations.hasSelf) return property(SELF, word, this);
    this.refer("variable", word);
    if (variable.slot !== NONE) {
      const subject = { kind: "variable", name, suggestion: `who.${name}` };
      const fix = `Say whose, as in ${subject.suggestion}.`;
      throw atWord(word, nameError("per-entity", `"${name}" is kept for each entity.`, { fix, subject }));
    }
    this.reads(variable.index);
    return { type: variable.type, code: `${isNumeric(variable.type) ? "N" : "V"}[${this.constant(variable.index)}]` };
  }

  nodeValue(id: Word, output: Word): Typed | undefined {
    const { scope } = this.owner;
    const { listener } = this;
    const node = nodeNamed(scope, id.name);
    const isBroken = !scope.nodes.has(id.name);
    const givesIt = !isBroken && node!.shape.values.has(output.name);
    if (!node || (!givesIt && !isBroken && this.isValueName(id.name))) return undefined;
    listener?.found(id, { ...meaningOf("node", nodeTarget(node)), member: output });
    if (isBroken) throw ALREADY_REPORTED;
    if (!givesIt) {
      const spelling = notAmong({ kind: "value", name: output.name }, node.shape.values.keys(), "It gives no values.");
      throw atWord(output, nameError("unknown-port", `The node "${id.name}" has no value "${output.name}".`, spelling));
    }
    const type = resolveType(node, node.shape.values.get(output.name));
    listener?.found(output, { kind: "output", targets: valueTargets(node, output.name), type });
    return this.outputOf(node, output.name);
  }

  wired({ fromId, output }: IndexedWire): Typed | undefined {
    const from = this.owner.scope.nodes.get(fromId);
    if (!from?.shape.values.has(output)) throw ALREADY_REPORTED;
    return this.outputOf(from, output);
  }

  refer(kind: string, word: Word): void {
    const { declarations, listener, owner } = this;
    const { side } = this.reading;
    const { name } = word;
    this.reading.reads?.push(declarations.identityOf(kind, name));
    if (!word.isQuoted) {
      const type = kind === "query" ? declarations.queries.get(name)?.returns : declarations.variables.get(name)?.type;
      return listener?.found(word, { ...meaningOf(kind, ...declarations.targetsOf(kind, name)), type });
    }
    if (this.isWritten) side.refer(kind, name, owner, this.within, this.locate(word));
    if (declarations.named(kind)?.has(name) !== false) return;
    const error = atWord(word, unknownNameError(declarations, kind as Declared, name));
    if (error !== ALREADY_REPORTED) error.range = [word.start, word.end];
    side.reporter.caught(this.place(), error, this.locate());
  }

  candidates(): Candidate[] {
    const { reading, owner, declarations } = this;
    const { scope } = owner;
    const values: Candidate[] = [
      { name: "who", kind: "value", type: "entity", help: "The entity that this signal is about." },
      ...(declarations.hasSelf
        ? [{ name: "self", kind: "value", type: "entity", help: "The entity that this copy runs on." } as const]
        : []),
      ...Array.from(this.rows ?? [], ([name, { type }]) => ({
        name,
        kind: "value",
        type,
        help: "A row of this formula.",
      })),
    ];
    const outputs: Candidate[] = [];
    const addOutput = (node: FlowNode, name: string, help: string | undefined): void => {
      const type = resolveType(node, node.shape.values.get(name));
      outputs.push({ name: `${node.document.id}.${name}`, kind: "output", type, help });
    };
    for (const name of scope.suppliers.keys()) {
      const read = { at: reading.at, owner, name };
      const { suppliers: [supplier] = [], lacking } = suppliersFor(reading.side, read) ?? {};
      if (!supplier || lacking) continue;
      const help = `On the signal, from "${supplier.node.document.id}".`;
      values.push({ name, kind: "value", type: suppliedType(supplier, name), help });
      if (!suppliersFor(reading.side, { ...read, from: supplier.node })?.lacking) addOutput(supplier.node, name, help);
    }
    for (const variable of declarations.variables.values())
      if (variable.slot === NONE || declarations.hasSelf) values.push(variableCandidate(variable));
    for (const node of scope.nodes.values()) {
      for (const [name, { help }] of Object.entries(node.type.readouts ?? {})) addOutput(node, name, help);
      if (node.type.role === "formula" && node !== owner) addOutput(node, "value", node.view.show("value"));
    }
    return [...values, ...outputs];
  }

  reads(channel: number, entity?: Typed): void {
    const { reading } = this;
    if (!reading.rechecked) return;
    const channels = entity?.isWho ? reading.channelsOfWho : reading.channels;
    if (!channels.includes(channel)) channels.push(channel);
    if (!entity?.isWho && this.declarations.variableRows[channel]?.slot !== NONE)
      (reading.among ??= new Set()).add(entity?.among);
    reading.side.watchedChannels.add(channel);
  }

  statesNamed(name: string, entity: Typed): number[] {
    const { behaviourStates } = this.reading.side;
    const states = behaviourStates.get(name);
    const spelling = states
      ? undefined
      : notAmong({ kind: "state", name }, behaviourStates.keys(), "Add a State to a behaviour.");
    if (spelling) throw nameError("unknown-state", `No behaviour has a state "${name}".`, spelling);
    for (const { position } of states!) this.reads(readoutChannel(this.declarations.variableRows, position), entity);
    return states!.map(({ position }) => position);
  }

  rollDice(): void {
    this.rolls++;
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
    return own(node.type.readouts, output)
      ? this.readout(node, output)
      : readSignalValue(this.reading, { at: this.reading.at, owner: this.owner, name: output, from: node }, () =>
          this.place(),
        );
  }

  private signalValue(word: Word): Typed | undefined {
    const { reading, owner, listener } = this;
    const { name } = word;
    const read = { at: reading.at, owner, name };
    const suppliers = listener && suppliersFor(reading.side, read)?.suppliers;
    if (suppliers) {
      const targets = suppliers.flatMap(({ node, name: output }) => valueTargets(node, name, output));
      listener.found(word, { kind: "value", targets: [...new Set(targets)], type: suppliedType(suppliers[0]!, name) });
    }
    return readSignalValue(reading, read, () => this.place());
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
      this.reads(readoutChannel(this.declarations.variableRows, node.position), this.declarations.hasSelf ? SELF : key);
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
    yield* this.declarations.data.all.map(({ name }) => name);
    yield* ["who", "now", "none", "true", "false"];
  }

  private isValueName(name: string): boolean {
    return (
      name === "who" ||
      (name === "self" && this.declarations.hasSelf) ||
      this.rows?.has(name) === true ||
      this.owner.scope.suppliers.has(name) ||
      this.declarations.variables.has(name) ||
      this.declarations.data.get(name) !== undefined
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
    const elsewhere = unknownNameError(this.declarations, "variable", name);
    if (!elsewhere.subject) return elsewhere;
    if (name === "self")
      return new FieldError(
        "no-self",
        "Only a behaviour, and a subgraph that one uses, has a `self`.",
        "Use `who`, or make this graph a behaviour.",
      );
    // A node that could not be read may be the one that gives it.
    if (scope.broken.size > 0) return ALREADY_REPORTED;
    const message = `There is no variable or signal value "${name}".`;
    const subject = elsewhere.subject!;
    if (this.declarations.index.withName("prop", name).length > 0) {
      const suggestion = `entity(${JSON.stringify(name)})`;
      const fix = `To mean the prop, write ${suggestion}.`;
      return nameError("unknown-name", message, { fix, subject: { ...subject, suggestion } });
    }
    const advice = "Declare it as a variable, or put plain text in quotes.";
    return nameError(
      "unknown-name",
      message,
      misspelt({ ...subject, suggestion: undefined }, this.namesInScope(), advice),
    );
  }
}
