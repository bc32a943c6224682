import type { Kept } from "../effects/lasting.ts";
import { nodePath, type Tables } from "../engine/program.ts";
import { ByteReader, packBytes, unpackBytes } from "./bytes.ts";
import { encodeItem, PAYLOAD, readItem } from "./packet.ts";

/**
 * Fits saved calls to a program that may have been edited. `before` and `now` hold the hash of each index. A call
 * whose script or node is gone is dropped, for nothing could stop it.
 */
export function reindex(calls: readonly Kept[], before: number[], now: number[], tables: Tables): Kept[] {
  if (calls.length === 0) return [];
  const paths = new Set(tables.activeNodes.map(({ node }) => nodePath(tables, node)));
  const moved = (item: string): string | undefined => {
    const { head, body } = readItem(new ByteReader(unpackBytes(item)));
    const hash = before[head >> 2]!;
    if (head === PAYLOAD || hash === now[head >> 2]) return item;
    const index = now.indexOf(hash, 1);
    return hash !== 0 && index > 0 ? packBytes(encodeItem(index * 4 + (head & 3), body.block(body.left))) : undefined;
  };
  return calls.flatMap((call) => {
    const item = moved(call.item);
    const { subject, owner } = call;
    if (item === undefined || (subject.type === "message" && subject.path && !paths.has(subject.path))) return [];
    return [{ ...call, item, owner: owner && { ...owner, stop: moved(owner.stop)! } }];
  });
}
