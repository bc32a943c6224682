import type { LinkContext } from "../../definition/node.ts";
import { signaturesOf } from "../../document/declarations.ts";
import { type ActiveNodeRow, NONE, type ReaderRow, readoutChannel, type Tables } from "../../runtime/engine/program.ts";
import { seedStream } from "../../runtime/engine/random.ts";
import { durationMicros } from "../../runtime/engine/scheduler.ts";
import type { Json } from "../../runtime/values/types.ts";
import type { CheckedSide, LiveField } from "../check/check-side.ts";
import { keyField } from "../check/field-environment.ts";
import type { FlowNode } from "../check/flow.ts";
import { ChunkLayout } from "./chunks.ts";
import { FunctionTable, type Placed } from "./functions.ts";

/** One side's program before it is loaded. `source` is an expression for the array of its functions. */
export interface EmittedSide {
  readonly tables: Tables;
  readonly source: string;
}

/** `precached` holds what links each node that plays an event, and `shared` the tables that the side starts with. */
export function emitSide(
  side: CheckedSide,
  precached?: ReadonlyMap<FlowNode, Json>,
  shared: Tables["shared"] = {},
): EmittedSide {
  const { check, nodes } = side;
  const { declarations } = check;
  const functions = new FunctionTable(check.constants);
  const layout = new ChunkLayout(side);
  const readers: [FlowNode, LiveField, Placed][] = [];
  const readerOf = (node: FlowNode, field: LiveField): number =>
    readers.push([node, field, functions.add(`${field.reading.prelude}return ${field.code}`)]) - 1;
  const isOff = (node: FlowNode): boolean => node.document.muted === true || !node.scope.runs;
  const linkContext: LinkContext = { side: declarations.side, table: (name) => (shared[name] ??= []) };

  const conditionals: Tables["conditionals"] = [];
  const callbacks: Tables["callbacks"] = [];
  for (const node of nodes) {
    const source = isOff(node) ? undefined : node.type.source?.(node.view);
    if (!source) continue;
    const out = node.outputs.get("out")!;
    const condition = side.liveFields.get(node)!.get("if");
    const always = !condition || condition.code === "true";
    const row = {
      node: node.index,
      priority: Number(node.literals.priority ?? 0),
      state: node.state?.position ?? NONE,
      condition: always ? NONE : readerOf(node, condition),
      text: always ? "true" : node.view.show("if"),
      entry: layout.entryOf(out),
    };
    if (source.kind === "conditional")
      conditionals.push({ ...row, periodMicros: durationMicros(source.seconds), repeat: source.repeat });
    else
      callbacks.push({
        ...row,
        event: declarations.events.get(source.event)!.index,
        tag: source.tag,
        layerShape: check.layerShapeOf(out),
      });
  }

  const activeNodes = side.activeNodes.map((node): ActiveNodeRow => {
    const key = keyField(node);
    const linked = precached?.get(node) ?? node.type.link?.(node.view, linkContext);
    const watched = check.watchedChannels.has(readoutChannel(declarations.variableRows, node.position));
    const settings = [node.literals, node.literalRows, isOff(node), node.type.kind !== "source" && [linked, watched]];
    return {
      node: node.index,
      settings: seedStream(0, JSON.stringify(settings)),
      type: node.type.type,
      // A node that is off is its own state, which nothing opens.
      state: isOff(node) ? node.position : (node.state?.position ?? NONE),
      fields: node.literals,
      rows: node.literalRows,
      readers: Object.fromEntries(
        Array.from(side.liveFields.get(node) ?? [], ([name, field]) => [name, readerOf(node, field)]),
      ),
      outputs: Object.fromEntries(
        Array.from(node.outputs, ([name, port]) => [name, [layout.entryOf(port), check.layerShapeOf(port)]]),
      ),
      keyedByEntity:
        key === undefined
          ? node.type.kind === "source"
          : (node.inferred?.get(key) ?? node.shape.fields.get(key)!.type) === "entity",
      watched,
      ...(linked !== undefined && { linked }),
    };
  });

  const entries = layout.place(functions);
  const { source, constants } = functions.finish();
  const props = declarations.side === "server" ? (declarations.document.scene?.props ?? []) : [];
  const tables: Tables = {
    side: declarations.side,
    traced: check.traced,
    scopes: side.scopes.map(({ graph, path }) => ({ graph: graph.name, path })),
    nodeIds: nodes.map(({ document }) => document.id),
    nodeScopes: nodes.map(({ scope }) => scope.index),
    loops: side.loops,
    variables: declarations.variableRows,
    events: signaturesOf(declarations.events),
    actions: signaturesOf(declarations.actions),
    queries: signaturesOf(declarations.queries),
    zones: Array.from(declarations.zones.values(), ({ declaration: { name, min, max } }) => ({
      name,
      min: [...min],
      max: [...max],
    })),
    props: props.map(({ id, tags = [], values = {} }) => ({ id, tags: [...tags], values: { ...values } })),
    conditionals,
    callbacks,
    activeNodes,
    layerShapes: check.layerShapes(),
    entries: entries(),
    readers: readers.map(([node, { reading }, placed]): ReaderRow => {
      const { channels, channelsOfWho, readsSignalValues } = reading;
      return { ...placed, node: node.index, channels, channelsOfWho, readsSignalValues };
    }),
    constants,
    shared,
  };
  return { tables, source };
}
