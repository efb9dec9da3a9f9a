// The small pictures of items.

import {
  type Character,
  type Item,
  layerImages,
  type Picture,
  type Rect,
  swapIn,
} from "spritedoll/tools";
import { make } from "./dom.js";
import { union } from "./pictures.js";

// In CSS pixels, as the style sheet has them.
const ICON = 36;
const THUMBNAIL = 96;
const ZOOMS = [3, 2, 1];
const COVERING_OPACITY = 0.22;

function alphaAt({ x, y, width, height, data }: Picture, atX: number, atY: number): number {
  const [column, row] = [atX - x, atY - y];
  const isInside = column >= 0 && column < width && row >= 0 && row < height;
  return isInside ? (data[(row * width + column) * 4 + 3] ?? 0) : 0;
}

/** Whether one layer hides enough of another to spoil its thumbnail. */
function covers(front: Picture, back: Picture): boolean {
  let [drawn, hidden] = [0, 0];
  for (let y = back.y; y < back.y + back.height; y++) {
    for (let x = back.x; x < back.x + back.width; x++) {
      if (alphaAt(back, x, y) === 0) continue;
      drawn++;
      if (alphaAt(front, x, y) > 0) hidden++;
    }
  }
  return hidden > drawn / 4;
}

/** A close view of a rectangle, for a square of `size` CSS pixels, at the first zoom that holds it. */
function closeUp(
  focus: Rect,
  size: number,
  pictures: readonly Picture[],
  faded: readonly Picture[] = [],
): HTMLCanvasElement {
  const extent = Math.max(focus.width, focus.height);
  // A little is cropped sooner than the zoom is lowered.
  const side = ZOOMS.map((zoom) => size / zoom).find((side) => extent <= side * 1.1) ?? extent;
  const left = Math.round(focus.x + (focus.width - side) / 2);
  const top = Math.round(focus.y + (focus.height - side) / 2);
  const canvas = make("canvas", { width: side, height: side });
  const context = canvas.getContext("2d");
  for (const picture of pictures) {
    if (context) context.globalAlpha = faded.includes(picture) ? COVERING_OPACITY : 1;
    context?.drawImage(picture.toCanvas(), picture.x - left, picture.y - top);
  }
  return canvas;
}

/** An item by itself. */
export async function icon(
  character: Character,
  item: Item,
  size = ICON,
): Promise<HTMLCanvasElement> {
  const picture = await character.icon(item.name);
  return closeUp(picture, size, [picture]);
}

/** An item tried on, seen close, with whatever would cover it faded. */
export async function triedOn(
  character: Character,
  item: Item,
  direction: string,
): Promise<HTMLCanvasElement> {
  const model = character.clone();
  if (model.itemIn(item.slot)?.name !== item.name) swapIn(model, item.name);
  const clip =
    model.pack.defaultAction === undefined ? undefined : model.clip(model.pack.defaultAction);
  const layers = clip
    ? await layerImages(model, clip.directions.includes(direction) ? { direction } : {})
    : [];
  const own = layers
    .filter((layer) => layer.item === item.name && layer.picture.width > 0)
    .map(({ picture }) => picture);
  const front = own.at(-1);
  if (!front) return icon(model, item, THUMBNAIL);
  const all = layers.map(({ picture }) => picture);
  const faded = all.slice(all.indexOf(front) + 1).filter((picture) => covers(picture, front));
  return closeUp(union(own), THUMBNAIL, all, faded);
}
