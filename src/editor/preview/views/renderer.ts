import { MathUtils, WebGLRenderer } from "three";
import type { EntityState } from "../../../runtime/client/cues.ts";
import type { Vec3 } from "../../../runtime/values/types.ts";
import { HULLS } from "../../../runtime/world/body.ts";
import { sweep } from "../../../runtime/world/geometry.ts";
import { sceneWorld } from "../../../runtime/world/scene.ts";
import { currentMoment, type Moment } from "../../session/session.ts";
import type { Highlights } from "../room/highlights.ts";
import { Room } from "../room/room.ts";
import type { PlayerCamera } from "./player-camera.ts";

/** Below this many pixels, drawing is hardly any quicker. */
const FEWEST_PIXELS = 70_000;
const MOST_PIXELS = 2_500_000;

function groundUnder([x, y, z]: Vec3): number {
  const world = sceneWorld(currentMoment()!.game.server.engine);
  const scenery = world.solids().filter(({ material }) => material !== "flesh");
  return sweep(scenery, [x, y, Math.max(z, 0)], [x, y, -1], HULLS.point).point[2];
}

/** Draws every view on one canvas, so there is one WebGL context however many players there are. */
export class ViewRenderer {
  private readonly webgl: WebGLRenderer;
  private readonly room: Room;
  private fence: WebGLSync | null = null;

  /** Null if the browser gives no WebGL. */
  static open(canvas: HTMLCanvasElement): ViewRenderer | null {
    const isSoftware = rendersInSoftware();
    const context = canvas.getContext("webgl2", { alpha: false, antialias: !isSoftware });
    return context && new ViewRenderer(canvas, context, isSoftware);
  }

  private constructor(
    canvas: HTMLCanvasElement,
    private readonly context: WebGL2RenderingContext,
    readonly isSoftware: boolean,
  ) {
    this.room = new Room(!isSoftware, groundUnder);
    this.webgl = new WebGLRenderer({ canvas, context });
    this.webgl.autoClear = false;
    this.webgl.debug.checkShaderErrors = import.meta.env.DEV;
  }

  /** `density` is the pixels to draw for each CSS pixel, across. */
  draw(
    moment: Moment,
    entities: readonly EntityState[],
    highlights: Highlights,
    cameras: readonly PlayerCamera[],
    density: number,
  ): void {
    const { webgl, room } = this;
    const width = Math.max(...cameras.map(({ tile }) => tile.left + tile.width));
    const height = Math.max(...cameras.map(({ tile }) => tile.top + tile.height));
    const densityFor = (count: number): number => Math.sqrt(count / (width * height));
    const scale = MathUtils.clamp(density, Math.min(1, densityFor(FEWEST_PIXELS)), densityFor(MOST_PIXELS));
    const pixels = (length: number): number => Math.round(length * scale);
    if (webgl.domElement.width !== pixels(width) || webgl.domElement.height !== pixels(height))
      webgl.setSize(pixels(width), pixels(height), false);
    webgl.setClearColor("#0b0d13");
    webgl.clear();
    room.set(moment.document.scene ?? {}, entities, highlights);
    for (const { player, tile, camera, shown } of cameras) {
      webgl.setViewport(
        pixels(tile.left),
        pixels(height - tile.top - tile.height),
        pixels(tile.width),
        pixels(tile.height),
      );
      room.showTo(player, camera, shown, moment.seconds);
      webgl.render(room.scene, camera);
    }
    if (!this.isSoftware) return;
    this.context.deleteSync(this.fence);
    this.fence = this.context.fenceSync(this.context.SYNC_GPU_COMMANDS_COMPLETE, 0);
    this.context.flush();
  }

  /** Whether the last picture is still being worked on. A GPU is never waited for, as that would halve the frame rate. */
  get isWorking(): boolean {
    return this.fence !== null && this.context.clientWaitSync(this.fence, 0, 0) === this.context.TIMEOUT_EXPIRED;
  }

  /** Frees the room and the models. The next picture builds them again. */
  restart(): void {
    this.room.clear();
  }

  dispose(): void {
    this.room.dispose();
    this.webgl.dispose();
    this.webgl.forceContextLoss();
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
