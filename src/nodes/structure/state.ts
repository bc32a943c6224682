import type { NodeContext } from "../../definition/context.ts";
import { defineNode } from "../../definition/node.ts";
import type { ActiveNode } from "../../runtime/engine/active-node.ts";
import type { Conditional } from "../../runtime/engine/conditional.ts";
import type { Engine } from "../../runtime/engine/engine.ts";
import { NONE } from "../../runtime/engine/program.ts";
import { signalFor } from "../../runtime/engine/signal.ts";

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

type State = NodeContext<typeof fields, undefined>;

interface Family {
  nodes: ActiveNode[];
  conditionals: Conditional[];
  /** The states of its group, itself among them. */
  group: ActiveNode[];
}

/** Who is in which state, worked out once for a runtime. */
const FAMILIES = {
  name: "states",
  create({ nodes, conditionals, tables }: Engine) {
    const families = new Map<number, Family>();
    const groups = new Map<string, ActiveNode[]>();
    for (const node of nodes) {
      if (node.type.role !== "state") continue;
      const key = `${tables.nodeScopes[node.index]} ${node.row.state} ${node.fields.group as string}`;
      const group = (node.fields.group && groups.get(key)) || [];
      groups.set(key, group).get(key)!.push(node);
      families.set(node.position, { nodes: [], conditionals: [], group });
    }
    for (const node of nodes)
      if (node.row.state !== NONE && node.row.state !== node.position) families.get(node.row.state)!.nodes.push(node);
    for (const [i, row] of tables.conditionals.entries()) families.get(row.state)?.conditionals.push(conditionals[i]!);
    return { families, save: undefined };
  },
};

function familyOf(node: State): Family {
  return node.engine.service(FAMILIES).families.get(node.position)!;
}

function enter(node: State): void {
  if (node.open || !node.listening) return;
  const { nodes, conditionals, group } = familyOf(node);
  const rival = group.find(({ open }) => open);
  if (rival) {
    rival.pushStep("stop", node.signal, null, null, undefined);
    return node.next("enter");
  }
  node.open = true;
  for (const conditional of conditionals) conditional.armAtOnce();
  for (const member of nodes) member.offerIfStarted("start");
  node.fire("entered");
  for (const member of nodes) if (member.type.role === "state") member.offer("setup");
}

function leave(node: State): void {
  if (!node.open) return;
  node.open = false;
  const { nodes, conditionals } = familyOf(node);
  for (const conditional of conditionals) conditional.disarm();
  for (const member of nodes) {
    if (member.type.steps?.stop) member.offer("stop");
    else for (const run of member.allRuns()) run.end();
  }
  node.fire("left", {}, signalFor(node.who));
}

export const state = defineNode({
  type: "state",
  title: "State",
  icon: "frame",
  kind: "structure",
  role: "state",
  help: "A frame whose sources listen only while it is active. Leaving it cancels every wait inside.",
  keywords: ["phase", "mode", "state machine", "round", "stage"],
  fields,
  inputs: { enter: { help: "Makes it active, unless it already is." }, leave: { help: "Makes it inactive." } },
  outputs: {
    entered: { carries: ["enter"], help: "It has become active." },
    left: {
      carries: [],
      spontaneous: true,
      help: "It has become inactive, and its waits have been cancelled. Only `who` comes along.",
    },
  },
  shape: (node) =>
    node.literal("initial")
      ? { outputs: { entered: { carries: ["enter"], spontaneous: true, help: "It has become active." } } }
      : {},
  readouts: { active: { type: "bool", help: "Whether it is active.", read: ({ open }) => open } },
  summary: (node) => `state ${node.id}${node.literal("initial") ? ", initial" : ""}`,
  explain: { fired: (_node, { output }) => `was ${output}` },
  status: ({ open }) => (open ? "active" : undefined),
  on: { enter, leave },
  steps: {
    enter,
    stop: leave,
    setup(node) {
      if (node.fields.initial && !familyOf(node).group.some(({ open }) => open)) enter(node);
    },
  },
});
