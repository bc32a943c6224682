import { Declarations, type Declared } from "./declarations.ts";
import { FieldError } from "./diagnostics.ts";
import { misspelt, nameError, notAmong } from "./spelling.ts";

/** The error for a name that a graph cannot see. */
export function unknownNameError(declarations: Declarations, kind: Declared, name: string): FieldError {
  const { data, other, side, index, level, document } = declarations;
  const type = data.ownerOf(kind);
  if (type) return type.unknown(name);
  if (other.named(kind)!.has(name)) {
    return new FieldError(
      "wrong-side",
      `The ${kind} "${name}" belongs to the ${other.side}, and this is a ${side} graph.`,
      "Nothing is shared between sides. Pass what the client needs with a playback event.",
    );
  }
  const elsewhere = index
    .withName(kind === "subgraph" ? "graph" : kind, name)
    .map((i) => index.listed(kind === "subgraph" ? "graph" : kind)[i]!)
    .find((each) => each.level ?? each.graph);
  if (elsewhere) {
    const owner = elsewhere.graph ? `the subgraph "${elsewhere.graph.name}"` : `the level "${elsewhere.level!.name}"`;
    return new FieldError(
      `unknown-${kind}`,
      `The ${kind} "${name}" belongs to ${owner}, and cannot be seen from here.`,
      "To share it, declare it for the whole game.",
    );
  }
  if (name === "")
    return new FieldError(
      "missing-field",
      `No ${kind} is chosen.`,
      `Choose ${kind === "event" || kind === "action" ? "an" : "a"} ${kind}.`,
    );
  const names = declarations.named(kind)!.keys();
  // A zone that was declared here would only hide that the level has lost it.
  const file = kind === "zone" ? (level ?? document).scene?.readFrom : undefined;
  const subject = { kind, name, isUndeclared: file === undefined, side };
  return nameError(
    `unknown-${kind}`,
    `There is no ${kind} "${name}".`,
    kind === "variable"
      ? misspelt(subject, names, "Declare it as a variable.")
      : notAmong(
          subject,
          names,
          file ? `Choose another, or give an object that name in ${file}.` : "Declare it first.",
        ),
  );
}
