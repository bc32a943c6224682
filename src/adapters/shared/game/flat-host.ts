import { localClient } from "../../../runtime/client/local-client.ts";
import { checkOptions, OPTION_TYPES } from "../../../runtime/engine/option-checks.ts";
import { type Program, sharedList } from "../../../runtime/engine/program.ts";
import { retire } from "../../../runtime/engine/retire.ts";
import type { EntityOptions, Runtime } from "../../../runtime/engine/runtime.ts";
import type { LocalOptionsOf, RuntimeOf } from "../../../runtime/graph-types.ts";
import { createRuntime } from "../../../runtime/start.ts";
import type { Vec3 } from "../../../runtime/values/types.ts";
import { PLAYER } from "../../../runtime/world/body.ts";
import { type Scene, sceneOf, sceneWorld } from "../../../runtime/world/scene.ts";
import type { FlatPoint } from "../flat/flat-effects.ts";
import { type FlatPicture, FlatStage, type FlatStageOptions } from "../flat/flat-stage.ts";
import type { Rect } from "../flat/tile-painter.ts";
import type { FlatView } from "../paint/space.ts";
import { clamp } from "../paint/vector.ts";
import { Controls } from "./controls.ts";
import { EntityObjects, type ObjectMakers } from "./entity-objects.ts";
import { type FlatEngine, type FlatObject, Images } from "./images.ts";
import { type EffectMakers, OwnEffects } from "./own-effects.ts";
import { type Art, Picture } from "./picture.ts";
import { erase, resume, store } from "./saves.ts";

export interface HostOptions<Made extends FlatObject = FlatObject> extends Omit<
  FlatStageOptions,
  "container" | "positionOf"
> {
  /** The levels' tiles and sprites, from `cuewire.json?art`. Without it, the game draws its levels itself. */
  readonly art?: Art;
  /** Adds a player, who walks this many pixels a second with the arrows or WASD and has the file's `keys`. */
  readonly walkSpeed?: number;
  /** The key in `localStorage` that `save` writes. A game that finds a save there carries on from it. */
  readonly saveAs?: string;
  readonly objects?: ObjectMakers<Made>;
  readonly effects?: EffectMakers;
  /** Called before the first picture of each level. */
  readonly onLevel?: (name: string | null) => void;
}

export interface SolidBox extends Rect {
  /** Null for a wall. */
  readonly entity: string | null;
}

const HOST_OPTION_TYPES: Record<keyof HostOptions, string> = {
  art: "object",
  walkSpeed: "number",
  saveAs: "string",
  objects: "object",
  effects: "object",
  onLevel: "function",
  playerHeight: "number",
  view: "string",
  looks: "object",
  sounds: "object",
  keys: "object",
  muzzleOf: "function",
  groundUnder: "function",
};

const NOTHING_SHOWN: FlatPicture = { under: [], over: [], shake: { x: 0, y: 0 } };

/** A game has one view, which any of its scenes can state. */
function statedView({ client: { tables } }: Program): FlatView {
  const levels = sharedList<[string, Scene]>(tables, "levelScenes").map(([, scene]) => scene);
  return [sceneOf(tables), ...levels].find(({ view }) => view)?.view ?? "top";
}

function keptWithin(value: number, least: number, room: number): number {
  return room < 0 ? least + room / 2 : clamp(value, least, least + room);
}

/** Runs a program in a 2D game with any engine: its entities, levels, effects, HUD and saves. */
export class FlatHost<Loaded extends Program = Program, Made extends FlatObject = FlatObject> {
  readonly runtime: RuntimeOf<Loaded>;
  /** An element that covers the canvas. It holds the HUD, and can hold the game's own. */
  readonly overlay = document.createElement("div");
  readonly stage: FlatStage;
  /** While it is, `tick` does nothing and no key is heard. */
  isPaused = false;
  private readonly plain: Runtime;
  private readonly images: Images;
  private readonly picture: Picture;
  private readonly objects: EntityObjects;
  private readonly effects: OwnEffects;
  private readonly controls: Controls | undefined;
  private readonly view: FlatView;
  private hasBegun = false;
  private lastSolids: { world: object; props: string; boxes: SolidBox[] } | undefined;
  private toldLevel: string | null | undefined;

