import { rectArray } from "./character.js";
import { anyEngine } from "./engine.js";
import type { Point, Rect, View } from "./types.js";
import type { RawCamera } from "./wasm/tools.js";

export interface CameraOptions {
  /** The central rectangle's width and height, as fractions of the screen's; 0.3 by default. */
  readonly stillZone?: readonly [width: number, height: number];
  /** How near the screen's edge a player may come, in world pixels; 24 by default. */
  readonly margin?: number;
  /** Its speed when a player reaches the margin, in world pixels a second; 400 by default. */
  readonly speed?: number;
}

/** Keeps the local players in view: still while they are central, and faster as they near the edge. */
export class Camera {
  /** The screen's size. */
  width: number;
  height: number;
  /** Screen pixels per world pixel. */
  zoom = 1;
  /** The part of the world to stay inside. */
  bounds: Rect | undefined;
  readonly #raw: RawCamera;

  constructor(width: number, height: number, { stillZone, margin, speed }: CameraOptions = {}) {
    this.width = width;
    this.height = height;
    this.#raw = new (anyEngine().RawCamera)(Float32Array.from(stillZone ?? []), margin, speed);
  }

  /** What to draw. */
  get view(): Required<Omit<View, "background">> {
    return this.#framed().view() as Required<View>;
  }

  /** Follows the players, who have moved here in these milliseconds. The first call centres on them. */
  follow(players: Iterable<Point>, milliseconds: number): void {
    this.#framed().follow(
      Float32Array.from([...players].flatMap(({ x, y }) => [x, y])),
      milliseconds,
    );
  }

  /** Centres on a point at once. */
  jumpTo({ x, y }: Point): void {
    this.#framed().jumpTo(x, y);
  }

  /** The position nearest to this one from which a player leaves nobody out of sight. */
  leash({ x, y }: Point): Point {
    return this.#framed().leash(x, y) as Point;
  }

  #framed(): RawCamera {
    this.#raw.frame(this.width, this.height, this.zoom, rectArray(this.bounds));
    return this.#raw;
  }
}
