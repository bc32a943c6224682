import { Color, Group, type Mesh, type PerspectiveCamera, Scene, Vector3 } from "three";
import type { Shown } from "../../../adapters/shared/effects/look.ts";
import { EffectRenderer } from "../../../adapters/three/effect-renderer.ts";
import { weaponAnimation } from "../../../adapters/three/first-person.ts";
import type { Painter } from "../../../adapters/three/painter.ts";
import type { SceneDocument } from "../../../document/schema.ts";
import type { EntityState } from "../../../runtime/client/cues.ts";
import type { Vec3 } from "../../../runtime/values/types.ts";
import { playerColor } from "../../session/player-colours.ts";
import { buildArchitecture } from "./architecture.ts";
import { boxAround } from "./boxes.ts";
import { EntityModels } from "./entity-models.ts";
import { type Highlights, isHighlighted } from "./highlights.ts";
import { hallOf, type Lamp, lampsOf, wallsAround } from "./layout.ts";
import { bakeLightmap } from "./lightmap.ts";
import { MOST_LIGHTS, Surfaces } from "./surfaces.ts";
import { ViewModel } from "./view-model.ts";
import { buildZoneFences, paintHighlight, paintZone } from "./zones.ts";

/** The room's own glows and shadows are drawn as one more effect. */
const ROOM_GLOWS: Shown = {
  serial: 0,
  effect: { at: 0, kind: "effect", client: "", name: "the room", action: "play", key: null, entity: null },
};

/** The world as a three.js scene. One room serves every view: `showTo` sets it up for each in turn. */
export class Room {
  readonly scene = new Scene();
  private readonly surfaces: Surfaces;
  private readonly models: EntityModels;
  private readonly viewModel = new ViewModel();
  private readonly architecture = new Group();
  private readonly effects: EffectRenderer;
  private fences: ReturnType<typeof buildZoneFences> | undefined;
  private sceneDocument: SceneDocument = {};
  private sceneText = "";
  private lamps: readonly Lamp[] = [];
  private entities = new Map<string, EntityState>();
  private highlights: Highlights | undefined;
  private viewer = "";

  constructor(hasGpu: boolean, groundUnder: (point: Vec3) => number) {
    this.surfaces = new Surfaces(hasGpu);
    this.models = new EntityModels(this.surfaces);
    this.effects = new EffectRenderer({
      lights: 0,
      groundUnder,
      positionOf: (id) => this.entities.get(id)?.position,
      muzzleOf: (id) => (id === this.viewer ? this.viewModel.muzzle : this.models.muzzleOf(id)),
      looks: { [ROOM_GLOWS.effect.name]: (_, { paint }) => this.paintGlows(paint) },
    });
    this.viewModel.weapon.material = this.surfaces.of("plain");
    this.scene.add(this.architecture, this.models.object, this.viewModel.object, this.effects.object);
  }

  /** Puts everything where it is at this moment. */
  set(sceneDocument: SceneDocument, entities: readonly EntityState[], highlights: Highlights): void {
    // Every edit of a graph gives a new copy of the same scene.
    if (sceneDocument !== this.sceneDocument && JSON.stringify(sceneDocument) !== this.sceneText)
      this.build(sceneDocument);
    this.sceneDocument = sceneDocument;
    this.highlights = highlights;
    this.entities = new Map(entities.map((entity) => [entity.id, entity]));
    this.models.place(sceneDocument, entities);
  }

  showTo(viewer: string, camera: PerspectiveCamera, shown: readonly Shown[], now: number): void {
    this.viewer = viewer;
    // A figure that overlaps the camera is hidden, or it would fill the view.
    for (const [id, { body, appearance }] of this.models.byId)
      body.visible = id !== viewer && !(appearance.look === "figure" && body.position.distanceTo(camera.position) < 36);
    const [x = 0, y = 0] = this.entities.get(viewer)?.position ?? [];
    this.viewModel.weapon.geometry = this.models.weaponFor(playerColor(viewer));
    this.viewModel.hold(camera, weaponAnimation(shown, now), x + y * 0.7);
    this.effects.draw([ROOM_GLOWS, ...shown], now, camera);
    this.surfaces.setLights(this.effects.painter.strongestLights(MOST_LIGHTS));
  }

  /** Frees everything that was built for the scene and its entities. */
  clear(): void {
    for (const mesh of this.architecture.children as Mesh[]) mesh.geometry.dispose();
    this.fences?.material.dispose();
    this.architecture.clear();
    this.models.clear();
    this.sceneDocument = {};
    this.sceneText = "";
  }

  dispose(): void {
    this.clear();
    this.effects.dispose();
    this.surfaces.dispose();
  }

  private build(sceneDocument: SceneDocument): void {
    this.clear();
    this.sceneText = JSON.stringify(sceneDocument);
    const hall = hallOf(sceneDocument);
    const opaque = (sceneDocument.walls ?? []).filter(({ material }) => material !== "glass");
    this.lamps = lampsOf(sceneDocument);
    this.surfaces.setRoom(hall, bakeLightmap(hall, this.lamps, [...opaque, ...wallsAround(hall)]));
    this.fences = buildZoneFences(sceneDocument.zones ?? []);
    this.architecture.add(...buildArchitecture(sceneDocument, hall, this.lamps, this.surfaces), this.fences);
  }

  private paintGlows(paint: Painter): void {
    for (const {
      position: [x, y, z],
      color,
    } of this.lamps)
      paint.sprite("glow", new Vector3(x, y, z - 6), 120, new Color(color), 0.55);
    this.models.paint(paint);
    this.sceneDocument.zones?.forEach((zone, index) => {
      if (this.highlights?.zones.has(zone.name)) paintHighlight(paint, zone);
      else paintZone(paint, zone, index);
    });
    for (const [id, { appearance }] of this.models.byId) {
      const entity = this.entities.get(id)!;
      if (id !== this.viewer && this.highlights && isHighlighted(entity, this.highlights))
        paintHighlight(paint, boxAround(entity.position, appearance.size));
    }
  }
}
