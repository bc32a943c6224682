import type { FlowNode } from "../../compiler/check/flow.ts";

/** How a node is joined to others without a wire. A name is empty where there is no such link. */
export interface NodeLinks {
  /** An event of its own side. */
  readonly hears: string;
  readonly raises: string;
  /** Every signal into it raises that event, with no wait. */
  readonly raisesAtOnce: boolean;
  /** A playback event or a message, in lower case. */
  readonly hearsCall: string;
  readonly makesCall: string;
  /** The server's event that a client's node raises. */
  readonly tellsServer: string;
  /** A variable. */
  readonly writes: string;
  /** An action that it calls. */
  readonly calls: string;
  /** It can give an entity a tag or take one away, or change the level, and so start or stop a behaviour. */
  readonly switches: "tag" | "level" | "";
}

/** From what the node's fields refer to. Sources and waiting nodes listen for what they name; the others send it. */
export function linksOf({ type, view, shape }: FlowNode): NodeLinks {
  const named = (kind: string): string => {
    for (const [field, { refers }] of shape.fields) if (refers === kind) return view.name(field);
    return "";
  };
  const listens = type.kind === "source" || type.kind === "waiting";
  const call = (named("playback") || named("message")).toLowerCase();
  const raised = type.explain?.raises?.(view);
  return {
    hears: listens ? named("event") : "",
    raises: raised?.event ?? (listens ? "" : named("event")),
    raisesAtOnce: raised?.atOnce ?? false,
    hearsCall: listens ? call : "",
    makesCall: type.kind === "effect" ? call : "",
    tellsServer: named("openEvent"),
    writes: listens ? "" : named("variable"),
    calls: named("action"),
    switches: tagFieldOf(shape)
      ? "tag"
      : [...shape.fields.values()].some(({ refers }) => refers === "level")
        ? "level"
        : "",
  };
}

/** The field that holds the tags which a node gives or takes away. */
export function tagFieldOf({ fields }: FlowNode["shape"]): string | undefined {
  for (const [field, { refers, gives }] of fields) if (refers === "tag" && gives) return field;
  return undefined;
}
