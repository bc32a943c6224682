import type { CommentDocument, GraphDocument } from "../../document/schema.ts";
import { copyJson } from "../../runtime/values/types.ts";
import { FreshNames } from "./scope.ts";

/** With a `size` it is a frame. Returns its id. */
export function addComment(graph: GraphDocument, comment: Pick<CommentDocument, "text" | "at" | "size">): string {
  const id = new FreshNames(graph.comments?.map((other) => other.id) ?? []).take(comment.size ? "frame" : "note");
  (graph.comments ??= []).push({ id, ...copyJson(comment) });
  return id;
}

export function findComment(graph: GraphDocument, id: string): CommentDocument | undefined {
  return graph.comments?.find((comment) => comment.id === id);
}

export function deleteComments(graph: GraphDocument, ids: ReadonlySet<string>): void {
  const kept = graph.comments?.filter(({ id }) => !ids.has(id));
  if (!kept || kept.length === graph.comments!.length) return;
  if (kept.length > 0) graph.comments = kept;
  else delete graph.comments;
}
