import { Application } from "pixi.js";
import { loaded } from "../notice.js";
import { GRASS, Village } from "../village.js";
import { SceneView } from "./scene-view.js";

const parent = document.querySelector("main") as HTMLElement;
const village = await Village.load();
loaded();
const app = new Application();
await app.init({ resizeTo: parent, background: GRASS });
parent.append(app.canvas);

const view = app.stage.addChild(new SceneView());
app.canvas.addEventListener("pointerdown", ({ offsetX, offsetY }) => {
  village.restyle(view.renderer.pick(offsetX, offsetY));
});
app.ticker.add(({ deltaMS }) => {
  village.advance(deltaMS);
  view.show(village.scene, village.view(app.screen.width, app.screen.height));
});
