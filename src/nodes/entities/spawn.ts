import { defineNode } from "../../definition/node.ts";
import { ANGLES, PARENT, POSITION } from "../../runtime/engine/program.ts";
import { ARGUMENT_ROWS, constantProblem } from "../shared/fields.ts";

export const spawn = defineNode({
  type: "spawn",
  title: "Spawn",
  icon: "circle-plus",
  kind: "entity",
  side: "server",
  help: "Adds an entity. Watches and zones first look at it after its `entityAdded` handlers have run.",
  keywords: ["create", "add", "instantiate", "enemy", "monster"],
  starter: { fields: { tags: ["enemy"] } },
  fields: {
    tags: { type: "text[]", refers: "tag", gives: true, default: [], help: "What kind of thing it is." },
    position: { type: "vec3", default: [0, 0, 0], help: "Where it appears." },
    angles: { type: "vec3", default: [0, 0, 0], advanced: true, help: "Its pitch, yaw and roll in degrees." },
    parent: { type: "entity", default: null, advanced: true, help: "The entity that its events climb to." },
    id: {
      type: "text",
      refers: "entity",
      gives: true,
      default: "",
      advanced: true,
      help: "Its id, which must be free. Empty makes one from the first tag.",
    },
  },
  rows: {
    ...ARGUMENT_ROWS,
    label: "setting",
    help: "Each row is a per-entity variable, which is set before anything hears of the entity.",
  },
  shape: (node) => ({ settings: node.declarations.entitySettings }),
  check({ rows, declarations }) {
    const row = rows.find(({ id }) => declarations.variables.get(id)?.declaration.const);
    return row && constantProblem(row.id, { row: row.id });
  },
  link: (node) => node.rows.flatMap(({ id }) => node.declarations.variables.get(id)?.slot ?? []),
  outputs: { out: { adds: { entity: "entity" }, help: "With the new `entity`." } },
  summary: (node) => `spawn ${node.show("tags").replace(/^\((.*)\)$/, "$1") || "an entity"}`,
  explain: { raises: () => ({ event: "entityAdded", atOnce: true }) },
  on: {
    in(node, { tags, position, angles, parent, id: givenId, rows }) {
      const { engine } = node;
      const { world } = engine;
      let id = givenId;
      if (world.entities.has(id)) node.fail(`There is already an entity "${id}".`);
      for (let n = world.nextSerial + 1; id === "" || world.entities.has(id); n++) id = `${tags[0] ?? "entity"}${n}`;
      const entity = world.create(id, tags);
      const slots = [POSITION, ANGLES, PARENT, ...(node.linked as number[])];
      for (const [i, value] of [position, angles, parent, ...rows].entries()) {
        const slot = slots[i]!;
        world.store(entity, slot, value);
        entity.noteWritten(slot);
      }
      engine.queue(world.add(entity));
      engine.levels?.adopt(entity, engine.nodes[node.position]!);
      node.output("added", { id, tags: [...entity.tags] });
      node.fire("out", { entity });
    },
  },
});
