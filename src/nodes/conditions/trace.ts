import { defineNode } from "../../definition/node.ts";
import { gameWorld } from "../../runtime/world/game-world.ts";
import { sceneWorld } from "../../runtime/world/scene.ts";
import { WHO } from "../shared/fields.ts";

const FOUND = { point: "vec3", normal: "vec3", entity: "entity", material: "text", fraction: "float" } as const;

export const trace = defineNode({
  type: "trace",
  title: "Trace",
  icon: "crosshair",
  kind: "condition",
  help: "Follows a line to the first wall, solid prop or player in its way. By default, the line that `who` is aiming along.",
  keywords: ["raycast", "ray", "hitscan", "line", "aim", "bullet", "sweep", "collision"],
  fields: {
    from: { type: "vec3", default: { expr: "eye(who)" }, help: "Where it starts." },
    to: { type: "vec3", default: { expr: "eye(who) + forward(who.angles) * 8192" }, help: "Where it ends." },
    hull: {
      type: "text",
      mode: "literal",
      choices: ["point", "standing", "ducking", "large"],
      default: "point",
      advanced: true,
      help: "The box that travels along the line: none, a player's, or a cube of 64 units.",
    },
    ignore: { type: "entity", default: WHO, advanced: true, help: "An entity that it passes through." },
  },
  outputs: {
    hit: { adds: FOUND, help: "It stopped at `point`, on a surface that faces `normal`. `entity` is none for a wall." },
    miss: { adds: FOUND, help: "Nothing was in the way, and `point` is the end of the line." },
  },
  summary: (node) => (node.has("to") ? `trace to ${node.show("to")}` : "trace where who aims"),
  on: {
    in(node, { from, to, ignore }) {
      const { engine } = node;
      const options = { hull: node.fields.hull, ignore: ignore?.id ?? null };
      const { hit, entity, point, normal, material, fraction } =
        gameWorld(engine)?.trace?.(from, to, options) ?? sceneWorld(engine).trace(from, to, options);
      // Copied, because a game may use its vectors again.
      node.fire(hit ? "hit" : "miss", {
        point: [...point],
        normal: [...normal],
        entity: entity === null ? null : (engine.world.entities.get(entity) ?? null),
        material,
        fraction,
      });
    },
  },
});