  /** Nothing of the graphs runs before the first `tick` or input, so their actions can use the host. */
  constructor(
    private readonly engine: FlatEngine,
    private readonly canvas: HTMLCanvasElement,
    program: Loaded,
    private readonly options: HostOptions<Made> & LocalOptionsOf<Loaded>,
  ) {
    checkOptions(options, { ...HOST_OPTION_TYPES, ...OPTION_TYPES }, "host");
    const { art, walkSpeed, saveAs, objects = {}, effects = {}, snapshot } = options;
    if (walkSpeed !== undefined && !(walkSpeed >= 0 && walkSpeed < Infinity))
      throw new RangeError(`The option "walkSpeed" must be a number of pixels a second, not ${walkSpeed}.`);
    const forRuntime = Object.fromEntries(Object.entries(options).filter(([name]) => name in OPTION_TYPES));
    const runtime = (this.plain =
      saveAs === undefined || snapshot
        ? createRuntime<Program>(program, forRuntime)
        : resume(saveAs, program, forRuntime));
    this.runtime = runtime as RuntimeOf<Loaded>;
    const positionOf = (id: string): Vec3 | undefined => {
      const { world } = runtime.engine;
      return world.entities.has(id) ? world.positionOf(world.entities.get(id)!) : undefined;
    };
    Object.assign(this.overlay.style, { position: "absolute", pointerEvents: "none", overflow: "hidden" });
    canvas.after(this.overlay);
    const view = (this.view = options.view ?? statedView(program));
    this.stage = new FlatStage({ keys: { "+use": "E" }, ...options, view, container: this.overlay, positionOf });
    this.images = new Images(engine);
    this.picture = new Picture(art, () => runtime.level);
    this.objects = new EntityObjects(runtime, engine, objects, (entity) => this.picture.canDraw(entity));
    this.effects = new OwnEffects(effects, positionOf);
    this.controls =
      walkSpeed === undefined
        ? undefined
        : new Controls(runtime, canvas, () => this.isPaused || runtime.debugging?.isPaused === true);
  }

  /** The level's background colour, as `#rrggbb`. */
  get background(): string | undefined {
    return this.picture.level?.art.drawing.background?.slice(0, 7);
  }

  /** A view of this size round the first player. It stays inside the level, or if that is smaller, has it in the middle. */
  viewOfPlayer(width: number, height: number): Rect {
    const { world } = this.plain.engine;
    const [player] = world.tagged(PLAYER);
    const [x, y] = player ? world.positionOf(player) : [0, 0];
    const bounds = this.picture.level?.bounds;
    return {
      x: bounds ? keptWithin(x - width / 2, bounds.x, bounds.width - width) : x - width / 2,
      y: bounds ? keptWithin(y - height / 2, bounds.y, bounds.height - height) : y - height / 2,
      width,
      height,
    };
  }

  /** The boxes of the walls and of the solid props. It is the same list until one of them changes. */
  solids(): readonly SolidBox[] {
    const { engine } = this.plain;
    const world = sceneWorld(engine);
    const players = engine.world.tagged(PLAYER).map(({ id }) => id);
    const solids = world.solids().filter(({ entity }) => entity === null || !players.includes(entity));
    const props = solids
      .filter(({ entity }) => entity !== null)
      .map(({ entity, min }) => `${entity} ${min.join()}`)
      .join();
    if (this.lastSolids?.world !== world || this.lastSolids.props !== props) {
      const boxes = solids.map(({ min: [x, y], max, entity }) => ({
        x,
        y,
        width: max[0] - x,
        height: max[1] - y,
        entity,
      }));
      this.lastSolids = { world, props, boxes };
    }
    return this.lastSolids.boxes;
  }

  /** The object of an entity, if it has one. Move it, turn it or destroy it, and the entity follows. */
  objectOf(id: string | null): Made | undefined {
    return id === null ? undefined : (this.objects.objectOf(id) as Made | undefined);
  }

