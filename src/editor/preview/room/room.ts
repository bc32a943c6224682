import { Color, Group, type Mesh, type PerspectiveCamera, Scene, Vector3 } from "three";
import type { Shown } from "../../../adapters/shared/effects/look.ts";
import { EffectRenderer } from "../../../adapters/three/effect-renderer.ts";
import { weaponAnimation } from "../../../adapters/three/first-person.ts";
import type { Painter } from "../../../adapters/three/painter.ts";
import type { Vec3 } from "../../../runtime/values/types.ts";
import type { Space } from "../../../runtime/world/space.ts";
import { playerColor } from "../../session/player-colours.ts";
import { appearanceOf } from "../scene/appearance.ts";
import { type Box, boxAround } from "../scene/boxes.ts";
import type { ShownEntity } from "../scene/entities.ts";
import { type Highlights, isHighlighted } from "../scene/highlights.ts";
import { isOpenAir, type Lamp, lampsOf, wallsAround } from "../scene/layout.ts";
import { meshesOf } from "../scene/level-meshes.ts";
import { boxOnPlan } from "../scene/plan.ts";
import { hasMoved, type ShownScene } from "../scene/shown-scene.ts";
import { buildArchitecture } from "./architecture.ts";
import { EntityModels } from "./entity-models.ts";
import { LevelModel } from "./level-model.ts";
import { bakeLightmap } from "./lightmap.ts";
import { OpenAir } from "./open-air.ts";
import { boxFromPlan, cameraInGame, fromPlan, inRoom, worldOptionsOf } from "./room-space.ts";
import { MOST_LIGHTS, Surfaces } from "./surfaces.ts";
import { ViewModel } from "./view-model.ts";
import { buildZoneFences, paintHighlight, paintZone } from "./zones.ts";

/** The room's own glows and shadows are drawn as one more effect. */
const ROOM_GLOWS: Shown = {
  serial: 0,
  effect: { at: 0, kind: "effect", client: "", name: "the room", action: "play", key: null, entity: null },
};

/** What the room shows at one moment. */
export interface RoomContents {
  readonly shown: ShownScene;
  readonly entities: readonly ShownEntity[];
  readonly highlights: Highlights;
  /** Players hold a weapon. */
  readonly isArmed: boolean;
}

/** The world as a three.js scene. One room serves every view: `showTo` sets it up for each in turn. */
export class Room {
  readonly scene = new Scene();
  private readonly surfaces: Surfaces;
  private readonly models: EntityModels;
  private readonly viewModel = new ViewModel();
  private readonly architecture = new Group();
  private readonly effects: EffectRenderer;
  private fences: ReturnType<typeof buildZoneFences> | undefined;
  private levelModel: LevelModel | undefined;
  private openAir: OpenAir | undefined;
  private contents!: RoomContents;
  /** What the architecture was built from. */
  private built: { shown: ShownScene; text: string; hasMeshes: boolean } | undefined;
  private lamps: readonly Lamp[] = [];
  private entities = new Map<string, ShownEntity>();
  private viewer = "";

  constructor(space: Space, hasGpu: boolean, groundUnder: (point: Vec3) => number) {
    this.surfaces = new Surfaces(hasGpu);
    this.models = new EntityModels(this.surfaces);
    this.effects = new EffectRenderer({
      ...worldOptionsOf(space),
      lights: 0,
      groundUnder,
      positionOf: (id) => this.entities.get(id)?.position,
      muzzleOf: (id) => {
        const muzzle = id === this.viewer ? this.viewModel.muzzle : this.models.muzzleOf(id);
        return muzzle?.applyMatrix4(this.effects.space.toGame).toArray();
      },
      looks: { [ROOM_GLOWS.effect.name]: (_, { paint }) => this.paintGlows(paint) },
    });
    this.viewModel.weapon.material = this.surfaces.of("plain");
    this.scene.add(this.architecture, this.models.object, this.viewModel.object, this.effects.painter.object);
  }

  /** Puts everything where it is at this moment. */
  set(contents: RoomContents): void {
    const { shown, entities, isArmed } = (this.contents = contents);
    this.entities = new Map(entities.map((entity) => [entity.id, entity]));
    const model = this.modelOf(shown);
    const hasMeshes = model !== undefined;
    // An edit of a graph may give a new copy of the same scene.
    const text = shown === this.built?.shown ? this.built.text : JSON.stringify(shown.scene);
    if (text !== this.built?.text || hasMeshes !== this.built.hasMeshes) this.build(shown, hasMeshes);
    this.built = { shown, text, hasMeshes };
    model?.place(shown, this.entities);
    this.models.place(shown, shown.model ? entities.filter((entity) => this.needsModel(entity)) : entities, isArmed);
    this.viewModel.object.visible = isArmed;
  }

