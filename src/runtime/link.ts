/**
 * The parts of the runtime that only some files need. A built module imports those that `partsFor` names, and passes
 * its program through each, so that a game's bundler leaves out the rest.
 */
import type { SideWithFeatures } from "./client/cue-player.ts";
import { CLIENT_FEATURES } from "./client/features.ts";
import type { SideWithView } from "./client/lockstep.ts";
import { LOCAL_REQUESTS } from "./client/open-events.ts";
import { PLAYBACK, withServices } from "./client/service.ts";
import { SharedView } from "./client/shared-view.ts";
import { type Program, sharedList, type SideProgram, type Tables } from "./engine/program.ts";
import { programCatalog } from "./messages/catalog.ts";
import { sideWithCodecs } from "./messages/envelope.ts";
import { DEFAULT_GAME } from "./messages/format/profiles.ts";
import type { SideWithEarshot } from "./world/game-world.ts";
import { hasObstacles, sceneOf, sceneWorld } from "./world/scene.ts";

/** Client graphs run in a single-player game, even if the server plays no effect. */
export function withClientGraphs(program: Program): Program {
  const server: SideWithView = {
    ...withServices(program.server, PLAYBACK, LOCAL_REQUESTS),
    createView: (engine, wake) => new SharedView(engine, wake),
  };
  const client: SideWithFeatures = { ...program.client, features: CLIENT_FEATURES };
  return { server, client };
}

/** A profile other than the default, or a declared message, needs the codecs even where nothing travels. */
export function withCodecs({ server, client }: Program): Program {
  return { server: sideWithCodecs(server), client: sideWithCodecs(client) };
}

/** The scene's walls and solid props decide earshot. */
export function withEarshot(program: Program): Program {
  const server: SideWithEarshot = {
    ...program.server,
    inEarshot: (engine, source, ear) => sceneWorld(engine).inEarshot(source, ear),
  };
  return { server, client: program.client };
}

const PARTS = { withClientGraphs, withCodecs, withEarshot };

/** The parts that a program needs, from its client side's tables. */
export function partsFor(tables: Tables): (keyof typeof PARTS)[] {
  const { game, declared } = programCatalog(tables);
  const needs = {
    withClientGraphs: tables.nodeIds.length > 0,
    withCodecs: game !== DEFAULT_GAME || declared.size > 0,
    withEarshot: [null, ...sharedList<[string]>(tables, "levelScenes").map(([name]) => name)].some((level) =>
      hasObstacles(sceneOf(tables, level)),
    ),
  };
  return (Object.keys(needs) as (keyof typeof PARTS)[]).filter((part) => needs[part]);
}

/** Makes a program as a built module would. */
export function linkSides(server: SideProgram, client: SideProgram): Program {
  return partsFor(client.tables).reduce((program, part) => PARTS[part](program), { server, client });
}
