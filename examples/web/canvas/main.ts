import { fit, Renderer } from "spritedoll";
import { loaded } from "../notice.js";
import { GRASS, Village } from "../village.js";

const canvas = document.querySelector("canvas") as HTMLCanvasElement;
const context = canvas.getContext("2d") as CanvasRenderingContext2D;
const village = await Village.load();
loaded();
const renderer = new Renderer();

canvas.addEventListener("pointerdown", ({ offsetX, offsetY }) => {
  village.restyle(renderer.pick(offsetX * devicePixelRatio, offsetY * devicePixelRatio));
});

let last: number | undefined;
requestAnimationFrame(function frame(now) {
  requestAnimationFrame(frame);
  village.advance(now - (last ?? now));
  last = now;
  const { width, height } = fit(canvas);
  renderer.draw(village.scene, context, { ...village.view(width, height), background: GRASS });
});
