/** What a card shows, and where. Sizes are computed, never measured, so that cards off screen have them too. */
import { dataInput } from "../../../compiler/check/wires.ts";
import type { NodeKind, NodeType } from "../../../definition/node.ts";
import type { AddedType, FieldSpec, OutputSpec } from "../../../definition/ports.ts";
import { isOffered, type Shape, shapeOf } from "../../../definition/shape.ts";
import { DocumentNodeView } from "../../../definition/view.ts";
import type { Declarations } from "../../../document/declarations.ts";
import type { FieldValue, NodeDocument, RowDocument } from "../../../document/schema.ts";
import type { IndexedWire } from "../../../document/wires.ts";
import { unsetSettings } from "../../../refactor/edits/settings.ts";
import { own } from "../../../runtime/values/types.ts";

export const CARD_WIDTH = 240;
export const FOLDED_WIDTH = 180;
export const HEADER_HEIGHT = 44;
export const LINE_HEIGHT = 24;
/** Above the first line. */
export const BODY_PADDING = 4;
const FOOTER_HEIGHT = 16;

export type PortSide = "input" | "output";

export interface Port {
  readonly name: string;
  /** What the card calls it. */
  readonly label: string;
  readonly side: PortSide;
  readonly kind: "signal" | "data";
  readonly type?: AddedType | FieldSpec["type"];
  readonly help: string | undefined;
  readonly wired: boolean;
  /** A wire names it, but the node has no such port. */
  readonly missing?: boolean;
  /** From the top of the card. */
  y: number;
}

/** A field, or the main field of a row. */
export interface CardField {
  readonly field: string;
  readonly row?: string;
  readonly spec: FieldSpec;
  /** Its value in the file. */
  readonly given: FieldValue | undefined;
  /** The output that is wired into it, as `node.port`. */
  readonly source?: string;
}

export interface CardLine {
  readonly input?: Port;
  readonly output?: Port;
  readonly slot?: CardField;
  /** The id of the row that it shows. */
  readonly row?: string;
  /** The line is the button that adds a row. */
  readonly adds?: string;
}

/** What a line calls its row or field. Undefined for one that has only ports. */
export function labelOfLine({ row, slot }: CardLine): string | undefined {
  return row ?? slot?.spec.label ?? slot?.field;
}

export interface CardLayout {
  readonly type: NodeType | undefined;
  readonly shape: Shape | undefined;
  readonly kind: NodeKind | "unknown";
  readonly summary: string;
  /** Plain `in` and `out` sit here, so that a chain of cards has straight wires. */
  readonly header: CardLine;
  readonly lines: readonly CardLine[];
  readonly ports: readonly Port[];
  /** The labels of the inputs, fields and readouts that show only when the card is expanded. */
  readonly extras: readonly string[];
  readonly expanded: boolean;
  /** It is a State that shows only its name. Its ports are all level with that, and two of them are drawn. */
  readonly folded: boolean;
  readonly width: number;
  readonly height: number;
}

/** The ports of one node that wires name. */
export interface Wiring {
  readonly inputs: Set<string>;
  readonly outputs: Set<string>;
  readonly feeding: ReadonlyMap<string, IndexedWire> | undefined;
}

type Parts = Pick<CardLayout, "shape" | "summary" | "header" | "extras"> & { lines: CardLine[] };

export function layOutCard(
  node: NodeDocument,
  type: NodeType | undefined,
  declarations: Declarations,
  wiring: Wiring | undefined,
  expanded: boolean,
): CardLayout {
  const { shape, summary, header, lines, extras } = type
    ? knownParts(node, type, declarations, wiring, expanded)
    : unknownParts(node);
  const ports: Port[] = [];
  const place = ({ input, output }: CardLine, y: number): void => {
    if (input) ports.push(Object.assign(input, { y }));
    if (output) ports.push(Object.assign(output, { y }));
  };
  const placeLine = (line: CardLine, index: number): void =>
    place(line, HEADER_HEIGHT + BODY_PADDING + (index + 0.5) * LINE_HEIGHT);
  place(header, HEADER_HEIGHT / 2);
  lines.forEach(placeLine);
  if (wiring) for (const line of missingPorts(wiring, ports)) placeLine(line, lines.push(line) - 1);
  const body = lines.length > 0 ? lines.length * LINE_HEIGHT + BODY_PADDING : 0;
  const height = HEADER_HEIGHT + body + (extras.length > 0 ? FOOTER_HEIGHT : body && BODY_PADDING);
  const kind = type?.kind ?? "unknown";
  const layout = {
    type,
    shape,
    kind,
    summary,
    header,
    lines,
    ports,
    extras,
    expanded,
    folded: false,
    width: CARD_WIDTH,
    height,
  } as const;
  return node.folded && type?.role === "state" ? foldedLayout(layout) : layout;
}

function foldedLayout(open: CardLayout): CardLayout {
  for (const port of open.ports) port.y = HEADER_HEIGHT / 2;
  const [input, output] = ["enter", "entered"].map((name) => open.ports.find((port) => port.name === name));
  return {
    ...open,
    header: { input, output },
    lines: [],
    extras: [],
    folded: true,
    width: FOLDED_WIDTH,
    height: HEADER_HEIGHT,
  };
}

