import type { FieldSpec } from "../../definition/ports.ts";
import type { Shape } from "../../definition/shape.ts";
import { didYouMean, FieldError, suggestFrom } from "../../document/diagnostics.ts";
import { splitPort } from "../../document/names.ts";
import type { GraphDocument } from "../../document/schema.ts";
import { connect, type Scope, type Wire } from "./flow.ts";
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
    const fix = from.inputs.has(output)
      ? "A wire goes from an output to an input, so swap its ends."
      : suggestFrom(output, [...from.outputs.keys(), ...from.values.keys()], "That node has no outputs.");
    throw new FieldError("unknown-port", `The wire starts at "${output}", which is not an output of that node.`, fix);
  }
  if (!takesSignal && !field) {
    throw new FieldError(
      "unknown-port",
      `The wire ends at "${input}", which is not an input of this node.`,
      suggestFrom(input, [...to.inputs.keys(), ...to.fields.keys(), ...to.rowFields.keys()], "It has no inputs."),
    );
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

/** A graph's wires, and for each node the first wire into each port that might be a field. */
export function readWires(graph: GraphDocument): { wires: Wire[]; wiresInto: Map<string, Map<string, Wire>> } {
  const wiresInto = new Map<string, Map<string, Wire>>();
  const wires = (graph.wires ?? []).map(([start, end]) => {
    const [fromId, output] = splitPort(start);
    const [toId, input] = splitPort(end);
    const wire: Wire = { start, end, fromId, output, toId, input, from: undefined };
    if (input === "in") return wire;
    let into = wiresInto.get(toId);
    if (!into) wiresInto.set(toId, (into = new Map<string, Wire>()));
    if (!into.has(input)) into.set(input, wire);
    return wire;
  });
  return { wires, wiresInto };
}

/** Connects a scope's signal wires in their listed order, and leaves only data wires in each node's `wired`. */
export function linkWires({ graph, nodes, broken }: Scope, wires: readonly Wire[], reporter: Reporter): void {
  wires.forEach((wire, index) => {
    const { start, end, fromId, output, toId, input } = wire;
    const from = nodes.get(fromId);
    const to = nodes.get(toId);
    try {
      if (!from || !to) {
        const missing = [fromId, toId].find((id) => !nodes.has(id) && !broken.has(id));
        if (missing === undefined) return;
        const message = `The wire from "${start}" to "${end}" names the node "${missing}", which is not in this graph.`;
        throw new FieldError("dangling-wire", message, didYouMean(missing, nodes.keys()) ?? "Remove the wire.");
      }
      if (wireKind(from.shape, output, to.shape, input) === "data") {
        const first = to.wired?.get(input);
        wire.from = from;
        if (first === wire) return;
        const message = `"${input}" has two data wires, from "${first?.start}" and "${start}".`;
        throw new FieldError("two-data-wires", message, "Remove one, or combine them in a formula.");
      }
      if (to.wired?.get(input) === wire) to.wired.delete(input);
      const source = from.outputs.get(output)!;
      const target = to.inputs.get(input)!;
      if (source.after.length < target.before.length ? source.after.includes(target) : target.before.includes(source)) {
        const message = `The wire from "${start}" to "${end}" is listed twice, so it fires twice.`;
        reporter.warn({ graph: graph.name, node: toId, wire: index }, "repeated-wire", message, "Remove one.");
      }
      connect(source, target);
    } catch (thrown) {
      reporter.caught({ graph: graph.name, node: (to ?? from)?.document.id, wire: index }, thrown);
    }
  });
}
