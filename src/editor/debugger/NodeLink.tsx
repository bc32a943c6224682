import type { CSSProperties, ReactElement } from "react";
import "./debugger.css";
import { type FlowNode, placeOfScope } from "../../compiler/check/flow.ts";
import { fullGraphName } from "../../document/name-ids.ts";
import { pickEntity } from "../session/picking.ts";
import { reveal } from "../session/selection.ts";

interface NodeLinkProps {
  readonly graph: string;
  readonly id: string;
  readonly kind?: string;
  /** The entity whose copy of a behaviour is meant. */
  readonly self?: string;
}

/** A node's id, which shows the node, in that copy, when pressed. */
export function NodeLink({ graph, id, kind = "structure", self }: NodeLinkProps): ReactElement {
  return (
    <button
      type="button"
      className="node-link"
      style={{ "--kind": `var(--kind-${kind})` } as CSSProperties}
      title={`Show ${id} in ${graph}${self === undefined ? "" : `, for ${self}`}`}
      onClick={() => {
        if (self !== undefined) pickEntity(self);
        reveal(graph, id);
      }}
    >
      {self !== undefined && <span className="node-link-self">{self}’s </span>}
      {id}
    </button>
  );
}

export function FlowNodeLink({
  node: { scope, document, type },
  self,
}: {
  node: FlowNode;
  self?: string;
}): ReactElement {
  return <NodeLink graph={fullGraphName(placeOfScope(scope))} id={document.id} kind={type.kind} self={self} />;
}