function knownParts(
  node: NodeDocument,
  type: NodeType,
  declarations: Declarations,
  wiring: Wiring | undefined,
  expanded: boolean,
): Parts {
  const view = new DocumentNodeView(node, type, declarations, wiring?.feeding);
  const shape = shapeOf(type, view);
  const port = (
    side: PortSide,
    name: string,
    spec: Pick<OutputSpec, "label" | "help"> = {},
    dataType?: Port["type"],
  ): Port => {
    const { label = name, help } = spec;
    const wired = (side === "input" ? wiring?.inputs : wiring?.outputs)?.has(name) ?? false;
    return { name, label, side, kind: dataType ? "data" : "signal", type: dataType, help, wired, y: 0 };
  };
  const slotLine = (name: string, slot: CardField): CardLine => {
    if (slot.spec.mode === "literal" || dataInput(shape, name) !== slot.spec) return { slot };
    const source = shape.inputs.has(name) ? undefined : wiring?.feeding?.get(name)?.start;
    return { slot: { ...slot, source }, input: port("input", name, slot.spec, slot.spec.type) };
  };
  const extras: string[] = [];
  const shows = (name: string, minor: boolean | undefined): boolean => {
    if (minor) extras.push(name);
    return !minor || expanded;
  };

  const rows = new Map<string, RowDocument | undefined>(view.rows.map((row) => [row.id, row]));
  for (const id of shape.rowFields.keys()) if (!rows.has(id)) rows.set(id, undefined);
  const inputs: Port[] = [];
  const outputs: Port[] = [];
  for (const [name, spec] of shape.inputs)
    if (!(type.rows?.input && rows.has(name)) && shows(name, spec.advanced && !wiring?.inputs.has(name)))
      inputs.push(port("input", name, spec));
  for (const [name, spec] of shape.outputs)
    if (!(type.rows?.output && rows.has(name))) outputs.push(port("output", name, spec));
  const header = { input: takeNamed(inputs, "in"), output: takeNamed(outputs, "out") };

  const values: Port[] = [];
  for (const [name, valueType] of shape.values) {
    const readout = own(type.readouts, name);
    const value = port("output", name, readout, valueType);
    if (shows(name, readout && !value.wired)) values.push(value);
  }

  const fieldLines: CardLine[] = [];
  for (const [field, spec] of shape.fields)
    if (
      isOffered(spec, declarations, own(node.fields, field)) &&
      shows(spec.label ?? field, spec.advanced && !view.has(field))
    )
      fieldLines.push(slotLine(field, { field, spec, given: own(node.fields, field) }));

  const rowLines: CardLine[] = [];
  for (const [id, row] of rows) {
    const [field, spec] = mainRowField(type, shape, id) ?? [];
    const line = field && spec ? slotLine(id, { field, row: id, spec, given: own(row, field) }) : {};
    const { input, output } = type.rows ?? {};
    rowLines.push({ ...line, row: id, ...(output && { output: port("output", id, output) }) });
    if (!input) continue;
    // A row can take a signal and a value, which need a line each.
    if (line.input) rowLines.push({ input: port("input", id, input) });
    else rowLines.push({ ...rowLines.pop(), input: port("input", id, input) });
  }
  if (type.rows && !shape.fixedRows) rowLines.push({ adds: type.rows.label });
  if (unsetSettings(view, type, shape).length > 0) rowLines.push({ adds: "setting" });

  const lines = [...fieldLines, ...rowLines, ...paired(inputs, [...outputs, ...values])];
  return { shape, summary: type.summary(view), header, lines, extras };
}

function takeNamed(ports: Port[], name: string): Port | undefined {
  const index = ports.findIndex((port) => port.name === name);
  return index < 0 ? undefined : ports.splice(index, 1)[0];
}

function mainRowField(type: NodeType, shape: Shape, id: string): [string, FieldSpec] | undefined {
  const computed = shape.rowFields.get(id);
  return computed ? [computed.field, computed.spec] : Object.entries(type.rows?.fields ?? {})[0];
}

function paired(inputs: readonly Port[], outputs: readonly Port[]): CardLine[] {
  return Array.from({ length: Math.max(inputs.length, outputs.length) }, (_, index) => ({
    input: inputs[index],
    output: outputs[index],
  }));
}

const UNKNOWN_FIELD: FieldSpec = { type: "any", help: "It is kept as it is, for its node's type is not known here." };

function unknownParts(node: NodeDocument): Parts {
  const lines = Object.entries(node.fields ?? {}).map(([field, given]) => ({
    slot: { field, spec: UNKNOWN_FIELD, given },
  }));
  return { shape: undefined, summary: node.type, header: {}, lines, extras: [] };
}

/** Ports for the wires that would otherwise have nowhere to end, so that they can be seen and removed. */
function missingPorts(wiring: Wiring, ports: readonly Port[]): CardLine[] {
  const lacking = (side: PortSide, names: Iterable<string>): Port[] => {
    const unmatched = new Set(names);
    for (const port of ports) if (port.side === side) unmatched.delete(port.name);
    const help = "A wire names this port, but the node is not known to have it.";
    return Array.from(unmatched, (name) => ({
      name,
      label: name,
      side,
      kind: "signal",
      help,
      wired: true,
      missing: true,
      y: 0,
    }));
  };
  return paired(lacking("input", wiring.inputs), lacking("output", wiring.outputs));
}
