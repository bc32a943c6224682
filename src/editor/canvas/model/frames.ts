import { groupBy } from "../../../document/group-by.ts";
import type { CommentDocument, GraphDocument } from "../../../document/schema.ts";
import { between, boundsOf, grown, type Point, type Rect } from "../geometry/rect.ts";
import { CARD_WIDTH } from "./card-layout.ts";
import type { Card } from "./diagram.ts";

export const FRAME_PADDING = 20;
/** The strip along a frame's top, by which it is picked up. */
export const FRAME_TITLE_HEIGHT = 40;
export const NEW_STATE_SIZE: Point = [640, 320];

const NOTE_LINE_HEIGHT = 19;
const NOTE_CHARACTERS_A_LINE = 30;

/** A `note` is a comment with no size. A `frame` is one with a size, and carries what lies in it. */
export interface Frame extends Rect {
  readonly kind: "note" | "frame" | "state";
  /** The comment's id, or the state node's. */
  readonly id: string;
  readonly comment?: CommentDocument;
}

export function commentFrames({ comments = [] }: GraphDocument): Frame[] {
  return comments.map((comment) => {
    const { id, text, at, size } = comment;
    const [width, height] = size ?? [CARD_WIDTH, noteHeight(text)];
    return { kind: size ? "frame" : "note", id, comment, x: at[0], y: at[1], width, height };
  });
}

function noteHeight(text: string): number {
  const lines = text.split("\n").map((line) => Math.max(1, Math.ceil(line.length / NOTE_CHARACTERS_A_LINE)));
  return 22 + NOTE_LINE_HEIGHT * lines.reduce((sum, count) => sum + count);
}

export function isState(card: Card): boolean {
  return card.layout.type?.role === "state";
}

export function isOpenState(card: Card): boolean {
  return isState(card) && !card.layout.folded;
}

/** A state's card is the top left corner of its frame. The frame has its `size`, or more if its members need it. */
export function stateFrames(cards: ReadonlyMap<string, Card>): Frame[] {
  const states = [...cards.values()].filter(isOpenState);
  if (states.length === 0) return [];
  const members = membersByState(cards);
  const outerFirst = new Set(states.filter(({ node }) => !isStateId(cards, node.state)));
  for (const state of outerFirst)
    for (const card of members.get(state.id) ?? []) if (isOpenState(card)) outerFirst.add(card);
  const frames = new Map<string, Frame>();
  for (const state of new Set([...[...outerFirst].reverse(), ...states])) {
    const { id, node, x, y } = state;
    const inside = (members.get(id) ?? []).map((card) => grown(frames.get(card.id) ?? card, FRAME_PADDING));
    const [width, height] = node.size ?? (inside.length > 0 ? [0, 0] : NEW_STATE_SIZE);
    frames.set(id, { kind: "state", id, ...boundsOf([state, between([x, y], [x + width, y + height]), ...inside])! });
  }
  return [...frames.values()];
}

function isStateId(cards: ReadonlyMap<string, Card>, id: string | undefined): boolean {
  return id !== undefined && cards.get(id)?.layout.type?.role === "state";
}

export function membersByState(cards: ReadonlyMap<string, Card>): Map<string | undefined, Card[]> {
  return groupBy(cards.values(), ({ node }) => node.state);
}
