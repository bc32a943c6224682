import { defineNode } from "../../definition/node.ts";
import { POSITION } from "../../runtime/engine/program.ts";
import type { Run } from "../../runtime/engine/run.ts";
import { durationMicros } from "../../runtime/engine/scheduler.ts";
import type { Entity, Motion } from "../../runtime/values/entity.ts";
import { DURATION, priority, requireEntity, WHO } from "../shared/fields.ts";
import { CANCELLED, cancelRuns, explainWait, WAIT_INPUTS, waitReadouts } from "../shared/runs.ts";

export const move = defineNode({
  type: "move",
  title: "Move",
  icon: "move",
  kind: "entity",
  side: "server",
  help: "Moves an entity in a straight line at a steady pace. Another move, or setting its position, silently takes over.",
  keywords: ["door", "lift", "elevator", "slide", "tween", "platform", "translate"],
  fields: {
    of: { type: "entity", mode: "key", default: WHO, label: "entity", help: "The one to move." },
    to: { type: "vec3", default: [0, 0, 0], help: "Where it ends up." },
    seconds: { ...DURATION, default: 1, help: "How long it takes." },
    priority,
  },
  inputs: { ...WAIT_INPUTS, cancel: { reads: [], help: "Stops the entity where it is." } },
  outputs: { out: { waits: true, help: "It has arrived." }, cancelled: CANCELLED },
  ...waitReadouts(({ due }) => due),
  summary: (node) => `move ${node.show("of")} in ${node.show("seconds")}`,
  explain: explainWait({
    fired: (_node, { waited }) => `arrived after ${waited}`,
    // Another move can take over, so nothing is sure.
    holding: (_node, { due }) => ({ text: "is moving its entity", due }),
  }),
  on: {
    in(node, { to, seconds }) {
      const { world } = node.engine;
      const entity = requireEntity(node.key as Entity | null);
      const micros = durationMicros(seconds);
      if (!node.listening) return;
      world.halt(entity);
      const run = node.hold({ from: world.positionOf(entity), to });
      entity.motion = run;
      run.wakeAfter(micros, "arrive");
      entity.noteWritten(POSITION);
      world.placeChanged(entity, POSITION);
    },
    cancel: (node) => cancelRuns(node),
  },
  steps: {
    arrive(node) {
      node.engine.world.halt(node.key as Entity);
      node.fire("out");
    },
    stop: (node) => cancelRuns(node, node.allRuns()),
    putAway: (node, stays: (entity: Entity) => boolean) =>
      cancelRuns(
        node,
        node.allRuns().filter(({ slot }) => stays(slot.key as Entity)),
      ),
  },
  ending(run) {
    const entity = run.slot.key as Entity;
    if (entity.motion === run) run.slot.node.engine.world.halt(entity);
  },
  restored(run) {
    (run.slot.key as Entity).motion = run as Run<Motion["data"]>;
  },
});
