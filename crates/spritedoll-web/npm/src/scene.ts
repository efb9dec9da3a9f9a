import { instance, text } from "./arguments.js";
import { engine } from "./engine.js";
import type { Entity, Look } from "./look.js";
import { checkNearMisses } from "./options.js";
import { Pack } from "./pack.js";
import { FIELDS, Sprite } from "./sprite.js";
import type { RawScene } from "./wasm/tools.js";

const SETTABLE = Object.keys(FIELDS) as (keyof typeof FIELDS)[];
const OPTIONS = ["action", "direction", "expression", ...SETTABLE] as const;

export interface SpriteOptions extends Partial<Pick<Sprite, keyof typeof FIELDS>> {
  readonly action?: string;
  readonly direction?: string;
  readonly expression?: string;
}

/** Something that happened as a sprite's clock advanced. */
export interface SpriteEvent {
  readonly sprite: Sprite;
  /** A frame with an event began; the action ended; or the pack lacks an action, direction, expression or socket. More may be added. */
  readonly kind: "frame" | "finished" | "unknown";
  /** The name of a frame's event. */
  readonly name: string | undefined;
  /** For `unknown`, a sentence on what is. */
  readonly message: string | undefined;
  readonly action: string;
  readonly frame: number;
  /** 1, unless one advance went round a loop more than 16 times. */
  readonly count: number;
  /** Whether it was on the second track. */
  readonly overlay: boolean;
}

/** Sprites, drawn back to front. Rust calls this `Map`. */
export class Scene {
  /** @internal */
  readonly raw: RawScene;
  readonly #sprites: (Sprite | undefined)[] = [];
  readonly #free: number[] = [];
  #pack: Pack;

  /** `pack` is where animations come from. Characters bring their own. */
  constructor(pack: Pack) {
    this.#pack = instance(pack, Pack, "a pack");
    this.raw = new (engine().RawScene)();
  }

  get pack(): Pack {
    return this.#pack;
  }

  set pack(pack: Pack) {
    this.#pack = instance(pack, Pack, "a pack");
  }

  get size(): number {
    return this.#sprites.length - this.#free.length;
  }

  /** Adds a sprite for an entity, or for a look that is its own entity. */
  insert<E extends Entity | Look>(
    entity: E,
    options: SpriteOptions = {},
  ): Sprite<E extends string ? string : E> {
    checkNearMisses(options, OPTIONS, "a sprite");
    const number = this.#free.pop() ?? this.#sprites.length;
    const sprite = new Sprite(this, number, entity as E extends string ? string : E);
    this.raw.insert(number);
    this.#sprites[number] = sprite;
    try {
      if (options.action !== undefined) sprite.play(options.action);
      if (options.direction !== undefined) sprite.face(options.direction);
      if (options.expression !== undefined) sprite.expression = options.expression;
      // Only these, since the options may be a game's own object, with much else in it.
      for (const name of SETTABLE)
        if (options[name] !== undefined) Object.assign(sprite, { [name]: options[name] });
      return sprite;
    } catch (error) {
      this.remove(sprite);
      throw error;
    }
  }

  /** Returns whether the sprite was here. It cannot be used afterwards. */
  remove(sprite: Sprite): boolean {
    if (this.#sprites[sprite.number] !== sprite) return false;
    this.raw.remove(sprite.number);
    this.#sprites[sprite.number] = undefined;
    this.#free.push(sprite.number);
    sprite.detach();
    return true;
  }

  /**
   * Puts a sprite's origin on a socket of another. It then moves and faces with that one and is part
   * of its figure, with its effects; its clock and its events stay its own.
   */
  attach(rider: Sprite, mount: Sprite, socket: string): void {
    if (!this.raw.attach(this.#numberOf(rider), this.#numberOf(mount), text(socket, "a socket")))
      throw new Error("a sprite cannot ride itself or its own rider, nor be more than 32 high");
  }

  /** Sets a rider down where it is, and returns its mount. Removing either does the same. */
  detach(rider: Sprite): Sprite | undefined {
    const mount = this.mountOf(rider);
    this.raw.detach(rider.number);
    return mount;
  }

  /** The sprite that one is attached to. */
  mountOf(rider: Sprite): Sprite | undefined {
    const number = this.raw.mount_of(this.#numberOf(rider));
    return number === undefined ? number : this.numbered(number);
  }

  #numberOf(sprite: Sprite): number {
    if (!(sprite instanceof Sprite) || this.#sprites[sprite.number] !== sprite)
      throw new Error("expected a sprite of this scene");
    return sprite.number;
  }

  /** Moves every sprite and runs every clock for some milliseconds, and returns what happened. */
  advance(milliseconds: number): SpriteEvent[] {
    this.poll();
    type RawEvent = Omit<SpriteEvent, "sprite"> & { sprite: number };
    const events = this.raw.advance(this.pack.raw, milliseconds) as RawEvent[];
    return events.map((event) => ({ ...event, sprite: this.numbered(event.sprite) }));
  }

  *[Symbol.iterator](): IterableIterator<Sprite> {
    for (const sprite of this.#sprites) if (sprite) yield sprite;
  }

  /** @internal */
  numbered(number: number): Sprite {
    return this.#sprites[number] as Sprite;
  }

  /** @internal Asks every entity how it looks, and returns the packs in use. */
  poll(): Pack[] {
    const packs = [this.pack];
    for (const sprite of this.#sprites) {
      const pack = sprite?.poll();
      if (pack && !packs.includes(pack)) packs.push(pack);
    }
    return packs;
  }
}
