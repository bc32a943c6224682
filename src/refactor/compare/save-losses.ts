import type { Analysis } from "../../compiler/check/analyze.ts";
import type { CheckedSide } from "../../compiler/check/check-side.ts";
import { type FlowNode, isOff, type Port } from "../../compiler/check/flow.ts";
import { portIdentity, uidOf, valueIdentity } from "../../compiler/check/identities.ts";
import { suppliedNames } from "../../compiler/check/side-check.ts";
/** What any game saved with one version of a file could lose or repeat when it is loaded into another. */
import { awaitedAction, declarationNamedBy, takesArguments } from "../../compiler/check/targets.ts";
import { emitProgram } from "../../compiler/compile.ts";
import { identityIn } from "../../document/identity.ts";
import type { CallableDocument } from "../../document/schema.ts";
import { NONE, rowUid, sharedList, type Tables } from "../../runtime/engine/program.ts";
import { layerUid } from "../../runtime/engine/restore.ts";
import type { NeededValue, NeedsRow } from "../../runtime/engine/waiting-values.ts";
import type { DataRow } from "../../runtime/values/data.ts";

interface Version {
  readonly side: CheckedSide;
  readonly tables: Tables;
}

/** One sentence for each thing. Throws a CompileError if either version has errors. */
export function saveLosses(before: Analysis, after: Analysis): string[] {
  const [oldProgram, newProgram] = [emitProgram(before), emitProgram(after)];
  return (["server", "client"] as const).flatMap((side) => {
    const old = { side: before[side], tables: oldProgram[side].tables };
    const now = { side: after[side], tables: newProgram[side].tables };
    return [
      ...variableLosses(old, now),
      ...dataLosses(old, now),
      ...propLosses(old.tables, now.tables),
      ...nodeLosses(old, now),
    ];
  });
}

function* variableLosses(old: Version, now: Version): Iterable<string> {
  const rows = new Map(now.tables.variables.map((row) => [row.uid ?? row.name, row]));
  for (const { name, uid = name, type, slot, const: isConstant } of old.tables.variables) {
    if (isConstant) continue;
    const row = rows.get(uid);
    const was = old.side.check.declarations.typeIdentity(type);
    const fits = row && widens(was, now.side.check.declarations.typeIdentity(row.type));
    if (!row) yield `The variable "${name}" is gone, and its value with it.`;
    else if (row.const) yield `The variable "${name}" is now a constant, so it goes back to its starting value.`;
    else if (!fits || (row.slot === NONE) !== (slot === NONE))
      yield `The variable "${name}" has another type, so it goes back to its starting value.`;
  }
}

/** A save holds a value of an enum or a table only in a variable, a signal, a delayed event, a pending call or a node. */
function* dataLosses({ side, tables }: Version, now: Version): Iterable<string> {
  const { declarations } = side.check;
  const types = [
    ...tables.variables.flatMap((row) => (row.const ? [] : row.type)),
    ...[...tables.layerShapes, ...tables.events, ...tables.actions.filter(({ waits }) => waits)].flatMap(
      (each) => each.types,
    ),
    ...side.activeNodes.flatMap(({ inferred }) => [...(inferred?.values() ?? [])]),
  ];
  const kept = new Map(
    sharedList<DataRow>(now.tables, "data").map((row) => [row.uid ?? row.name, row.uids ?? row.ids]),
  );
  for (const { kind, name, noun, names, uids } of new Set(types.flatMap((type) => declarations.data.of(type) ?? []))) {
    const remaining = kept.get(declarations.identityOf(kind, name));
    if (!remaining) yield `The ${kind} ${name} is gone, so whatever holds one of its ${noun}s loses it.`;
    const left = new Set(remaining ?? uids);
    for (const [i, uid] of uids.entries())
      if (!left.has(uid)) yield `The ${noun} "${names[i]}" of ${name} is gone, so whatever holds it loses it.`;
  }
}

function* propLosses(old: Tables, now: Tables): Iterable<string> {
  const kept = new Set(now.props.map(({ id, uid }) => uid ?? id));
  for (const { id, uid = id } of old.props) if (!kept.has(uid)) yield `The prop "${id}" is gone, and is removed.`;
}

/** What a save can hold of a node, in words. Undefined if nothing. */
function heldBy({ type, view, outputs }: FlowNode): string | undefined {
  const source = type.source?.(view);
  if (source) return source.kind === "callback" ? undefined : source.repeat ? "its schedule" : "whether it has fired";
  if (type.role === "state") return "whether it is active";
  if (type.lasts?.(view)) return "what it has left on";
  if (type.holdsSignals?.(view) ?? [...outputs.values()].some(({ spec }) => spec.waits)) return "its waits";
  return type.memory || (type.kind === "source" && type.steps?.start) ? "its memory" : undefined;
}

