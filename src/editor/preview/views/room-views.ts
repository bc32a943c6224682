/** The part of the views that needs three.js, loaded after the editor is up. */
import { MathUtils, type Matrix4, type PerspectiveCamera, WebGLRenderer } from "three";
import { SoundPlayer } from "../../../adapters/three/sound-player.ts";
import { Space as EffectSpace } from "../../../adapters/three/space.ts";
import { graphsOf } from "../../../document/name-ids.ts";
import type { CuewireDocument } from "../../../document/schema.ts";
import type { Vec3 } from "../../../runtime/values/types.ts";
import { HULLS } from "../../../runtime/world/body.ts";
import { sweep } from "../../../runtime/world/geometry.ts";
import { sceneWorld } from "../../../runtime/world/scene.ts";
import type { Space } from "../../../runtime/world/space.ts";
import type { Moment } from "../../session/session.ts";
import { cameraInGame, worldOptionsOf } from "../room/room-space.ts";
import { Room } from "../room/room.ts";
import { entitiesAt, entityAt, viewerAt } from "../scene/entities.ts";
import type { Highlights } from "../scene/highlights.ts";
import { sceneAt } from "../scene/shown-scene.ts";
import { playerCamera } from "./player-camera.ts";
import { effectsAt, type ShownEffects } from "./shown-effects.ts";
import { sizeOfTiles } from "./tiles.ts";
import type { Viewport, Views } from "./views.ts";

/** Below this many pixels, drawing is hardly any quicker. */
const FEWEST_PIXELS = 70_000;
const MOST_PIXELS = 2_500_000;
const WEAPON_NODES = ["viewAnimation", "muzzleFlash"];

const armed = new WeakMap<CuewireDocument, boolean>();

/** Whether any node needs a weapon to be seen on. */
function isArmed(document: CuewireDocument): boolean {
  if (!armed.has(document))
    armed.set(
      document,
      graphsOf(document).some(({ nodes }) => nodes?.some(({ type }) => WEAPON_NODES.includes(type))),
    );
  return armed.get(document)!;
}

/** The views of a 3D game. They share one canvas, so there is one WebGL context however many players there are. */
export class RoomViews implements Views {
  readonly isSoftware = rendersInSoftware();
  readonly sounds: SoundPlayer;
  /** Undefined if the browser gives no WebGL. */
  private readonly drawer: { context: WebGL2RenderingContext; webgl: WebGLRenderer; room: Room } | undefined;
  private readonly toGame: Matrix4;
  private fence: WebGLSync | null = null;
  private moment!: Moment;
  private viewports: readonly (Viewport & ShownEffects & { camera: PerspectiveCamera })[] = [];

  constructor(canvas: HTMLCanvasElement, space: Space) {
    const positionOf = (id: string): Vec3 | undefined => entityAt(this.moment, id)?.position;
    this.sounds = new SoundPlayer({ ...worldOptionsOf(space), positionOf });
    this.toGame = new EffectSpace(worldOptionsOf(space)).toGame;
    const context = canvas.getContext("webgl2", { alpha: false, antialias: !this.isSoftware });
    if (!context) return;
    const webgl = new WebGLRenderer({ canvas, context });
    webgl.autoClear = false;
    webgl.debug.checkShaderErrors = import.meta.env.DEV;
    this.drawer = { context, webgl, room: new Room(space, !this.isSoftware, (point) => this.groundUnder(point)) };
  }

  get canDraw(): boolean {
    return this.drawer !== undefined;
  }

  /** A GPU is never waited for, as that would halve the frame rate. */
  get isWorking(): boolean {
    const { fence, drawer } = this;
    return fence !== null && drawer!.context.clientWaitSync(fence, 0, 0) === drawer!.context.TIMEOUT_EXPIRED;
  }

  follow(moment: Moment, viewports: readonly Viewport[]): string {
    if (moment.kind === "restart" && moment !== this.moment) this.drawer?.room.clear();
    this.moment = moment;
    this.viewports = viewports.map((viewport) => {
      const effects = effectsAt(moment, viewport.player);
      return { ...viewport, ...effects, camera: playerCamera(moment, viewport, effects) };
    });
    return this.viewports.map(({ fingerprint, camera }) => [fingerprint, camera.matrixWorld.elements]).join();
  }

  draw(highlights: Highlights, density: number): void {
    if (!this.drawer) return;
    const { moment, viewports } = this;
    const { context, webgl, room } = this.drawer;
    const [width, height] = sizeOfTiles(viewports.map(({ tile }) => tile));
    const densityFor = (count: number): number => Math.sqrt(count / (width * height));
    const scale = MathUtils.clamp(density, Math.min(1, densityFor(FEWEST_PIXELS)), densityFor(MOST_PIXELS));
    const pixels = (length: number): number => Math.round(length * scale);
    if (webgl.domElement.width !== pixels(width) || webgl.domElement.height !== pixels(height))
      webgl.setSize(pixels(width), pixels(height), false);
    webgl.setScissorTest(false);
    webgl.setClearColor("#0b0d13");
    webgl.clear();
    room.set({ shown: sceneAt(moment), entities: entitiesAt(moment), highlights, isArmed: isArmed(moment.document) });
    // A sky is drawn by clearing, which must leave the other views alone.
    webgl.setScissorTest(true);
    for (const { player, tile, camera, shown } of viewports) {
      const [left, bottom] = [pixels(tile.left), pixels(height - tile.top - tile.height)];
      webgl.setViewport(left, bottom, pixels(tile.width), pixels(tile.height));
      webgl.setScissor(left, bottom, pixels(tile.width), pixels(tile.height));
      room.showTo(viewerAt(moment, player)?.id ?? player, camera, shown, moment.seconds);
      webgl.render(room.scene, camera);
    }
    if (!this.isSoftware) return;
    context.deleteSync(this.fence);
    this.fence = context.fenceSync(context.SYNC_GPU_COMMANDS_COMPLETE, 0);
    context.flush();
  }

  hear(listener: string): void {
    const { shown, camera } = this.viewports.find(({ player }) => player === listener)!;
    this.sounds.update(shown, this.moment.seconds, cameraInGame(camera, this.toGame));
  }

  dispose(): void {
    this.sounds.dispose();
    this.drawer?.room.dispose();
    this.drawer?.webgl.dispose();
    this.drawer?.webgl.forceContextLoss();
  }

  private groundUnder(point: Vec3): number {
    const world = sceneWorld(this.moment.game.server.engine);
    const { up } = world.space;
    const { ground = 0 } = world.scene;
    const scenery = world.solids().filter(({ material }) => material !== "flesh");
    const at = (height: number): Vec3 => point.with(up, height) as unknown as Vec3;
    return sweep(scenery, at(Math.max(point[up], ground)), at(ground - 1), HULLS.point).point[up];
  }
}

let knownToBeSoftware: boolean | undefined;

/** Antialiasing has to be chosen before a context is made, so this asks a temporary one. */
function rendersInSoftware(): boolean {
  if (knownToBeSoftware !== undefined) return knownToBeSoftware;
  const probe = document.createElement("canvas").getContext("webgl2", { failIfMajorPerformanceCaveat: true });
  const names = probe?.getExtension("WEBGL_debug_renderer_info");
  const name = names ? String(probe?.getParameter(names.UNMASKED_RENDERER_WEBGL)) : "";
  probe?.getExtension("WEBGL_lose_context")?.loseContext();
  return (knownToBeSoftware = !probe || /swiftshader|llvmpipe|software|basic render/i.test(name));
}
