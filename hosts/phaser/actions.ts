import type { ActionCall, OptionsOf } from "cuewire/runtime";
import Phaser from "phaser";
import type { Adventure } from "./game.ts";
import type program from "./game/cuewire.json";

const LETTERS_PER_SECOND = 45;
const READING_SECONDS = 3;

/** Steps a call with the scene, until `step` says that it is done or the graph cancels it. */
function eachUpdate(
  scene: Phaser.Scene,
  call: ActionCall<"done", {}>,
  step: (seconds: number) => boolean,
  end = () => {},
): void {
  const stop = (): void => {
    scene.events.off(Phaser.Scenes.Events.UPDATE, update);
    end();
  };
  const update = (_time: number, milliseconds: number): void => {
    if (!step(milliseconds / 1000)) return;
    stop();
    call.finish();
  };
  scene.events.on(Phaser.Scenes.Events.UPDATE, update);
  call.onCancel(stop);
}

/** The bodies of the actions that game/cuewire.json declares. */
export function actionsIn(scene: Adventure): OptionsOf<typeof program>["actions"] {
  return {
    walkTo({ to: [x, y], speed }, call) {
      eachUpdate(scene, call, (seconds) => {
        const walker = scene.host.objectOf(call.self);
        if (!walker) return true;
        const way = new Phaser.Math.Vector2(x - walker.x, y - walker.y);
        const arrives = way.length() <= speed * seconds;
        way.limit(speed * seconds);
        walker.x += way.x;
        walker.y += way.y;
        return arrives;
      });
    },

    say({ line: { speaker, text } }, call) {
      const box = document.querySelector("template")!.content.firstElementChild!.cloneNode(true) as HTMLElement;
      box.querySelector("b")!.textContent = speaker;
      scene.host.overlay.append(box);
      let age = 0;
      const type = (seconds: number): boolean => {
        box.querySelector("p")!.textContent = text.slice(0, (age += seconds) * LETTERS_PER_SECOND);
        return age > text.length / LETTERS_PER_SECOND + READING_SECONDS;
      };
      eachUpdate(scene, call, type, () => box.remove());
    },

    save: () => scene.host.save(),

    newGame() {
      scene.host.eraseSave();
      scene.scene.restart();
    },
  };
}
