import { naturalType } from "../../compiler/check/literals.ts";
import type { NodeLibrary } from "../../definition/node.ts";
import type { Diagnostic } from "../../document/diagnostics.ts";
import { newUid } from "../../document/identity.ts";
import {
  type Declaration,
  fullGraphName,
  fullNameOf,
  graphAt,
  graphNamed,
  graphsOf,
  parsePath,
  valueAt,
} from "../../document/name-ids.ts";
import { sideOf } from "../../document/name-index.ts";
import { camelCase, valueNameProblem } from "../../document/names.ts";
import type { CuewireDocument, GraphDocument, NodeDocument } from "../../document/schema.ts";
import { WHO } from "../../nodes/shared/fields.ts";
import { setField } from "../../refactor/edits/fields.ts";
import { addNode, type NewNode } from "../../refactor/edits/nodes.ts";
import { declarationsOf, findNode, FreshNames, type GraphScope, portsOf } from "../../refactor/edits/scope.ts";
import { connect, type Point, removeWires } from "../../refactor/edits/wires.ts";
import { isKeyTaken, removeAt, respell } from "../../refactor/names/rewrite.ts";
import type { Side } from "../../runtime/engine/program.ts";
import { own } from "../../runtime/values/types.ts";
import { PLAYER } from "../../runtime/world/body.ts";
import {
  declare,
  declareOpenEvent,
  HOME_WORDS,
  homesFor,
  isDeclarable,
  placeFor,
  setKindSize,
  setSupplied,
  usualPlayerSize,
} from "../editing/declare.ts";
import { entityNamed } from "../editing/literals.ts";

/** A node, with its graph's full name. */
interface Added {
  readonly graph: string;
  readonly node: string;
}

export interface Fix {
  readonly title: string;
  /** Changes a draft. Returns the node that is worth looking at next, if it added one. */
  apply(draft: CuewireDocument): Added | void;
}

/** A problem with what it is about. */
interface Case extends GraphScope {
  readonly problem: Diagnostic;
  readonly node: NodeDocument | undefined;
}

/** Room for a card. */
const COLUMN = 300;
const LINE = 200;
const WIRE_MISTAKES = ["dangling-wire", "repeated-wire", "wire-kind", "unknown-port", "two-data-wires", "literal-only"];

/** The one-click repairs for a problem, the likeliest first. `document` must be the version that was checked. */
export function fixesFor(problem: Diagnostic, document: CuewireDocument, library: NodeLibrary): Fix[] {
  const at = graphNamed(document, fullGraphName(problem));
  const caseIn = (version: CuewireDocument): Case => {
    const graph = graphAt(version, at) ?? { name: "" };
    return { document: version, graph, library, problem, node: findNode(graph, problem.node ?? "") };
  };
  const fixes: Fix[] = [];
  const offer: Offer = (title, change) => void fixes.push({ title, apply: (draft) => change(caseIn(draft)) });
  for (const offerSome of [offerSpelling, offerDeclaration, offerTidying, offerWiring])
    offerSome(caseIn(document), offer);
  return fixes;
}

type Offer = (title: string, change: (draft: Case) => ReturnType<Fix["apply"]>) => void;

function offerSpelling({ problem, document }: Case, offer: Offer): void {
  const { suggestion, at, name } = problem.subject ?? {};
  if (suggestion === undefined || !at || isKeyTaken(document, at, suggestion)) return;
  const title = suggestion === entityNamed(name!) ? `Use the prop "${name}"` : `Change to "${suggestion}"`;
  offer(title, (draft) => {
    const { node, row, field } = problem;
    // Another event or action takes other arguments, which `setField` sees to.
    if (node !== undefined && row === undefined && field !== undefined && !at.range && !at.isKey)
      setField(draft, node, field, suggestion);
    else respell(draft.document, [{ at, text: suggestion }]);
  });
}

function offerDeclaration({ problem: { code, subject }, node, graph, document }: Case, offer: Offer): void {
  if (!subject) return;
  const { kind, name, side, isUndeclared, perEntity } = subject;
  if (code === "closed-event" && name !== "")
    return offer("Open it to players", (draft) => declareOpenEvent(draft.document, name));
  if (code === "unknown-tag" || code === "unknown-entity") {
    const list = kind === "tag" ? "tags" : "ids";
    return offer("The game supplies it", (draft) =>
      setSupplied(draft.document, list, [...(document.supplied?.[list] ?? []), name]),
    );
  }
  if (!isUndeclared || !isDeclarable(kind) || (kind === "variable" && valueNameProblem(name))) return;
  // A Set shows the type by the value that it gives.
  const given = subject.at?.range ? undefined : naturalType(own(node?.fields, "value"));
  const traits = {
    side,
    per: perEntity ? "entity" : undefined,
    type: subject.type ?? (given === "int" ? "float" : given),
  } as const;
  const homes = homesFor(kind, document, graph).filter((home) => !perEntity || home === "behaviour" || home === "game");
  for (const home of homes)
    offer(`Create ${kind} "${name}"${homes.length > 1 ? ` ${HOME_WORDS[home]}` : ""}`, (draft) =>
      declare(draft.document, kind, name, { ...traits, ...placeFor(home, draft.document, draft.graph) }),
    );
}

