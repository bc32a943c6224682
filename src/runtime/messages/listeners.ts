/** Between messages and the nodes and signals of a running graph. */
import type { SideOptions } from "../client/client-options.ts";
import type { ActiveNode } from "../engine/active-node.ts";
import type { Engine } from "../engine/engine.ts";
import type { Entity } from "../values/entity.ts";
import { fromHost } from "../values/host.ts";
import type { Value } from "../values/types.ts";
import { PLAYER } from "../world/body.ts";
import { programCatalog } from "./catalog.ts";
import type { Message } from "./envelope.ts";
import { type MessageRole, roleOf } from "./roles.ts";

/** The nodes with a role, by the message that they name, in file order. */
export function nodesByMessage(engine: Engine, role: MessageRole): Map<string, ActiveNode[]> {
  const byMessage = new Map<string, ActiveNode[]>();
  for (const node of engine.nodes) {
    if (roleOf(node.type) !== role) continue;
    const name = node.fields.message as string;
    if (!byMessage.has(name)) byMessage.set(name, []);
    byMessage.get(name)!.push(node);
  }
  return byMessage;
}

/** A message's arguments, for a signal. An entity that this side does not know is none. */
export function signalValues({ tables, world }: Engine, { name, fields }: Message): Record<string, Value> {
  const catalog = programCatalog(tables);
  const values = catalog.toArguments(name, fields);
  const find = (id: unknown): never => (world.entities.get(id as string) ?? null) as never;
  return Object.fromEntries(
    Object.entries(catalog.argumentsOf(name)).map(([arg, type]) => [arg, fromHost(type, values[arg], find) as Value]),
  );
}

/** The player behind a client's id. Null in a single-player game that has none, and undefined for a spectator. */
export function playerOf(engine: Engine, id: string): Entity | null | undefined {
  const { world } = engine;
  const options: SideOptions = engine.options;
  if (options.client) return options.client.localPlayer();
  return options.dedicated ? world.entities.get(id) : (world.tagged(PLAYER)[0] ?? null);
}
