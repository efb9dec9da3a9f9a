// Shows a spritedoll scene in Phaser. Copy this file into a game.

import * as Phaser from "phaser";
import { Pages, Renderer, type Scene, type View } from "spritedoll";

let views = 0;

export class SceneView extends Phaser.GameObjects.Container {
  readonly renderer = new Renderer();
  readonly #pages = new Pages(this.renderer);
  readonly #textures: Phaser.Textures.CanvasTexture[] = [];
  readonly #images: Phaser.GameObjects.Image[] = [];
  readonly #prefix = `spritedoll ${String(views++)} page `;

  /** Call this every frame. */
  show(scene: Scene, view: View): void {
    const pass = this.renderer.pass(scene, view);
    for (const [page, canvas] of this.#pages.upload(pass)) {
      (this.#textures[page] ??= this.#addTexture(page, canvas)).refresh();
    }
    pass.draws.forEach((draw, at) => {
      const texture = this.#textures[draw.page] as Phaser.Textures.CanvasTexture;
      const source = [draw.sourceX, draw.sourceY, draw.sourceWidth, draw.sourceHeight] as const;
      const frame = source.join();
      if (!texture.has(frame)) texture.add(frame, 0, ...source);
      (this.#images[at] ?? this.#addImage())
        .setTexture(texture.key, frame)
        .setPosition(draw.x, draw.y)
        .setDisplaySize(draw.width, draw.height)
        .setAlpha(draw.opacity)
        .setVisible(true);
    });
    for (const spare of this.#images.slice(pass.draws.length)) spare.setVisible(false);
  }

  #addTexture(page: number, canvas: HTMLCanvasElement): Phaser.Textures.CanvasTexture {
    return this.scene.textures.addCanvas(
      this.#prefix + String(page),
      canvas,
    ) as Phaser.Textures.CanvasTexture;
  }

  #addImage(): Phaser.GameObjects.Image {
    const image = new Phaser.GameObjects.Image(this.scene, 0, 0, "__DEFAULT").setOrigin(0);
    this.#images.push(image);
    this.add(image);
    return image;
  }
}
