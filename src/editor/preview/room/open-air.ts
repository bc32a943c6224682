/** What surrounds a level's own model: the sky, the sun, and a ground with a line for each metre. */
import {
  CanvasTexture,
  Color,
  DirectionalLight,
  Fog,
  Group,
  HemisphereLight,
  Mesh,
  MeshBasicMaterial,
  PlaneGeometry,
  RepeatWrapping,
  type Scene,
  SRGBColorSpace,
  type Vector3,
} from "three";
import { contextOfSize } from "../../../adapters/shared/flat/canvas.ts";

const SKY = new Color("#9db8d6");
/** In the room's units. */
const METRE = 40;
const FARTHEST = 300 * METRE;
/** A corner of the ground's triangles is kept this far from the eye, where it would be clipped badly. */
const ASIDE = 11 * METRE;

function gridTexture(): CanvasTexture {
  const context = contextOfSize(64, 64);
  context.fillStyle = "#5b6678";
  context.fillRect(0, 0, 64, 64);
  context.strokeStyle = "#76839a";
  context.lineWidth = 2;
  context.strokeRect(0, 0, 64, 64);
  const texture = Object.assign(new CanvasTexture(context.canvas), { colorSpace: SRGBColorSpace, anisotropy: 4 });
  texture.wrapS = texture.wrapT = RepeatWrapping;
  texture.repeat.setScalar((2 * FARTHEST) / METRE);
  return texture;
}

export class OpenAir {
  private readonly object = new Group();
  private readonly ground = new Mesh(
    new PlaneGeometry(2 * FARTHEST, 2 * FARTHEST, 24, 24),
    new MeshBasicMaterial({ map: gridTexture(), depthWrite: false }),
  );

  constructor(private readonly scene: Scene) {
    const [sky, sun] = [new HemisphereLight("#eaf2ff", "#5d5a5e", 1.25), new DirectionalLight("#fff2dc", 1.5)];
    sky.position.set(0, 0, 1);
    sun.position.set(0.5, -0.35, 0.8);
    this.ground.renderOrder = -1;
    scene.add(this.object.add(sky, sun, this.ground));
    scene.background = SKY;
    scene.fog = new Fog(SKY, 20 * METRE, FARTHEST);
  }

  /** The ground has no end, because it goes along with the eye. It hides nothing. */
  follow({ x, y }: Vector3, height: number): void {
    this.ground.position.set(Math.round(x / METRE) * METRE + ASIDE, Math.round(y / METRE) * METRE - ASIDE, height);
  }

  dispose(): void {
    const { scene, ground } = this;
    this.object.removeFromParent();
    scene.background = scene.fog = null;
    for (const each of [ground.geometry, ground.material, ground.material.map]) each?.dispose();
  }
}
