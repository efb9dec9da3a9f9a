import * as Phaser from "phaser";
import { fit } from "spritedoll";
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
    // One pixel for each of the screen's, where Phaser's own modes give one for each of CSS's.
    const { width, height } = fit(this.game.canvas);
    if (width !== this.scale.width || height !== this.scale.height)
      this.scale.resize(width, height);
    this.#view?.show(village.scene, village.view(width, height));
  }
}

new Phaser.Game({
  parent: document.querySelector("main"),
  scale: { mode: Phaser.Scale.NONE },
  backgroundColor: GRASS,
  pixelArt: true,
  scene: Green,
});
