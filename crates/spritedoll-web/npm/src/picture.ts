import type { Rect } from "./types.js";

/** Straight RGBA bytes, row by row. */
export interface Pixels extends Rect {
  readonly data: Uint8ClampedArray<ArrayBuffer>;
}

/** Pixels made on the CPU, the same in every browser and in Node. */
export class Picture implements Pixels {
  /** Where its top left lies from the character's origin, or in the world; 0 for portraits and icons. */
  readonly x: number;
  readonly y: number;
  /** 0 if nothing is drawn. */
  readonly width: number;
  readonly height: number;
  readonly data: Uint8ClampedArray<ArrayBuffer>;

  /** @internal */
  constructor(pixels: Pixels) {
    ({ x: this.x, y: this.y, width: this.width, height: this.height, data: this.data } = pixels);
  }

  /** For `putImageData`. An empty picture gives one transparent pixel, since no less is allowed. */
  toImageData(): ImageData {
    return this.data.length ? new ImageData(this.data, this.width) : new ImageData(1, 1);
  }

  /** Resizes a canvas to the picture and puts it there; a new canvas by default. */
  toCanvas(canvas: HTMLCanvasElement = document.createElement("canvas")): HTMLCanvasElement {
    const image = this.toImageData();
    canvas.width = image.width;
    canvas.height = image.height;
    canvas.getContext("2d")?.putImageData(image, 0, 0);
    return canvas;
  }
}
