// Shows a spritedoll scene in PixiJS. Copy this file into a game.

import { CanvasSource, Container, Rectangle, Sprite, Texture } from "pixi.js";
import { type Draw, Pages, Renderer, type Scene, type View } from "spritedoll";

export class SceneView extends Container<Sprite> {
  readonly renderer = new Renderer();
  readonly #pages = new Pages(this.renderer);
  readonly #sources: CanvasSource[] = [];
  readonly #textures = new Map<number, Texture>();

  /** Call this every frame. */
  show(scene: Scene, view: View): void {
    const pass = this.renderer.pass(scene, view);
    for (const [page, resource] of this.#pages.upload(pass)) {
      (this.#sources[page] ??= new CanvasSource({ resource, scaleMode: "nearest" })).update();
    }
    pass.draws.forEach((draw, at) => {
      const sprite = this.children[at] ?? this.addChild(new Sprite());
      sprite.texture = this.#texture(draw);
      sprite.position.set(draw.x, draw.y);
      sprite.scale.set(draw.width / draw.sourceWidth, draw.height / draw.sourceHeight);
      sprite.alpha = draw.opacity;
      sprite.visible = true;
    });
    for (const spare of this.children.slice(pass.draws.length)) spare.visible = false;
  }

  #texture({ page, sourceX, sourceY, sourceWidth, sourceHeight }: Draw): Texture {
    const key = (page * 8192 + sourceY) * 8192 + sourceX;
    let texture = this.#textures.get(key);
    if (texture?.width !== sourceWidth || texture.height !== sourceHeight) {
      // The atlas has given this corner to a cell of another size.
      texture?.destroy();
      const frame = new Rectangle(sourceX, sourceY, sourceWidth, sourceHeight);
      texture = new Texture({ source: this.#sources[page], frame });
      this.#textures.set(key, texture);
    }
    return texture;
  }
}