  /** Adds an entity where the object is. If it exists, as in a saved game, the object goes to it instead. */
  attach(id: string, object: Made, options: EntityOptions = {}): void {
    const { plain } = this;
    const place = { position: [object.x, object.y], angles: [0, (object.rotation * 180) / Math.PI, 0] };
    if (!plain.engine.world.entities.has(id)) plain.add(id, { ...options, values: { ...place, ...options.values } });
    const entity = plain.engine.world.entities.get(id);
    if (entity) this.objects.attach(entity, object);
    else object.destroy();
  }

  /** Saves the game as soon as no chain is running, so an action can call it. */
  save(): void {
    const key = this.saveKey;
    this.plain.whenIdle(() => store(key, this.plain));
  }

  eraseSave(): void {
    erase(this.saveKey);
  }

  /** Advances the game. Call it after the game has moved its own objects. */
  tick(seconds: number): void {
    const { plain, options } = this;
    if (this.isPaused || plain.debugging?.isPaused) return;
    if (!this.hasBegun) this.begin();
    this.objects.push();
    this.controls?.walk(this.view, options.walkSpeed!, seconds);
    plain.tick(seconds);
    this.objects.pull();
    if (plain.level !== this.toldLevel) options.onLevel?.((this.toldLevel = plain.level));
  }

  /** Brings the images, sounds and HUD up to date for the part of the level in view. Returns how far it is shaken. */
  draw(view: Rect): FlatPoint {
    const { plain, canvas, images, picture } = this;
    const [left, top, width, height] = [canvas.offsetLeft, canvas.offsetTop, canvas.offsetWidth, canvas.offsetHeight];
    Object.assign(this.overlay.style, {
      left: `${left}px`,
      top: `${top}px`,
      width: `${width}px`,
      height: `${height}px`,
    });
    this.objects.dropStale();
    for (const [id, pair] of this.objects.pairs)
      if (pair.isDrawn && !this.engine.isDestroyed(pair.object))
        images.show(pair.object, picture.lookOf(plain.engine.world.entities.get(id)!, pair));
    const shown = this.showEffects({ x: view.x + view.width / 2, y: view.y + view.height / 2 });
    images.finish([...picture.backdrop(view, plain.now, shown), ...picture.outline(this.selectedBox())]);
    return shown.shake;
  }

  /** Cancels the pending actions, and takes away all that it made or was given. */
  dispose(): void {
    this.isPaused = true;
    retire(this.plain.engine, localClient(this.plain)?.engine);
    this.controls?.dispose();
    this.effects.update([], 0);
    this.objects.dispose();
    this.images.dispose();
    this.stage.dispose();
    this.overlay.remove();
  }

  private get saveKey(): string {
    const { saveAs } = this.options;
    if (saveAs === undefined) throw new Error('To save, give the option "saveAs" a name for the saved game.');
    return saveAs;
  }

  /** A game that was saved as it opened has no player yet either. */
  private begin(): void {
    const { plain, controls } = this;
    this.hasBegun = true;
    plain.tick(0);
    if (!controls || controls.player) return;
    const position = sceneWorld(plain.engine).scene.spawns?.[0]?.position ?? [0, 0, 0];
    plain.add(PLAYER, { tags: [PLAYER], values: { position } });
  }

  /** The body of the entity that is selected in the editor. */
  private selectedBox(): Rect | undefined {
    const { engine, debugging } = this.plain;
    const entity = engine.world.entities.get(debugging?.selected ?? "");
    if (!entity) return undefined;
    const [[x, y], [halfWidth, halfHeight]] = [engine.world.positionOf(entity), sceneWorld(engine).halfSize(entity)];
    return { x: x - halfWidth, y: y - halfHeight, width: 2 * halfWidth, height: 2 * halfHeight };
  }

  private showEffects(ear: FlatPoint): FlatPicture {
    const client = localClient(this.plain);
    if (!client) return NOTHING_SHOWN;
    const { now, screen, showing } = client;
    return this.stage.update({ now, screen, showing: { effects: this.effects.update(showing.effects, now) } }, ear);
  }
}
