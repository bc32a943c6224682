import type { AnyNode } from "acorn";
import type { FieldSpec } from "../../definition/ports.ts";
import { ALREADY_REPORTED, CompileError, FieldError, type Place } from "../../document/diagnostics.ts";
import { FILE_LIMITS } from "../../document/limits.ts";
import { type FieldValue, isExpression } from "../../document/schema.ts";
import type { IndexedWire } from "../../document/wires.ts";
import { own } from "../../runtime/values/types.ts";
import { checkExpression } from "../expression/check.ts";
import { asList, checked, convert, literalOf } from "../expression/convert.ts";
import type { Typed, ValueOrigin } from "../expression/environment.ts";
import { childrenOf } from "../expression/parse.ts";
import { FieldEnvironment } from "./field-environment.ts";
import { type FlowNode, noteType, pathOf, placeOf, type Port } from "./flow.ts";
import { givenOrDefault, readLiteral } from "./literals.ts";
import type { SideCheck } from "./side-check.ts";
import { dataInput } from "./wires.ts";

/** Marks a formula whose own inputs are being worked out, or that has a mistake. */
const UNDER_WAY = Symbol();
const FAILED = Symbol();

type FormulaState = Typed | typeof UNDER_WAY | typeof FAILED;

/**
 * Some fields, read together for the signal at one port. Each formula that they need is computed once, by a statement
 * in `prelude`. A field with a mistake is reported, and throws ALREADY_REPORTED.
 */
export class FieldReader {
  prelude = "";
  /** How many formulas the prelude computes. */
  size = 0;
  readonly channels: number[] = [];
  readonly channelsOfWho: number[] = [];
  /** The tags and ids of the entities that it reads through `channels`. It holds undefined if they could be any. */
  among: Set<string | undefined> | undefined;
  readsSignalValues = false;
  /** While this is set, it gathers the identities of the variables that are read, and the origins of the signal values. */
  reads: (string | ValueOrigin)[] | undefined;
  locals = 0;
  /** The readouts whose own fields are being read, innermost last. */
  readonly readoutsUnderWay: FlowNode[] = [];
  private formulas: Map<FlowNode, FormulaState> | undefined;
  private temporaries = 0;

  constructor(
    readonly side: SideCheck,
    readonly at: Port | undefined,
    /** It is read again and again, so it must give the same answer while nothing changes. */
    readonly rechecked: boolean,
  ) {}

  /** Undefined for an optional field that is not given. */
  field(node: FlowNode, name: string, rows?: ReadonlyMap<string, Typed>): Typed | undefined {
    const spec = node.shape.fields.get(name)!;
    const value = this.read(
      node,
      spec,
      spec.derived ? undefined : own(node.document.fields, name),
      node.wired?.get(name),
      { field: name },
      rows,
    );
    if (value && (spec.type === "any" || spec.type === "list")) noteType(node, name, value.type);
    return value;
  }

  row(node: FlowNode, id: string): Typed {
    const { field, spec, row } = node.shape.rowFields.get(id)!;
    return this.read(
      node,
      spec,
      own(row, field),
      dataInput(node.shape, id) === spec ? node.wired?.get(id) : undefined,
      { row: id, field },
    )!;
  }

  /** The value of a formula, after the statements that compute it and all that it needs. Uses no recursion. */
  formula(wanted: FlowNode): Typed {
    const formulas = (this.formulas ??= new Map<FlowNode, FormulaState>());
    if (formulas.get(wanted) === UNDER_WAY)
      throw new FieldError(
        "data-cycle",
        `This needs "${wanted.document.id}", which needs this in turn.`,
        "Break the circle with a variable.",
      );
    const pending = [wanted];
    while (pending.length > 0) {
      const node = pending[pending.length - 1]!;
      const state = formulas.get(node);
      if (state === undefined) {
        formulas.set(node, UNDER_WAY);
        this.addInputs(node, pending);
        continue;
      }
      pending.pop();
      if (state === UNDER_WAY) formulas.set(node, this.compute(node));
    }
    const value = formulas.get(wanted);
    if (typeof value !== "object") throw ALREADY_REPORTED;
    return value;
  }