function* nodeLosses(old: Version, now: Version): Iterable<string> {
  const byUid = new Map(now.side.nodes.map((node) => [uidOf(node), node]));
  const needs = new Map(sharedList<NeedsRow>(now.tables, "needs").map(([position, ...values]) => [position, values]));
  const layers = new Set(now.tables.layerShapes.map((shape) => layerUid(now.tables, shape)));
  for (const node of old.side.nodes) {
    const held = isOff(node) ? undefined : heldBy(node);
    if (held === undefined) continue;
    const next = byUid.get(uidOf(node));
    const lacking = next && needs.get(next.position)?.find((need) => !wasGiven(node, need, now.tables, layers));
    const why = next ? changeTo(node, next, old.tables, now.tables) : "it is gone";
    const cause = why ?? (lacking && `its signals now need the value "${lacking[0]}"`);
    const again = node.type.source && !next ? " If it was renamed by hand, it fires again." : "";
    if (cause) yield `"${node.scope.path}/${node.document.id}" loses ${held}: ${cause}.${again}`;
  }
}

function changeTo(node: FlowNode, next: FlowNode, old: Tables, now: Tables): string | undefined {
  const [row, nextRow] = [old.activeNodes[node.position], now.activeNodes[next.position]];
  if (node.type.type !== next.type.type && !(node.type.source && next.type.source)) return "it is another kind of node";
  if (isOff(next)) return "it is muted";
  const around = statesAround(node);
  const entered = [...statesAround(next)].find(([uid]) => !around.has(uid));
  if (entered && !node.type.outlastsState) return `it is now in the state "${entered[1]}", which may not be active`;
  if (!row || !nextRow) return undefined;
  if (nextRow.group !== undefined && row.group !== nextRow.group) return "it is in another group";
  if (row.key !== nextRow.key || row.keyedByEntity !== nextRow.keyedByEntity) return "its key has changed";
  if (node.type.kind === "source" && !node.type.memory && row.settings !== nextRow.settings)
    return "it has been edited";
  const called = changeToCall(node, next);
  if (called) return called;
  if (node.type.lasts?.(node.view)) {
    if (!next.type.lasts!(next.view)) return "it no longer lasts";
    if (node.view.name("to") !== next.view.name("to")) return "it now goes to other players";
    const isNewlyComputed = (field: string): boolean =>
      next.view.has(field) &&
      next.view.literal(field) === undefined &&
      (!node.view.has(field) || node.view.literal(field) !== undefined);
    if ([...next.shape.fields.keys()].some(isNewlyComputed)) return "it now computes a value that it did not";
  }
  const gone = row.rows.find((each) => !nextRow.rows.some((other) => rowUid(other) === rowUid(each)));
  return gone && `its row "${gone.id as string}" is gone`;
}

/** For a node that holds the arguments of an event or an action. */
function changeToCall(node: FlowNode, next: FlowNode): string | undefined {
  const [was, now] = [callOf(node), callOf(next)];
  if (!was || !now) return undefined;
  if (was.uid !== now.uid) return `it now names "${now.name}"`;
  if (awaitedAction(node) && !awaitedAction(next)) return `"${now.name}" no longer waits`;
  const lacking = now.args.find(
    ({ name, uid, type }) =>
      next.view.rows.some(({ id }) => id === name) &&
      !was.args.some((old) => old.uid === uid && widens(old.type, type)),
  );
  return lacking && `its argument "${lacking.name}" is new or has another type`;
}

function callOf(
  node: FlowNode,
): { name: string; uid: string; args: Record<"name" | "uid" | "type", string>[] } | undefined {
  const { declarations } = node.view;
  const called =
    node.type.restored && takesArguments(node) && (declarationNamedBy(node) as CallableDocument | undefined);
  if (!called) return undefined;
  const { name, uids, args = {} } = called;
  return {
    name,
    uid: declarations.identityOf(declarations.placeOf(called)!.kind, name),
    args: Object.entries(args).map(([arg, type]) => ({
      name: arg,
      uid: identityIn(uids, arg),
      type: declarations.typeIdentity(type),
    })),
  };
}

/** Whether every value of one type is a value of another. Both are identities. */
function widens(was: string, now: string): boolean {
  return [was, was.replace(/^int\b/, "float")].includes(now);
}

/** Their ids, by their identities. */
function statesAround({ state }: FlowNode): Map<string, string> {
  const states = new Map<string, string>();
  for (; state; state = state.state) states.set(uidOf(state), state.document.id);
  return states;
}

/** Whether every signal that came to the old node had a value that is read from it now. `layers` are today's. */
function wasGiven(node: FlowNode, need: NeededValue, now: Tables, layers: ReadonlySet<string>): boolean {
  const [name, shapes, ...copyOf] = need;
  const wanted = shapes.map((index) => now.layerShapes[index]!);
  const { names, uids = names } = wanted[0]!;
  const gives = (port: Port): boolean => {
    const uid = `${uidOf(port.node)}.${portIdentity(port)}`;
    if (layers.has(uid)) return wanted.some((shape) => layerUid(now, shape) === uid);
    return (
      name === "who" || suppliedNames(port).some((each) => valueIdentity(port, each) === uids[names.indexOf(name)])
    );
  };
  const reached = new Set([...node.outputs.values()].filter(({ spec }) => spec.waits).flatMap(({ before }) => before));
  for (const port of reached) {
    if (port.spec.adds && gives(port)) continue;
    if (port.spontaneous) return copyOf.some((original) => wasGiven(node, original, now, layers));
    for (const before of port.before) reached.add(before);
  }
  return true;
}
