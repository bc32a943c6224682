import Phaser from "phaser";
import type { FlatEngine, FlatObject } from "../shared/game/images.ts";

/** Any game object that has a place. */
export type PhaserObject = Phaser.GameObjects.GameObject & FlatObject;

export function phaserEngine(scene: Phaser.Scene): FlatEngine<Phaser.GameObjects.Image, Phaser.Textures.CanvasTexture> {
  return {
    createTexture(canvas, isSmooth) {
      const texture = scene.textures.addCanvas(Phaser.Utils.String.UUID(), canvas)!;
      if (isSmooth) texture.setFilter(Phaser.Textures.FilterMode.LINEAR);
      return texture;
    },
    updateTexture: (texture) => texture.refresh(),
    destroyTexture: (texture) => texture.destroy(),
    createImage: () => scene.add.image(0, 0, "__DEFAULT"),
    showImage(image, texture, { scaleX, scaleY, color, opacity, shines, depth }) {
      if (image.texture !== texture) image.setTexture(texture.key);
      if (image.depth !== depth) image.setDepth(depth);
      image.setScale(Math.abs(scaleX), Math.abs(scaleY)).setFlip(scaleX < 0, scaleY < 0);
      image.setTint(color).setAlpha(opacity);
      image.setBlendMode(shines ? Phaser.BlendModes.ADD : Phaser.BlendModes.NORMAL);
    },
    isDestroyed: (object: PhaserObject) => object.isDestroyed,
    moved({ body, x, y }: PhaserObject) {
      if (body instanceof Phaser.Physics.Arcade.StaticBody) body.updateFromGameObject();
      if (!(body instanceof Phaser.Physics.Arcade.Body)) return;
      const { x: across, y: down } = body.velocity;
      body.reset(x, y);
      body.setVelocity(across, down);
    },
  };
}
