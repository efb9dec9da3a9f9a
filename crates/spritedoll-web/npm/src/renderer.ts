import { finite, instance, viewArguments, whole } from "./arguments.js";
import { engine } from "./engine.js";
import { checkChoice, checkOptions } from "./options.js";
import { type Pass, type RawPass, readPass } from "./passes.js";
import { Scene } from "./scene.js";
import type { Sprite } from "./sprite.js";
import type { View } from "./types.js";
import type { RawRenderer } from "./wasm/tools.js";

export interface RendererOptions {
  /** The side of the atlas's pages; 1024 by default, and 16 to 8192. */
  readonly pageSize?: number;
  /** The bytes that the pages may take; 64 MiB by default. */
  readonly budget?: number;
  /** Makes each character one draw, for an engine that sorts or fades sprites itself. */
  readonly wholeFigures?: boolean;
  /** Gives each patch of a pass its `normals` and its `emission`, for pages of their own. */
  readonly maps?: boolean;
  /**
   * How `draw` reaches the canvas: `"direct"` composes one picture of the whole view, and `"atlas"` draws
   * cell by cell. `"auto"`, the default, takes the first for a crowd, where the two look the same.
   */
  readonly route?: "auto" | "direct" | "atlas";
  /**
   * Is given the error when art cannot be read, once all else is drawn. Without it the error is thrown,
   * unless the art is being fetched again, when it is only a warning on the console.
   */
  readonly onError?: (error: Error) => void;
}

/** What the atlas holds, and counts since it was made. */
export interface AtlasStats {
  readonly hits: number;
  readonly misses: number;
  readonly evictions: number;
  readonly entries: number;
  readonly bytes: number;
  readonly bytesOverBudget: number;
}

export type Context = CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;

/**
 * Gives a canvas one pixel for each physical pixel that it covers. Call it every frame: it follows
 * resizing and `devicePixelRatio`, and touches the canvas only when they change.
 */
export function fit(canvas: HTMLCanvasElement): { width: number; height: number } {
  engine().fit(canvas);
  return { width: canvas.width, height: canvas.height };
}

/** Draws scenes, and owns the caches that make that fast. One serves any number of packs and canvases. */
export class Renderer {
  readonly #make: () => RawRenderer;
  readonly #onError: RendererOptions["onError"];
  readonly #maps: boolean;
  #raw: RawRenderer | undefined;
  #scene: Scene | undefined;
  readonly #warned = new Set<string>();

  constructor(options: RendererOptions = {}) {
    const names = ["pageSize", "budget", "wholeFigures", "maps", "route", "onError"];
    checkOptions(options, names, "a renderer");
    const { pageSize = 1024, budget = 64 << 20, wholeFigures = false, route = "auto" } = options;
    whole(pageSize, "pageSize", 16, 8192);
    if (!(budget >= 1024))
      throw new RangeError(`budget must be at least 1024 bytes, not ${String(budget)}`);
    checkChoice(route, "route", ["auto", "direct", "atlas"]);
    const isDirect = route === "direct" || route === "atlas" ? route === "direct" : undefined;
    this.#make = () => new (engine().RawRenderer)(pageSize, budget, wholeFigures, isDirect);
    this.#onError = options.onError;
    this.#maps = options.maps ?? false;
  }

  /**
   * Draws a scene at the origin of a context, by default all over its canvas. The context's transform,
   * clip and alpha apply, and its state is left as it was. Art that has yet to arrive is fetched.
   */
  draw(scene: Scene, context: Context, view: Partial<View> = {}): void {
    if (typeof (context as Partial<Context> | null)?.drawImage !== "function") {
      throw new TypeError('draw needs a 2D context, such as canvas.getContext("2d")');
    }
    const { width = context.canvas.width, height = context.canvas.height } = view;
    this.#run(scene, { ...view, width, height }, (raw) => {
      raw.draw(context as CanvasRenderingContext2D);
    });
  }

  /** The scene for a renderer that can flush between passes. Each may overwrite what the last drew from. */
  passes(scene: Scene, view: View): Pass[] {
    return this.#passes(scene, view, false);
  }

  /** The scene as one pass, for any other renderer. The atlas goes past its budget if the frame needs it to. */
  pass(scene: Scene, view: View): Pass {
    return this.#passes(scene, view, true)[0] as Pass;
  }

  /** The frontmost sprite that drew on a pixel of the last view. Shadows are never picked. */
  pick(x: number, y: number): Sprite | undefined {
    const number =
      this.#scene &&
      this.#raw?.pick(this.#scene.raw, Math.floor(finite(x, "x")), Math.floor(finite(y, "y")));
    return number === undefined ? number : this.#scene?.numbered(number);
  }

  /** Has every patch sent again, for a renderer that lost its pages. */
  clearAtlas(): void {
    this.#raw?.clear_atlas();
  }

  get stats(): AtlasStats {
    const empty = { hits: 0, misses: 0, evictions: 0, entries: 0, bytes: 0, bytesOverBudget: 0 };
    return (this.#raw?.stats() as AtlasStats | undefined) ?? empty;
  }

  /** Gives its memory and pages back without waiting for the garbage collector. It can draw again. */
  free(): void {
    this.#raw?.free();
    this.#raw = this.#scene = undefined;
  }

  #passes(scene: Scene, view: View, isSingle: boolean): Pass[] {
    const passes: RawPass[] = [];
    try {
      this.#run(scene, view, (raw) => {
        raw.passes(scene.raw, isSingle, this.#maps, passes);
      });
    } catch (error) {
      // The caller never gets these patches.
      if (passes.length > 0) this.clearAtlas();
      throw error;
    }
    return passes.map((pass) => readPass(pass, scene));
  }

  #run(scene: Scene, view: View, work: (raw: RawRenderer) => void): void {
    const packs = instance(scene, Scene, "a scene").poll();
    const raw = (this.#raw ??= this.#make());
    raw.pull(scene.raw, scene.pack.raw, ...viewArguments(view));
    this.#scene = scene;
    try {
      work(raw);
    } catch (error) {
      const { message } = error as Error;
      if (this.#onError) this.#onError(error as Error);
      else if (!packs.some((pack) => pack.fetcher.isRetrying)) throw error;
      else if (!this.#warned.has(message)) console.warn(`spritedoll: ${message}; trying again`);
      this.#warned.add(message);
    } finally {
      for (const pack of packs) pack.fetcher.pump();
    }
  }
}
