/** Keeps the things round a state out of its frame, and close to it, as it is folded, unfolded or laid out. */
import type { GraphDocument } from "../../../document/schema.ts";
import { findComment } from "../../../refactor/edits/comments.ts";
import type { GraphScope } from "../../../refactor/edits/scope.ts";
import {
  centreOf,
  encloses,
  GRID,
  grown,
  overlaps,
  type Point,
  type Rect,
  roundedUp,
  shifted,
} from "../geometry/rect.ts";
import { buildDiagram, type Card, type Diagram } from "../model/diagram.ts";
import { FRAME_PADDING } from "../model/frames.ts";
import { stateAt } from "../model/selection.ts";
import { type Block, blockOf, nodeBlocksIn, parentOf, shiftBlocks } from "./shift.ts";

const OPEN_GAP = 60;
/** Across and down between folded states, which leaves room for the labels of their arrows. */
export const FOLDED_GAPS: Point = [200, 120];

const startOf = (rect: Rect, axis: 0 | 1): number => (axis === 0 ? rect.x : rect.y);
const endOf = (rect: Rect, axis: 0 | 1): number => (axis === 0 ? rect.x + rect.width : rect.y + rect.height);

/** What is beside a state, leaving out the comments' frames that are round it. */
function neighboursOf(diagram: Diagram, state: Card): Block[] {
  const own = blockOf(diagram, state);
  const parent = parentOf(diagram, state)?.id;
  const comments = diagram.frames.filter(
    (frame) => frame.comment && !encloses(frame, own) && stateAt(diagram, centreOf(frame)) === parent,
  );
  const blocks = [...nodeBlocksIn(diagram, parent).filter(({ id }) => id !== state.id), ...comments];
  return blocks.filter(
    (block) => !comments.some((frame) => frame !== block && frame.kind === "frame" && encloses(frame, block)),
  );
}

/** How far back those beyond a rectangle can come along an axis, now that it has shrunk. */
function closing(blocks: readonly Block[], before: Rect, after: Rect, axis: 0 | 1): number {
  let [edge, next] = [endOf(after, axis), Infinity];
  for (const block of blocks)
    if (startOf(block, axis) >= endOf(before, axis)) next = Math.min(next, startOf(block, axis));
    else edge = Math.max(edge, endOf(block, axis));
  const room = Math.min(next - edge - FOLDED_GAPS[axis], endOf(before, axis) - endOf(after, axis));
  return next === Infinity || room < GRID ? 0 : -Math.floor(room / GRID) * GRID;
}

/** How far on they must go, now that it has grown. `blocks` are those that only this axis can clear. */
function opening(blocks: readonly Rect[], after: Rect, axis: 0 | 1): number {
  const covered = blocks.filter((block) => overlaps(block, grown(after, FRAME_PADDING)));
  return roundedUp(
    covered.reduce((most, block) => Math.max(most, endOf(after, axis) + OPEN_GAP - startOf(block, axis)), 0),
  );
}

/** Moves all that is to the right of a state or below it, after it has become `after`. `diagram` is from before that. */
export function reflowAround(graph: GraphDocument, diagram: Diagram, state: Card, after: Rect): void {
  const before = blockOf(diagram, state);
  const blocks = neighboursOf(diagram, state);
  const isBeyond = (block: Rect, axis: 0 | 1): boolean => startOf(block, axis) >= endOf(before, axis);
  const beside = blocks.filter((block) => isBeyond(block, 0) && !isBeyond(block, 1));
  const dx = after.width < before.width ? closing(blocks, before, after, 0) : opening(beside, after, 0);
  const below = blocks.flatMap((block) => (isBeyond(block, 1) ? shifted(block, [isBeyond(block, 0) ? dx : 0, 0]) : []));
  const dy = after.height < before.height ? closing(blocks, before, after, 1) : opening(below, after, 1);
  shiftBlocks(
    graph,
    diagram,
    new Map(blocks.map((block) => [block, [isBeyond(block, 0) ? dx : 0, isBeyond(block, 1) ? dy : 0]])),
  );
  for (const frame of diagram.frames) {
    if (
      frame.kind !== "frame" ||
      !encloses(frame, before) ||
      stateAt(diagram, [frame.x, frame.y]) !== parentOf(diagram, state)?.id
    )
      continue;
    const sizeAlong = (axis: 0 | 1, shift: number): number =>
      Math.max(endOf(frame, axis) + shift, endOf(after, axis) + FRAME_PADDING) - startOf(frame, axis);
    findComment(graph, frame.id)!.size = [sizeAlong(0, dx), sizeAlong(1, dy)];
  }
}

/** Moves down whatever is drawn in a state that it is not in. `scope` is a draft, or a document that may be changed. */
export function clearStates(scope: GraphScope): void {
  let diagram = buildDiagram(scope);
  const states = diagram.frames.filter(({ kind }) => kind === "state").map(({ id }) => diagram.cards.get(id)!);
  const outerFirst: (string | undefined)[] = [undefined];
  for (const id of outerFirst)
    for (const state of states) if (parentOf(diagram, state)?.id === id) outerFirst.push(state.id);
  for (const id of outerFirst.reverse()) {
    const settled: Block[] = [];
    const shifts = new Map<Block, Point>();
    // A state's own card stays where it is.
    const blocks = nodeBlocksIn(diagram, id).sort(
      (a, b) => Number(b.kind === "state") - Number(a.kind === "state") || a.y - b.y,
    );
    const own = id === undefined ? [] : [diagram.cards.get(id)!];
    for (const block of blocks) {
      let moved = block;
      const obstacles = (): Rect[] =>
        moved !== block || block.kind === "state"
          ? [...own, ...settled]
          : settled.slice(0, states.length).filter(({ kind }) => kind === "state");
      for (let hit; (hit = obstacles().find((other) => overlaps(other, moved)));)
        moved = { ...block, y: block.y + roundedUp(endOf(hit, 1) + OPEN_GAP - block.y) };
      settled.push(moved);
      if (moved !== block) shifts.set(block, [0, moved.y - block.y]);
    }
    if (shifts.size === 0) continue;
    shiftBlocks(scope.graph, diagram, shifts);
    diagram = buildDiagram(scope);
  }
}
