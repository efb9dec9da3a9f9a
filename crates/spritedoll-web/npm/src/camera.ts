import { finite, sides, zoomOf } from "./arguments.js";
import { engine } from "./engine.js";
import { checkOptions, checkRange } from "./options.js";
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

function coordinates({ x, y }: Point): [number, number] {
  return [finite(x, "x"), finite(y, "y")];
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
  readonly #make: () => RawCamera;
  #raw: RawCamera | undefined;

  constructor(width: number, height: number, options: CameraOptions = {}) {
    checkOptions(options, ["stillZone", "margin", "speed"], "a camera");
    const { stillZone, margin, speed } = options;
    this.width = width;
    this.height = height;
    const share = (side: number) => checkRange(finite(side, "stillZone"), "stillZone", 0, 1);
    const zone = Float32Array.from(stillZone ?? [], share);
    finite(margin ?? 0, "margin");
    finite(speed ?? 0, "speed");
    // Not yet, so that a game can make its camera before its pack has loaded.
    this.#make = () => new (engine().RawCamera)(zone, margin, speed);
  }

  /** What to draw. */
  get view(): Required<Omit<View, "background">> {
    return this.#framed().view() as Required<View>;
  }

  /** Follows the players, who have moved here in these milliseconds. The first call centres on them. */
  follow(players: Iterable<Point>, milliseconds: number): void {
    this.#framed().follow(Float32Array.from([...players].flatMap(coordinates)), milliseconds);
  }

  /** Centres on a point at once. */
  jumpTo(centre: Point): void {
    this.#framed().jump_to(...coordinates(centre));
  }

  /** The position nearest to this one from which a player leaves nobody out of sight. */
  leash(wanted: Point): Point {
    return this.#framed().leash(...coordinates(wanted)) as Point;
  }

  #framed(): RawCamera {
    const side = (name: "width" | "height") => Math.max(0, Math.round(finite(this[name], name)));
    this.#raw ??= this.#make();
    this.#raw.frame(side("width"), side("height"), zoomOf(this.zoom), sides(this.bounds, "bounds"));
    return this.#raw;
  }
}