function offerTidying({ problem: { code, subject, path = "" }, document: checked }: Case, offer: Offer): void {
  if (code === "low-zone")
    offer("Give players a body", ({ document }) => setKindSize(document, PLAYER, usualPlayerSize(checked)));
  if (code === "dead-key")
    offer("Unbind the key", ({ document }) => void document.keys!.splice(subject!.at!.path[1] as number, 1));
  if (code === "unknown-key") offer("Remove the key", ({ document }) => removeAt(document, subject!.at!.path));
  if (code === "unknown-prop") offer("Remove the link", ({ document }) => removeAt(document, subject!.at!.path));
  if (code !== "shared-uid") return;
  offer("Give the copy a new uid", ({ document, node }) => {
    if (path === "tagUids") {
      const tags = Object.entries(document.tagUids!).map(([name, uid]) => ({ name, uid }));
      for (const { name } of copiesAmong(tags)) document.tagUids![name] = newUid();
    } else if (!node) {
      (valueAt(document, parsePath(path).slice(0, -1)) as Declaration).uid = newUid();
    } else if (copiesAmong(node.rows ?? []).length > 0) {
      for (const row of copiesAmong(node.rows!)) row.uid = newUid();
    } else {
      node.uid = newUid();
      delete node.inPlace;
    }
  });
}

/** Those that repeat the uid of an earlier one. */
function copiesAmong<Thing extends { uid?: string }>(things: readonly Thing[]): Thing[] {
  return things.filter(({ uid }, i) => uid !== undefined && things.findIndex((other) => other.uid === uid) < i);
}

function offerWiring({ problem, node, graph, document, library }: Case, offer: Offer): void {
  const { code, wire } = problem;
  const { name = "", side = "server" } = problem.subject ?? {};
  if (wire !== undefined && WIRE_MISTAKES.includes(code))
    offer("Remove the wire", (draft) => removeWires(draft.graph, (_, index) => index === wire));
  if (code === "unhandled-event") {
    offer("Add a handler", (draft) =>
      addSource(draft, side, { type: "on", id: camelCase(`On ${name}`), fields: { event: name } }),
    );
  }
  if (code === "unhooked-event" && node)
    offer("Add a hook", (draft) => addSource(draft, "client", { type: "hookEvent", fields: { event: name } }));
  if (code === "never-started" && node) {
    const [input] = portsOf(node, library.get(node.type)!, declarationsOf({ document, graph })).inputs.keys();
    offer("Run it at the start", (draft) => {
      const start = addNode(draft.graph, { type: "start" }, freePlaceNear(draft, -COLUMN));
      connect(draft.graph, `${start}.out`, `${node.id}.${input}`, "signal");
    });
  }
  if (code === "never-entered" && node) offer("Make it initial", (draft) => setField(draft, node.id, "initial", true));
  if (code === "two-initial" && node)
    offer("Make it not initial", (draft) => setField(draft, node.id, "initial", undefined));
  if (code === "shared-wait" && node)
    offer("Keep one for each player", (draft) => setField(draft, node.id, "per", WHO));
  if (code === "heard-by-all" && node)
    offer("Hear it only as its target", (draft) => setField(draft, node.id, "for", graph.for));
  if (code === "never-stopped" && node) {
    offer("Stop it after 5 s", (draft) => {
      const delay = addNode(draft.graph, { type: "delay", fields: { seconds: 5 } }, freePlaceNear(draft, COLUMN));
      connect(draft.graph, `${node.id}.out`, `${delay}.in`, "signal");
      connect(draft.graph, `${delay}.out`, `${node.id}.stop`, "signal");
    });
  }
}

function freePlaceNear({ graph: { nodes = [] }, node }: Case, across: number): Point | undefined {
  const at = node?.at;
  if (!at) return undefined;
  const x = at[0] + across;
  const inColumn = nodes
    .flatMap((other) => (other.at && Math.abs(other.at[0] - x) < COLUMN - 40 ? [other.at[1]] : []))
    .sort((a, b) => a - b);
  return [x, inColumn.reduce((y, taken) => (Math.abs(taken - y) < LINE ? taken + LINE : y), at[1])];
}

/** Adds it below everything else: in the problem's own graph if that is on this side, and in a new one if none is. */
function addSource({ document, graph: own }: Case, side: Side, source: NewNode): Added {
  const { graphs } = document;
  const suits = (graph: GraphDocument): boolean => sideOf(graph) === side && !graph.subgraph;
  const isOwnFit = graphsOf(document).includes(own) && suits(own);
  if (!isOwnFit && !graphs.some(suits))
    declare(document, "graph", new FreshNames(graphsOf(document).map(({ name }) => name)).take(side), { side });
  const graph = isOwnFit ? own : graphs.find(suits)!;
  const bottom = (graph.nodes ?? []).reduce(
    (lowest, { at, size }) => Math.max(lowest, (at?.[1] ?? 0) + (size?.[1] ?? 0)),
    -LINE,
  );
  return { graph: fullNameOf(document, graph), node: addNode(graph, source, [0, bottom + LINE]) };
}
