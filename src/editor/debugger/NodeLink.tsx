import "./debugger.css";
import type { CSSProperties, ReactElement } from "react";
import type { FlowNode } from "../../compiler/check/flow.ts";
import { reveal } from "../session/selection.ts";

interface NodeLinkProps {
  readonly graph: string;
  readonly id: string;
  readonly kind?: string;
}

/** A node's id, which shows the node when pressed. */
export function NodeLink({ graph, id, kind = "structure" }: NodeLinkProps): ReactElement {
  return (
    <button
      type="button"
      className="node-link"
      style={{ "--kind": `var(--kind-${kind})` } as CSSProperties}
      title={`Show ${id} in ${graph}`}
      onClick={() => reveal(graph, id)}
    >
      {id}
    </button>
  );
}

export function FlowNodeLink({ node: { scope, document, type } }: { node: FlowNode }): ReactElement {
  return <NodeLink graph={scope.graph.name} id={document.id} kind={type.kind} />;
}
