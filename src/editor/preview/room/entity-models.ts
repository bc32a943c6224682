import { type BufferGeometry, Color, Group, MathUtils, Mesh, Vector3 } from "three";
import type { Painter } from "../../../adapters/three/painter.ts";
import { DUCKING, PLAYER } from "../../../runtime/world/body.ts";
import { type Appearance, appearanceOf } from "../scene/appearance.ts";
import type { ShownEntity } from "../scene/entities.ts";
import type { ShownScene } from "../scene/shown-scene.ts";
import { buildModel, buildWeapon, WEAPON_LENGTH } from "./models.ts";
import { inRoom, sizeInRoom, yawInRoom } from "./room-space.ts";
import type { Surfaces } from "./surfaces.ts";

const MOST_DRAWN = 256;
const UP = new Vector3(0, 0, 1);
const BLACK = new Color(0);
/** Each look that shines, and the height of its light as a share of its own. */
const SHINING = new Map([
  ["lamp", 0],
  ["orb", 0],
  ["button", 0.45],
]);

interface EntityModel {
  /** Its size is in the room's space. */
  readonly appearance: Appearance;
  readonly tags: string;
  readonly body: Mesh;
  readonly weapon: Mesh | undefined;
}

/** A model for each entity. Entities that look alike share a geometry. */
export class EntityModels {
  readonly object = new Group();
  readonly byId = new Map<string, EntityModel>();
  private readonly geometries = new Map<string, BufferGeometry>();

  constructor(private readonly surfaces: Surfaces) {}

  place(shown: ShownScene, entities: readonly ShownEntity[], isArmed: boolean): void {
    const { space } = shown;
    const drawn = new Map(entities.slice(0, MOST_DRAWN).map((entity) => [entity.id, entity]));
    for (const entity of entities) if (entity.tags.includes(PLAYER)) drawn.set(entity.id, entity);
    for (const [id, { body, tags }] of this.byId) {
      if (drawn.get(id)?.tags.join() === tags) continue;
      body.removeFromParent();
      this.byId.delete(id);
    }
    for (const entity of drawn.values()) {
      const { body, weapon } = this.byId.get(entity.id) ?? this.create(shown, entity);
      const angles = entity.angles.with(1, yawInRoom(space, entity.angles[1]));
      const [pitch, yaw, roll] = angles.map(MathUtils.degToRad) as [number, number, number];
      body.position.set(...inRoom(space, entity.position));
      if (weapon) [weapon.rotation.y, weapon.visible] = [pitch, isArmed];
      body.rotation.set(weapon ? 0 : roll, weapon ? 0 : pitch, yaw, "ZYX");
    }
  }

  muzzleOf(id: string): Vector3 | undefined {
    const weapon = this.byId.get(id)?.weapon;
    return weapon?.localToWorld(new Vector3(WEAPON_LENGTH, 0, 0));
  }

  /** Adds the shadow under each one that stands on the ground, and a halo round each that shines. */
  paint(paint: Painter, ground: number): void {
    for (const { body, appearance } of this.byId.values()) {
      const { look, size, color } = appearance;
      const height = body.position.z - size[2] / 2 - ground;
      const width = Math.min(size[0], size[1]);
      if (look !== "door" && height > -4)
        paint.decal("smoke", body.position.clone().setZ(ground), UP, width * 2.3, BLACK, 0.6 - height / 100);
      const shinesAt = SHINING.get(look);
      if (shinesAt !== undefined)
        paint.sprite(
          "glow",
          body.position.clone().addScaledVector(UP, shinesAt * size[2]),
          width * 3.5,
          new Color(color),
          0.7,
        );
    }
  }

  /** Frees every model. Those still needed are built again by the next `place`. */
  clear(): void {
    for (const geometry of this.geometries.values()) geometry.dispose();
    this.geometries.clear();
    this.byId.clear();
    this.object.clear();
  }

  weaponFor(color: string): BufferGeometry {
    return this.shared(`weapon ${color}`, () => buildWeapon(color));
  }

  private shared(key: string, build: () => BufferGeometry): BufferGeometry {
    if (!this.geometries.has(key)) this.geometries.set(key, build());
    return this.geometries.get(key)!;
  }

  private create({ scene, space, props }: ShownScene, entity: ShownEntity): EntityModel {
    const inGame = appearanceOf(scene, props.get(entity.id), entity);
    const appearance = { ...inGame, size: sizeInRoom(space, inGame.size) };
    const { look, size, color, material } = appearance;
    const geometry = this.shared(JSON.stringify([look, size, color]), () => buildModel(look, size, color));
    const body = new Mesh(geometry, this.surfaces.of(["box", "crate", "door"].includes(look) ? material : "plain"));
    const weapon = entity.tags.includes(PLAYER) ? new Mesh(this.weaponFor(color), body.material) : undefined;
    if (weapon) body.add(weapon);
    weapon?.position.set(13, -9, entity.tags.includes(DUCKING) ? 7 : 11);
    const model = { appearance, tags: entity.tags.join(), body, weapon };
    this.byId.set(entity.id, model);
    this.object.add(body);
    return model;
  }
}
