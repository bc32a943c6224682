import type { Analysis } from "../../compiler/check/analyze.ts";
import type { NodeLibrary } from "../../definition/node.ts";
import type { FieldSpec } from "../../definition/ports.ts";
import { splitPort } from "../../document/names.ts";
import { type GraphDocument, isExpression } from "../../document/schema.ts";
import { own } from "../../runtime/values/types.ts";
import { DeclarationIndex, type Mention, nameIds, type Path } from "./declared.ts";
import { readReferences, zoneNamesIn } from "./expression-names.ts";
import { GraphNames, type Site } from "./graph-names.ts";
import { mentionsOutsideGraphs } from "./outside-graphs.ts";

/** Every name that the analysed document spells, with what it means there, in an order that renaming keeps. */
export function findMentions(analysis: Analysis, library: NodeLibrary): Mention[] {
  const { document } = analysis.server.check.declarations;
  const index = new DeclarationIndex(document);
  return [
    ...mentionsOutsideGraphs(document, index),
    ...document.graphs.flatMap((graph, g) => {
      const names = new GraphNames(analysis, library, index, g);
      return [...mentionsInNodes(graph, g, names, library), ...mentionsInWires(graph, g, names)];
    }),
  ];
}

function* mentionsInNodes(
  { nodes = [] }: GraphDocument,
  g: number,
  names: GraphNames,
  library: NodeLibrary,
): Generator<Mention> {
  for (const [n, node] of nodes.entries()) {
    const path = ["graphs", g, "nodes", n];
    const type = library.get(node.type);
    const id = nameIds.node(g, n);
    yield { path: [...path, "id"], means: [id], declares: true };
    if (node.state !== undefined) yield { path: [...path, "state"], means: names.node(node.state) };
    const valueField = names.valueField(node.id);
    if (valueField !== undefined)
      yield { path: [...path, "fields", valueField], means: [nameIds.value(id)], declares: true };
    for (const [field, value] of Object.entries(node.fields ?? {}))
      yield* mentionsInField(value, own(type?.fields, field), [...path, "fields", field], { node, field }, names);
    for (const [r, row] of (node.rows ?? []).entries()) {
      const means = names.row(node, row.id);
      const declares = means[0]?.startsWith(`${id} `);
      yield { path: [...path, "rows", r, "id"], means: declares ? [nameIds.row(id, r)] : means, declares };
      for (const [field, value] of Object.entries(row))
        yield* mentionsInField(
          value,
          own(type?.rows?.fields, field),
          [...path, "rows", r, field],
          { node, field, row: row.id },
          names,
        );
    }
  }
}

function* mentionsInField(
  value: unknown,
  spec: FieldSpec | undefined,
  path: Path,
  place: Omit<Site, "text">,
  names: GraphNames,
): Generator<Mention> {
  if (spec?.refers && typeof value === "string") yield { path, means: names.referred(place.node, spec.refers, value) };
  if (!isExpression(value)) return;
  const site = { ...place, text: value.expr };
  const within = [...path, "expr"];
  for (const reference of readReferences(site.text))
    yield { path: within, range: [reference.start, reference.end], means: names.reference(reference, site) };
  for (const { name, start, end } of zoneNamesIn(site.text))
    yield { path: within, range: [start, end], isQuoted: true, means: names.declared("zone", name) };
}

function* mentionsInWires({ wires = [] }: GraphDocument, g: number, names: GraphNames): Generator<Mention> {
  for (const [w, [from, to]] of wires.entries()) {
    const isSignal = names.isSignalWire(...splitPort(from), ...splitPort(to));
    for (const [i, end] of [from, to].entries()) {
      const path = ["graphs", g, "wires", w, i];
      const [id, port] = splitPort(end);
      yield { path, range: [0, id.length], means: names.node(id) };
      yield {
        path,
        range: [id.length + 1, end.length],
        means: names.port(id, port, i === 0 ? "output" : "input", isSignal),
      };
    }
  }
}
