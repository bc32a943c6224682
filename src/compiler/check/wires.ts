import type { FieldSpec } from "../../definition/ports.ts";
import type { Shape } from "../../definition/shape.ts";
import { FieldError } from "../../document/diagnostics.ts";
import type { NameLocation } from "../../document/name-ids.ts";
import { misspelt, nameError, notAmong } from "../../document/spelling.ts";
import type { IndexedWire } from "../../document/wires.ts";
import { connect, placeOfScope, type Scope } from "./flow.ts";
import { literalOnlyFix } from "./literals.ts";
import type { Reporter } from "./reporter.ts";

/** The field, or the row's field, that a data wire into `port` feeds. */
export function dataInput(shape: Shape, port: string): FieldSpec | undefined {
  const field = shape.fields.get(port);
  const row = shape.rowFields.get(port)?.spec;
  return field && !field.derived && !(row && field.mode === "literal") ? field : row;
}

/** Whether a wire between two ports carries a signal or data. Throws a FieldError if it can carry neither. */
export function wireKind(from: Shape, output: string, to: Shape, input: string): "signal" | "data" {
  const givesSignal = from.outputs.has(output);
  const takesSignal = to.inputs.has(input);
  if (givesSignal && takesSignal) return "signal";
  const givesData = from.values.has(output);
  const field = dataInput(to, input);
  if (givesData && field) {
    if (field.mode === "literal")
      throw new FieldError("literal-only", `"${input}" takes only a literal, not a wire.`, literalOnlyFix(field));
    return "data";
  }
  if (!givesSignal && !givesData) {
    const subject = { kind: "output", name: output };
    const spelling = from.inputs.has(output)
      ? { subject, fix: "A wire goes from an output to an input, so swap its ends." }
      : notAmong(subject, [...from.outputs.keys(), ...from.values.keys()], "That node has no outputs.");
    throw nameError("unknown-port", `The wire starts at "${output}", which is not an output of that node.`, spelling);
  }
  if (!takesSignal && !field) {
    const inputs = [...to.inputs.keys(), ...to.fields.keys(), ...to.rowFields.keys()];
    const spelling = notAmong({ kind: "input", name: input }, inputs, "It has no inputs.");
    throw nameError("unknown-port", `The wire ends at "${input}", which is not an input of this node.`, spelling);
  }
  throw givesSignal
    ? new FieldError(
        "wire-kind",
        `"${output}" is a signal, and "${input}" takes a value.`,
        "Wire a signal to a signal input.",
      )
    : new FieldError(
        "wire-kind",
        `"${output}" is a value, and "${input}" takes a signal.`,
        "Wire the value to a field, such as a Branch's if.",
      );
}

/** Where a wire spells the node, or the port, at one of its ends. */
export function wireLocation(
  { graphIndex }: Scope,
  wire: IndexedWire,
  end: 0 | 1,
  part: "node" | "port",
): NameLocation {
  const [text, { length }] = end === 0 ? [wire.start, wire.fromId] : [wire.end, wire.toId];
  return {
    path: ["graphs", graphIndex, "wires", wire.index, end],
    range: part === "node" ? [0, length] : [length + 1, text.length],
  };
}

/** Connects a scope's signal wires in their listed order, and leaves only data wires in each node's `wired`. */
export function linkWires(scope: Scope, reporter: Reporter): void {
  const { nodes, broken } = scope;
  for (const wire of scope.wires) {
    const { index, start, end, fromId, output, toId, input } = wire;
    const from = nodes.get(fromId);
    const to = nodes.get(toId);
    try {
      if (!from || !to) {
        const missing = [fromId, toId].find((id) => !nodes.has(id) && !broken.has(id));
        if (missing === undefined) continue;
        const message = `The wire from "${start}" to "${end}" names the node "${missing}", which is not in this graph.`;
        throw nameError(
          "dangling-wire",
          message,
          misspelt({ kind: "node", name: missing }, nodes.keys(), "Remove the wire."),
        );
      }
      if (wireKind(from.shape, output, to.shape, input) === "data") {
        const first = to.wired?.get(input);
        if (first === wire) continue;
        const message = `"${input}" has two data wires, from "${first?.start}" and "${start}".`;
        throw new FieldError("two-data-wires", message, "Remove one, or combine them in a formula.");
      }
      if (to.wired?.get(input) === wire) to.wired.delete(input);
      const source = from.outputs.get(output)!;
      const target = to.inputs.get(input)!;
      if (source.after.length < target.before.length ? source.after.includes(target) : target.before.includes(source)) {
        const message = `The wire from "${start}" to "${end}" is listed twice, so it fires twice.`;
        reporter.warn({ ...placeOfScope(scope), node: toId, wire: index }, "repeated-wire", message, "Remove one.");
      }
      connect(source, target);
    } catch (thrown) {
      const { kind, name } = (thrown as FieldError).subject ?? {};
      const atStart = kind === "output" || (kind === "node" && name === fromId);
      const at = wireLocation(scope, wire, atStart ? 0 : 1, kind === "node" ? "node" : "port");
      reporter.caught({ ...placeOfScope(scope), node: (to ?? from)?.document.id, wire: index }, thrown, at);
    }
  }
}
