import type { NodeContext } from "../../definition/context.ts";
import { defineNode } from "../../definition/node.ts";
import type { ActiveNode } from "../../runtime/engine/active-node.ts";
import { States, STATES } from "../../runtime/engine/states.ts";

const fields = {
  group: {
    type: "text",
    mode: "literal",
    default: "main",
    help: "Entering a state leaves the others of its group beside it. Empty is in no group.",
  },
  initial: {
    type: "bool",
    mode: "literal",
    default: false,
    help: "It is entered at the start, or whenever the state around it is.",
  },
} as const;

function states(node: Pick<NodeContext, "engine">): States {
  return node.engine.service(STATES);
}

/** The engine's own view of the node, which the service works on. */
function active({ engine, position }: Pick<NodeContext, "engine" | "position">): ActiveNode {
  return engine.nodes[position]!;
}

const ENTERED = { carries: ["enter", "resume"], help: "It has become active." } as const;

export const state = defineNode({
  type: "state",
  title: "State",
  icon: "frame",
  kind: "structure",
  role: "state",
  help: "A frame whose sources listen only while it is active. Leaving it cancels every wait inside.",
  keywords: ["phase", "mode", "state machine", "round", "stage", "history"],
  fields,
  inputs: {
    enter: { help: "Makes it active, and any state around it, unless it already is." },
    resume: { help: "As `enter`, but goes back to the states that were last active inside it." },
    leave: { help: "Makes it inactive." },
  },
  outputs: {
    entered: ENTERED,
    left: {
      carries: [],
      spontaneous: true,
      help: "It has become inactive, and its waits have been cancelled. Only `who` comes along.",
    },
  },
  shape: (node) => (node.literal("initial") ? { outputs: { entered: { ...ENTERED, spontaneous: true } } } : {}),
  readouts: { active: { type: "bool", help: "Whether it is active.", read: ({ open }) => open } },
  summary: (node) => `state ${node.id}${node.literal("initial") ? ", initial" : ""}`,
  explain: { fired: (_node, { output }) => `was ${output}` },
  status: ({ open }) => (open ? "active" : undefined),
  services: [STATES],
  on: {
    enter: (node) => states(node).request(active(node), false),
    resume: (node) => states(node).request(active(node), true),
    leave: (node) => states(node).requestLeave(active(node)),
  },
  steps: {
    setup: (node) => states(node).setUp(active(node)),
    enter: (node, entering) => states(node).enter(active(node), entering),
    enterByDefault: (node, entering) => states(node).enterByDefault(active(node), entering),
    stop: (node) => states(node).leave(active(node)),
  },
});
