import { Application } from "pixi.js";
import { fit } from "spritedoll";
import { loaded } from "../notice.js";
import { GRASS, Village } from "../village.js";
import { SceneView } from "./scene-view.js";

const parent = document.querySelector("main") as HTMLElement;
const village = await Village.load();
loaded();
const app = new Application();
await app.init({ background: GRASS });
parent.append(app.canvas);

const view = app.stage.addChild(new SceneView());
app.canvas.addEventListener("pointerdown", ({ offsetX, offsetY }) => {
  village.restyle(view.renderer.pick(offsetX * devicePixelRatio, offsetY * devicePixelRatio));
});
app.ticker.add(({ deltaMS }) => {
  village.advance(deltaMS);
  // One pixel for each of the screen's, or the browser would stretch the art unevenly.
  const { width, height } = fit(app.canvas);
  if (width !== app.screen.width || height !== app.screen.height)
    app.renderer.resize(width, height);
  view.show(village.scene, village.view(width, height));
});
