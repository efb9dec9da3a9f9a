import type { Pixels } from "./picture.js";
import type { Scene } from "./scene.js";
import type { Sprite } from "./sprite.js";
import type { Rect } from "./types.js";

/** Pixels to write into a page, replacing what is there. It includes a transparent gutter. */
export interface Patch extends Pixels {
  readonly page: number;
  /** The same rectangle of the normal map, from a renderer with `maps`. */
  readonly normals?: Pixels["data"];
  /** And of the emission map. */
  readonly emission?: Pixels["data"];
}

/** A rectangle of a page, already dyed and mirrored, to blend onto this rectangle of the screen. */
export interface Draw extends Rect {
  readonly sprite: Sprite;
  readonly page: number;
  readonly sourceX: number;
  readonly sourceY: number;
  readonly sourceWidth: number;
  readonly sourceHeight: number;
  /** From 0 to 1. */
  readonly opacity: number;
  /** Whether it is of what a character leaves on the ground, such as its shadow. */
  readonly isGround: boolean;
}

/** Work for another renderer: upload every patch, then issue every draw in order. */
export interface Pass {
  /** How many pages it needs. Any beyond that can be freed. */
  readonly pageCount: number;
  /** The side of each page. */
  readonly pageSize: number;
  readonly patches: readonly Patch[];
  readonly draws: readonly Draw[];
}

/** @internal As `describe` in `renderer.rs` writes it. */
export type RawPass = Omit<Pass, "draws"> & { draws: Int32Array };

/** @internal */
export function readPass(pass: RawPass, scene: Scene): Pass {
  const draws: Draw[] = [];
  let at = 0;
  const next = () => pass.draws[at++] as number;
  while (at < pass.draws.length) {
    draws.push({
      sprite: scene.numbered(next()),
      page: next(),
      sourceX: next(),
      sourceY: next(),
      sourceWidth: next(),
      sourceHeight: next(),
      x: next(),
      y: next(),
      width: next(),
      height: next(),
      opacity: next() / 255,
      isGround: next() !== 0,
    });
  }
  return { ...pass, draws };
}

/** The atlas's pages as canvases, which most engines take as textures. */
export class Pages {
  readonly #canvases: HTMLCanvasElement[] = [];
  readonly #onLoss: () => void;

  /** The renderer is told to send everything again if the browser loses a page's pixels. */
  constructor(renderer: { clearAtlas(): void }) {
    this.#onLoss = () => {
      renderer.clearAtlas();
    };
  }

  /** Writes a pass's patches, and returns the pages that changed. A page keeps its canvas for good. */
  upload(pass: Pass): Map<number, HTMLCanvasElement> {
    while (this.#canvases.length < pass.pageCount) {
      const canvas = document.createElement("canvas");
      canvas.width = canvas.height = pass.pageSize;
      canvas.addEventListener("contextrestored", this.#onLoss);
      this.#canvases.push(canvas);
    }
    const changed = new Map<number, HTMLCanvasElement>();
    for (const { page, x, y, width, data } of pass.patches) {
      const canvas = this.#canvases[page] as HTMLCanvasElement;
      canvas.getContext("2d")?.putImageData(new ImageData(data, width), x, y);
      changed.set(page, canvas);
    }
    return changed;
  }
}