  private compute(node: FlowNode): Typed | typeof FAILED {
    if (
      ++this.side.formulaReadings > FILE_LIMITS.formulaReadings ||
      (++this.size > FILE_LIMITS.formulasPerReading && this.at)
    ) {
      const message = `Too many formulas: a node can read ${FILE_LIMITS.formulasPerReading}, and all nodes together ${FILE_LIMITS.formulaReadings}.`;
      throw new CompileError([
        {
          severity: "error",
          code: "too-large",
          ...placeOf(node),
          message,
          fix: "Keep a shared result in a variable or a Let.",
        },
      ]);
    }
    try {
      const rows = new Map<string, Typed>();
      node.shape.rowFields.forEach((_field, id) => rows.set(id, this.temporary(this.row(node, id))));
      return this.temporary(this.field(node, "value", rows)!);
    } catch (thrown) {
      if (thrown !== ALREADY_REPORTED) throw thrown;
      return FAILED;
    }
  }

  /** A fault is held in place of the value until that is used, so `exists(e) && …` protects a formula too. */
  private temporary(value: Typed): Typed {
    // Only the expression that spells some text can take it for an enum's value or a row.
    if (value.asData) return this.temporary({ ...value, asData: undefined });
    if (value.literal !== undefined || value.isWho || value.isNamed) return value;
    const { type, code, unchecked, canFault, among } = value;
    const name = `t${this.temporaries++}`;
    this.prelude += canFault
      ? `let ${name};try{${name}=${code}}catch(f){${name}=heldFault(f)}`
      : `const ${name}=${code};`;
    return { type, code: canFault ? `unlessFault(${name})` : name, unchecked, canFault, among, isNamed: true };
  }

  /** Adds the formulas that this one reads, by wire or by name. */
  private addInputs(node: FlowNode, pending: FlowNode[]): void {
    const add = (input: FlowNode | undefined): void => {
      if (input?.type.role === "formula" && !this.formulas!.has(input)) pending.push(input);
    };
    const addFrom = (port: string, value: FieldValue | undefined): void => {
      const wire = node.wired?.get(port);
      if (wire) return add(node.scope.nodes.get(wire.fromId));
      if (!isExpression(value) || !value.expr.includes("value")) return;
      try {
        const parts: AnyNode[] = [this.side.parse(value.expr)];
        for (const part of parts) {
          parts.push(...childrenOf(part));
          if (part.type !== "MemberExpression" || part.object.type !== "Identifier") continue;
          if (part.property.type === "Identifier" && part.property.name === "value")
            add(node.scope.nodes.get(part.object.name));
        }
      } catch (thrown) {
        // The mistake is reported when the field is read.
        if (!(thrown instanceof FieldError)) throw thrown;
      }
    };
    addFrom("value", node.document.fields?.value);
    node.shape.rowFields.forEach(({ row, field }, id) => addFrom(id, row?.[field]));
  }

  private read(
    node: FlowNode,
    spec: FieldSpec,
    given: FieldValue | undefined,
    wire: IndexedWire | undefined,
    within: Place,
    rows?: ReadonlyMap<string, Typed>,
  ): Typed | undefined {
    const { side } = this;
    const environment = new FieldEnvironment(this, node, within, rows);
    try {
      const found =
        wire === undefined ? this.readGiven(given, spec, environment, node, within) : environment.wired(wire);
      if (!found) return undefined;
      const converted =
        spec.type === "any" ? found : spec.type === "list" ? asList(found) : convert(found, spec.type, environment);
      // A formula leaves the check for overflow to whoever reads it, which then checks once.
      const isFormula = node.type.role === "formula";
      const value = !isFormula
        ? checked(converted, environment)
        : environment.canFault
          ? { ...converted, canFault: true }
          : converted;
      if (!side.traced || value.literal !== undefined || this.readoutsUnderWay.length > 0) return value;
      const name = side.constants.mark(within.row ?? within.field!);
      return {
        type: value.type,
        origin: value.origin,
        isWho: value.isWho,
        among: value.among,
        unchecked: value.unchecked,
        canFault: value.canFault,
        code: `traceValue(m,${side.constants.mark(node.index)},${name},s,${value.code})`,
      };
    } catch (thrown) {
      side.reporter.caught(environment.place(), thrown, environment.locate());
      throw ALREADY_REPORTED;
    }
  }

  private readGiven(
    written: FieldValue | undefined,
    spec: FieldSpec,
    environment: FieldEnvironment,
    node: FlowNode,
    within: Place,
  ): Typed | undefined {
    const given = givenOrDefault(written, spec);
    if (given === undefined) return undefined;
    if (isExpression(given)) {
      const tree = this.side.parse(given.expr);
      if (given === written) {
        environment.listen();
        this.side.references?.markRead(pathOf(node, within));
      }
      return checkExpression(
        tree,
        environment,
        spec.refers,
        spec.type === "any" || spec.type === "list" ? undefined : spec.type,
      );
    }
    const { type, value } = readLiteral(given, spec, node.scope.declarations);
    return literalOf(type, value, environment);
  }
}
