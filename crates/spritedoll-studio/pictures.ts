// Puts pictures on canvases.

import type { Picture, Rect } from "spritedoll/tools";

export function union(rects: readonly Rect[]): Rect {
  const [first = { x: 0, y: 0, width: 1, height: 1 }, ...rest] = rects.filter(
    ({ width }) => width > 0,
  );
  return rest.reduce((a, b) => {
    const [x, y] = [Math.min(a.x, b.x), Math.min(a.y, b.y)];
    const width = Math.max(a.x + a.width, b.x + b.width) - x;
    return { x, y, width, height: Math.max(a.y + a.height, b.y + b.height) - y };
  }, first);
}

/** Makes a canvas show one part of the space round a character's origin. */
export function paint(canvas: HTMLCanvasElement, view: Rect, picture: Picture): void {
  canvas.width = view.width;
  canvas.height = view.height;
  canvas
    .getContext("2d")
    ?.putImageData(picture.toImageData(), picture.x - view.x, picture.y - view.y);
}

/** Sizes a canvas to fit a box, by a whole number of device pixels unless it has to shrink. */
export function zoomToFit(canvas: HTMLCanvasElement, width: number, height: number): void {
  const most = Math.min(width / canvas.width, height / canvas.height) * devicePixelRatio;
  const zoom = (most < 1 ? most : Math.floor(most)) / devicePixelRatio;
  // Shrinking by dropping pixels would leave painted edges jagged.
  canvas.style.imageRendering = most < 1 ? "auto" : "";
  canvas.style.width = `${String(canvas.width * zoom)}px`;
  canvas.style.height = `${String(canvas.height * zoom)}px`;
}
