import { NullEngine } from "@babylonjs/core/Engines/nullEngine.js";
import * as flow from "@babylonjs/core/FlowGraph/index.js";
import { Logger } from "@babylonjs/core/Misc/logger.js";
import { Scene } from "@babylonjs/core/scene.js";
import { ARGUMENT, type Contender, eventsOf, type Operand, type Plan, type PlanNode, withoutCounts } from "./plan.ts";

Logger.LogLevels = Logger.ErrorLogLevel;
// By default it drops all but 30 events a frame.
flow.FlowGraphCoordinator.MaxEventTypeExecutionPerFrame = Infinity;

const MATHS = {
  "+": flow.FlowGraphAddBlock,
  "-": flow.FlowGraphSubtractBlock,
  "*": flow.FlowGraphMultiplyBlock,
  ">": flow.FlowGraphGreaterThanBlock,
};

const scene = new Scene(new NullEngine());
let ticks = 0;
// Its delays read the wall clock.
Date.now = () => Math.round((ticks * 1000) / 60);

function blockFor(node: PlanNode) {
  if (node.op === "event")
    return new flow.FlowGraphReceiveCustomEventBlock({
      eventId: node.id,
      eventData: { x: { type: flow.RichTypeNumber } },
    });
  if (node.op === "timer") return new flow.FlowGraphSetDelayBlock();
  if (node.op === "set") return new flow.FlowGraphSetVariableBlock({ variable: node.variable });
  if ("variable" in node) return new flow.FlowGraphGetVariableBlock({ variable: node.variable });
  return "a" in node ? new MATHS[node.op]() : new flow.FlowGraphBranchBlock();
}

function build({ variables, nodes: counted }: Plan) {
  const planned = withoutCounts(counted);
  const coordinator = new flow.FlowGraphCoordinator({ scene });
  const graph = coordinator.createGraph();
  const context = graph.createContext();
  for (const variable of variables) context.setVariable(variable, 0);
  const events = eventsOf(planned);
  const blocks = new Map(planned.map((node) => [node.id, blockFor(node)]));
  const everyTick = new flow.FlowGraphSceneTickEventBlock();
  const start = new flow.FlowGraphReceiveCustomEventBlock({ eventId: "start" });
  for (const source of [everyTick, start]) graph.addEventBlock(source);
  for (const node of planned) {
    const block = blocks.get(node.id);
    const feed = (input, value: Operand): void => {
      if (typeof value === "number") input.setValue(value, context);
      else
        (value === ARGUMENT ? blocks.get(events.get(node.id)!).getDataOutput("x") : blocks.get(value).value).connectTo(
          input,
        );
    };
    const then = (output, next: string | undefined): void => next && output.connectTo(blocks.get(next).in);
    if ("if" in node) feed(block.condition, node.if);
    if ("a" in node) {
      feed(block.a, node.a);
      feed(block.b, node.b);
    } else if (node.op === "set") {
      feed(block.getDataInput("value"), node.value);
      then(block.out, node.next);
    } else if (node.op === "branch") {
      then(block.onTrue, node.yes);
      then(block.onFalse, node.no);
    } else if (node.op === "poll") {
      then(everyTick.done, node.id);
      then(block.onTrue, node.next);
    } else if (node.op === "timer") {
      feed(block.duration, node.seconds);
      then(start.done, node.id);
      for (const next of [node.next, node.id]) then(block.done, next);
    } else if (node.op === "event") {
      graph.addEventBlock(block);
      then(block.done, node.next);
    }
  }
  return { coordinator, graph };
}

export const contender: Contender = {
  save(plan) {
    const saved = {};
    const { coordinator, graph } = build(plan);
    graph.serialize(saved);
    coordinator.dispose();
    return JSON.stringify(saved);
  },
  async load(text) {
    const coordinator = new flow.FlowGraphCoordinator({ scene });
    const graph = await flow.ParseFlowGraphAsync(JSON.parse(text), { coordinator });
    const context = graph.getContext(0);
    graph.start();
    coordinator.notifyCustomEvent("start", {});
    return {
      emit: (event, x) => coordinator.notifyCustomEvent(event, { x }),
      tick() {
        ticks++;
        scene.onBeforeRenderObservable.notifyObservers(scene);
      },
      get: (variable) => context.getVariable(variable),
      set: (variable, value) => context.setVariable(variable, value),
    };
  },
};
