import { PhaserHost } from "cuewire/phaser";
import Phaser from "phaser";
import { actionsIn } from "./actions.ts";
import program from "./game/cuewire.json";
import art from "./game/cuewire.json?art";

export class Adventure extends Phaser.Scene {
  host!: PhaserHost<typeof program>;

  create(): void {
    const actions = actionsIn(this);
    this.host = new PhaserHost(this, program, { art, actions, walkSpeed: 80, saveAs: "ember" });
    this.cameras.main.setZoom(3);
  }
}

const scale = { width: 1280, height: 720, mode: Phaser.Scale.FIT, autoCenter: Phaser.Scale.CENTER_BOTH };
export const game = new Phaser.Game({ scene: Adventure, pixelArt: true, scale });