  /** The camera is in the room's space. */
  showTo(viewer: string, camera: PerspectiveCamera, shown: readonly Shown[], now: number): void {
    const { space } = this.contents.shown;
    this.viewer = viewer;
    // A figure that overlaps the camera is hidden, or it would fill the view.
    for (const [id, { body, appearance }] of this.models.byId)
      body.visible = id !== viewer && !(appearance.look === "figure" && body.position.distanceTo(camera.position) < 36);
    const [x, y] = inRoom(space, this.entities.get(viewer)?.position ?? [0, 0, 0]);
    this.viewModel.weapon.geometry = this.models.weaponFor(playerColor(viewer));
    this.viewModel.hold(camera, weaponAnimation(shown, now), x + y * 0.7);
    this.openAir?.follow(camera.position, this.architecture.position.z);
    this.effects.draw([ROOM_GLOWS, ...shown], now, cameraInGame(camera, this.effects.space.toGame));
    this.surfaces.setLights(this.effects.painter.strongestLights(MOST_LIGHTS));
  }

  dispose(): void {
    this.clear();
    this.levelModel?.dispose();
    this.effects.dispose();
    this.surfaces.dispose();
  }

  private modelOf(shown: ShownScene): LevelModel | undefined {
    const meshes = meshesOf(shown);
    if (this.levelModel?.meshes === meshes) return this.levelModel;
    this.levelModel?.dispose();
    this.levelModel = meshes && new LevelModel(meshes, this.effects.space.fromGame);
    if (this.levelModel) this.scene.add(this.levelModel.object);
    return this.levelModel;
  }

  /** One of a level file's props that has no mesh is a mere marker, unless it does something. */
  private needsModel(entity: ShownEntity): boolean {
    const { shown } = this.contents;
    const { id, runsBehaviour } = entity;
    const prop = shown.props.get(id);
    if (!prop) return true;
    if (this.levelModel?.parts.has(id) || shown.zoneNames.has(id)) return false;
    const { hasOwnLook, isSolid } = appearanceOf(shown.scene, prop, entity);
    return hasOwnLook || runsBehaviour || hasMoved(shown, entity) || (isSolid && !this.levelModel);
  }

  /** Frees everything that was built for the scene and its entities. The next `set` builds them again. */
  clear(): void {
    this.built = undefined;
    for (const mesh of this.architecture.children as Mesh[]) mesh.geometry.dispose();
    this.fences?.removeFromParent().geometry.dispose();
    this.fences?.material.dispose();
    this.openAir?.dispose();
    this.architecture.clear();
    this.models.clear();
  }

  /** Where a level file has meshes, they show its walls. */
  private build({ scene, space, hall: hallOnPlan, ownWalls }: ShownScene, hasMeshes: boolean): void {
    this.clear();
    const ground = (scene.ground ?? 0) * space.units;
    // The hall is built on a floor at 0, and then raised.
    const lowered = ([x, y, z]: Vec3): Vec3 => [x, y, z - ground];
    const onFloor = (box: Box): Box => {
      const { min, max } = boxFromPlan(space, box);
      return { min: lowered(min), max: lowered(max) };
    };
    const hall = onFloor(hallOnPlan);
    const walls = (hasMeshes ? ownWalls : scene.walls!).map(({ material = "concrete", ...wall }) => ({
      ...onFloor(boxOnPlan(space, wall)),
      material,
    }));
    this.lamps = lampsOf(scene).map(({ position, color, radius }) => {
      return { position: fromPlan(space, position), color, radius: radius * space.units };
    });
    const lamps = this.lamps.map((lamp) => ({ ...lamp, position: lowered(lamp.position) }));
    const isOpen = isOpenAir(scene);
    const opaque = isOpen ? [] : [...walls.filter(({ material }) => material !== "glass"), ...wallsAround(hall)];
    this.openAir = isOpen ? new OpenAir(this.scene) : undefined;
    this.surfaces.setRoom(hall, bakeLightmap(hall, lamps, opaque, isOpen), ground, isOpen);
    this.architecture.position.z = ground;
    const floor = scene.floor ?? "concrete";
    for (const mesh of buildArchitecture(walls, isOpen ? undefined : { ...hall, floor }, lamps, this.surfaces))
      this.architecture.add(mesh);
    this.scene.add((this.fences = buildZoneFences(scene)));
  }

  private paintGlows(paint: Painter): void {
    const { shown, highlights } = this.contents;
    const { scene, space, props } = shown;
    for (const {
      position: [x, y, z],
      color,
    } of this.lamps)
      paint.sprite("glow", new Vector3(x, y, z - 6), 120, new Color(color), 0.55);
    this.models.paint(paint, this.architecture.position.z);
    scene.zones!.forEach((zone, index) => {
      if (highlights.zones.has(zone.name)) paintHighlight(paint, space, zone);
      else paintZone(paint, scene, zone, index);
    });
    for (const entity of highlights.entities.size > 0 ? this.entities.values() : [])
      if (entity.id !== this.viewer && isHighlighted(entity, highlights))
        paintHighlight(
          paint,
          space,
          boxAround(entity.position, appearanceOf(scene, props.get(entity.id), entity).size),
        );
  }
}
