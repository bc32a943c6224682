/** Checks a text as if it stood in a field, for what its names mean rather than for its code. */
import { FieldError, type Place } from "../../document/diagnostics.ts";
import type { ValueType } from "../../runtime/values/types.ts";
import { checkExpression } from "../expression/check.ts";
import type { NameListener, Typed } from "../expression/environment.ts";
import { parseLoosely } from "../expression/parse.ts";
import { FieldEnvironment } from "./field-environment.ts";
import { FieldReader } from "./field-reader.ts";
import { type FlowNode, signalSeenBy, specAt } from "./flow.ts";
import { SideCheck } from "./side-check.ts";

/** Mistakes in the text are not reported. Without a listener, its names go into the check's references. */
export function listenTo(check: SideCheck, node: FlowNode, within: Place, text: string, listener?: NameListener): void {
  const { row, field } = within;
  const silent = check.silently();
  const isFormula = node.type.role === "formula";
  const reader = new FieldReader(silent, isFormula ? undefined : signalSeenBy(node, row ?? field!), false);
  const rows = isFormula && row === undefined ? node.shape.rowFields : [];
  const rowValues = new Map(
    Array.from(rows, ([id, { spec }]): [string, Typed] => [id, { type: spec.type as ValueType, code: "" }]),
  );
  const environment = new FieldEnvironment(reader, node, within, rowValues);
  environment.listen(listener);
  for (const part of parseLoosely(text)) {
    try {
      checkExpression(part, environment, specAt(node, within)?.refers);
    } catch (thrown) {
      if (!(thrown instanceof FieldError)) throw thrown;
    }
  }
}
