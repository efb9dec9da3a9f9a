import * as Phaser from "phaser";
import { loaded } from "../notice.js";
import { GRASS, Village } from "../village.js";
import { SceneView } from "./scene-view.js";

const village = await Village.load();
loaded();

class Green extends Phaser.Scene {
  #view: SceneView | undefined;

  create(): void {
    const view = (this.#view = this.add.existing(new SceneView(this)));
    this.input.on("pointerdown", ({ x, y }: Phaser.Input.Pointer) => {
      village.restyle(view.renderer.pick(x, y));
    });
  }

  override update(_time: number, delta: number): void {
    village.advance(delta);
    this.#view?.show(village.scene, village.view(this.scale.width, this.scale.height));
  }
}

new Phaser.Game({
  parent: document.querySelector("main"),
  scale: { mode: Phaser.Scale.RESIZE },
  backgroundColor: GRASS,
  pixelArt: true,
  scene: Green,
});
