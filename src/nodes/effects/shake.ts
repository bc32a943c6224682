import { PLAYBACK } from "../../runtime/client/service.ts";
import { distance } from "../../runtime/engine/operations.ts";
import { NONE } from "../../runtime/engine/program.ts";
import type { ArgumentValues } from "../../runtime/messages/arguments.ts";
import { SHAKE } from "../../runtime/messages/format/fields.ts";
import { defineSender, RECIPIENTS, send } from "../shared/define-sender.ts";
import { DURATION } from "../shared/fields.ts";
import { audienceOf, toSuffix } from "../shared/recipients.ts";

const STOP: ArgumentValues = { command: SHAKE.STOP, amplitude: 0, frequency: 0, duration: 0 };
const NO_CENTRE = "A radius needs a position, or a `who` to take it from.";

export const shake = defineSender({
  type: "shake",
  title: "Shake",
  icon: "vibrate",
  help: "Shakes players' views, less and less. Shakes add up.",
  keywords: ["screen", "camera", "earthquake", "tremor", "usermessage"],
  fields: {
    amplitude: {
      type: "float",
      default: 8,
      min: 0,
      max: 1e6,
      help: "How far the view moves at first, in world units.",
    },
    seconds: { ...DURATION, default: 1, help: "How long it lasts." },
    frequency: {
      type: "float",
      unit: "Hz",
      default: 40,
      min: 0.1,
      max: 1e6,
      advanced: true,
      help: "How fast it jitters.",
    },
    radius: {
      type: "float",
      default: 0,
      min: 0,
      advanced: true,
      help: "Above 0, it weakens with distance from `position`, to nothing at this distance.",
    },
    position: {
      type: "vec3",
      optional: true,
      advanced: true,
      help: "The centre of the radius. By default, where `who` is.",
    },
    ...RECIPIENTS,
  },
  inputs: { in: {}, stop: { help: "Ends every shake on those screens.", reads: ["players"] } },
  summary: (node) => `shake by ${node.show("amplitude")} for ${node.show("seconds")}${toSuffix(node)}`,
  on: {
    in(node, values) {
      const { amplitude, seconds, frequency, radius } = values;
      if (seconds < 0) node.fail(`"seconds" cannot be negative, and is ${seconds}.`);
      const { engine, who } = node;
      const audience = audienceOf(node, values);
      const start = { command: SHAKE.START, amplitude, frequency, duration: seconds };
      if (radius <= 0) send(node, "Shake", start, audience);
      else {
        const centre = values.position ?? engine.world.positionOf(who ?? node.fail(NO_CENTRE));
        for (const { player } of engine.service(PLAYBACK).recipients(audience)) {
          const away = player ? distance(engine.world.positionOf(player), centre, NONE) : 0;
          if (player !== undefined && away < radius)
            send(node, "Shake", { ...start, amplitude: amplitude * (1 - away / radius) }, { only: [player] });
        }
      }
      node.fire("out");
    },
    stop: (node, values) => send(node, "Shake", STOP, audienceOf(node, values)),
  },
});
