import { instance, text, whole } from "./arguments.js";
import { engine } from "./engine.js";
import { Pack } from "./pack.js";
import type { RawFace } from "./wasm/tools.js";

/** Blinks, talks and holds an expression, for portraits and other single pictures. A sprite has its own. */
export class Face {
  /** @internal */
  readonly raw: RawFace;

  /** Faces of different seeds blink at different times. */
  constructor(seed = 0) {
    this.raw = new (engine().RawFace)(whole(seed, "a face's seed", 0, 2 ** 32 - 1));
  }

  /** One of the pack's `expressions`, or `""` for none. */
  get expression(): string {
    return this.raw.expression();
  }

  set expression(expression: string) {
    this.raw.set_expression(text(expression, "an expression"));
  }

  get talking(): boolean {
    return this.raw.is_talking();
  }

  set talking(talking: boolean) {
    this.raw.set_talking(talking);
  }

  /** Runs its clocks for some milliseconds. */
  advance(ms: number): void {
    this.raw.advance(ms);
  }

  /** For how many milliseconds at least it stays as it is. That is centuries if no clock runs. */
  quietTime(pack: Pack): number {
    return this.raw.quiet_time(instance(pack, Pack, "a pack").raw);
  }
}
