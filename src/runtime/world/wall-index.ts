import type { Vec3 } from "../values/types.ts";
import { enters, entry, type Solid } from "./geometry.ts";

/** More than `entry` can move a face by rounding. */
const MARGIN = 1e-6;

/** A box round some walls. Nodes are listed parents first, so a branch is the nodes up to its `next`. */
interface TreeNode {
  readonly min: number[];
  readonly max: number[];
  /** For a leaf, its wall's place in the file. */
  readonly wall: number | undefined;
  next: number;
}

/** Whether a box with these half sizes can touch a node on its way along a line. */
function nears({ min, max }: TreeNode, start: Vec3, end: Vec3, half: Vec3): boolean {
  let enter = 0;
  let leave = 1;
  for (let axis = 0; axis < 3; axis++) {
    const low = min[axis]! - half[axis]! - start[axis]!;
    const high = max[axis]! + half[axis]! - start[axis]!;
    const way = end[axis]! - start[axis]!;
    if (way !== 0) {
      enter = Math.max(enter, (way > 0 ? low : high) / way);
      leave = Math.min(leave, (way > 0 ? high : low) / way);
    } else if (low > 0 || high < 0) return false;
    if (enter > leave) return false;
  }
  return true;
}

/** The walls of a scene in a tree of boxes, so that a line is tested only against those near it. */
export class WallIndex {
  /** The walls, with neighbours together. */
  readonly nearbyOrder: Solid[] = [];
  private readonly nodes: TreeNode[] = [];
  /** One line is often blocked by the same wall as the last. */
  private lastBlocker: Solid | undefined;

  constructor(readonly walls: readonly Solid[]) {
    if (walls.length > 0) this.addBranch([...walls.keys()]);
  }

  /** The first wall that a box enters along a line. Of two at once, the earlier in the file. */
  firstHit(start: Vec3, end: Vec3, half: Vec3): Solid | undefined {
    const { nodes, walls } = this;
    let first = -1;
    let fraction = 1;
    for (let i = 0; i < nodes.length;) {
      const node = nodes[i]!;
      i = node.wall !== undefined || nears(node, start, end, half) ? i + 1 : node.next;
      if (node.wall === undefined) continue;
      const at = entry(walls[node.wall]!, start, end, half);
      if (at < fraction || (at === fraction && node.wall < first)) {
        first = node.wall;
        fraction = at;
      }
    }
    return first < 0 ? undefined : walls[first];
  }

  /** Whether it enters any wall at all. */
  blocks(start: Vec3, end: Vec3, half: Vec3): boolean {
    const { nodes, walls, lastBlocker } = this;
    if (lastBlocker && enters(lastBlocker, start, end, half)) return true;
    for (let i = 0; i < nodes.length;) {
      const node = nodes[i]!;
      if (node.wall === undefined) i = nears(node, start, end, half) ? i + 1 : node.next;
      else if (!enters(walls[node.wall]!, start, end, half)) i++;
      else {
        this.lastBlocker = walls[node.wall];
        return true;
      }
    }
    return false;
  }

  /** Halves the walls along the axis on which they spread furthest, again and again. */
  private addBranch(places: number[]): void {
    const { nodes, walls } = this;
    const bound = (pick: (...values: number[]) => number, margin: number): number[] =>
      [0, 1, 2].map((axis) => {
        const extremes = places.map((place) => pick(walls[place]!.min[axis]!, walls[place]!.max[axis]!));
        return extremes.reduce((a, b) => pick(a, b)) + margin;
      });
    const [min, max] = [bound(Math.min, -MARGIN), bound(Math.max, MARGIN)];
    const node: TreeNode = { min, max, wall: places.length === 1 ? places[0] : undefined, next: 0 };
    nodes.push(node);
    if (node.wall !== undefined) this.nearbyOrder.push(walls[node.wall]!);
    else {
      const centres = [0, 1, 2].map((axis) => (place: number) => walls[place]!.min[axis]! + walls[place]!.max[axis]!);
      const orders = centres.map((centre) => [...places].sort((a, b) => centre(a) - centre(b)));
      const spreads = orders.map((order, axis) => centres[axis]!(order[order.length - 1]!) - centres[axis]!(order[0]!));
      const order = orders[spreads.indexOf(Math.max(...spreads))] ?? places;
      this.addBranch(order.slice(0, order.length >> 1));
      this.addBranch(order.slice(order.length >> 1));
    }
    node.next = nodes.length;
  }
}
