import { finite, instance, text, texts, whole } from "./arguments.js";
import { Character } from "./character.js";
import { areSame, NO_EFFECTS, rawEffects } from "./effects.js";
import { engine, using } from "./engine.js";
import { checkFullLook, checkSubject, type Entity, isEntity, isFull, type Look } from "./look.js";
import { checkRange } from "./options.js";
import { Pack } from "./pack.js";
import type { Socket } from "./types.js";
import type { RawScene } from "./wasm/tools.js";

const asIs = (value: number) => value;
const flag = (value: unknown) => (value ? 1 : 0);

/** Each number that a game can set: its name in the engine, and its check. */
export const FIELDS = {
  x: ["X", asIs],
  y: ["Y", asIs],
  velocityX: ["VelocityX", asIs],
  velocityY: ["VelocityY", asIs],
  elevation: ["Elevation", asIs],
  sortLayer: ["SortLayer", (value: number) => whole(value, "sortLayer", -32768, 32767)],
  visible: ["Visible", flag],
  speed: ["Speed", (value: number) => checkRange(value, "speed", 0, Infinity)],
  paused: ["Paused", flag],
  elapsed: ["Elapsed", asIs],
  talking: ["Talking", flag],
  faceSeed: ["FaceSeed", (value: number) => whole(value, "faceSeed", 0, 2 ** 32 - 1)],
} as const;

/** @internal What a sprite needs of its scene. */
export interface Owner {
  readonly raw: RawScene;
  readonly pack: Pack;
}

/** Where something is, how it moves, which way it faces and what it is playing. */
export class Sprite<E extends Entity | Look = Entity | Look> {
  /** What it shows. */
  entity: E;
  /** @internal */
  readonly number: number;
  #scene: Owner | undefined;
  #subject: Character | string | undefined;
  #pack: Pack | undefined;
  #effects = NO_EFFECTS;

  /** @internal */
  constructor(scene: Owner, number: number, entity: E) {
    this.#scene = scene;
    this.number = number;
    this.entity = entity;
  }

  static {
    for (const [name, [field, check]] of Object.entries(FIELDS)) {
      Object.defineProperty(this.prototype, name, {
        get(this: Sprite) {
          const value = this.#raw.get(this.number, engine().Field[field]);
          return check === flag ? value !== 0 : value;
        },
        set(this: Sprite, value: number) {
          this.#raw.set(this.number, engine().Field[field], finite(check(value), name));
        },
      });
    }
  }

  /** The world position of its origin. It is drawn on the nearest whole pixel. */
  declare x: number;
  declare y: number;
  /** Its motion, in pixels a second. */
  declare velocityX: number;
  declare velocityY: number;
  /** Its height, as in a jump. Its shadow and its place in the order stay on the ground. */
  declare elevation: number;
  /** It is in front of all sprites of lower sort layers. Within one, greater y is in front. */
  declare sortLayer: number;
  /** A hidden sprite still moves and plays. */
  declare visible: boolean;
  /** How fast its clock runs; 1 is normal. */
  declare speed: number;
  declare paused: boolean;
  /** Milliseconds since the action began. Setting it fires no events. */
  declare elapsed: number;
  /** Whether its mouth moves. It talks, as it blinks, only while its clock runs. */
  declare talking: boolean;
  /** Decides when it blinks. Each sprite of a scene starts with another. */
  declare faceSeed: number;

  /** One of the pack's `expressions`, or `""` for none. */
  get expression(): string {
    return this.#raw.expression(this.number);
  }

  set expression(expression: string) {
    this.#raw.set_expression(this.number, text(expression, "an expression"));
  }

  /** The frame that its clock is on, as of the last advance or draw. */
  get frame(): number {
    return this.#raw.get(this.number, engine().Field.Frame);
  }

  /** Whether it has reached the end of an action that holds. */
  get finished(): boolean {
    return this.#raw.get(this.number, engine().Field.Finished) !== 0;
  }

  /** The action asked for, or that it led on to. */
  get action(): string {
    return this.#raw.action(this.number) || ((this.#pack ?? this.#owner.pack).defaultAction ?? "");
  }

  get direction(): string {
    return this.#raw.direction(this.number, this.#owner.pack.raw);
  }

  /** Plays an action from its start, unless it is playing already. */
  play(action: string): void {
    this.#raw.play(this.number, text(action, "an action"));
  }

  /** Goes back to the start of its action, whose events fire again. */
  restart(): void {
    this.#raw.restart(this.number);
  }

  /** Has some slots play another action, until that finishes or is stopped. */
  playOverlay(action: string, slots: readonly string[]): void {
    this.#raw.overlay(this.number, text(action, "an action"), texts(slots, "slots"));
  }

  stopOverlay(): void {
    this.playOverlay("", []);
  }

  /** Turns it to one of the pack's directions. Its clock runs on. */
  face(direction: string): void {
    this.#raw.face(this.number, text(direction, "a direction"));
  }

  /** Turns it to the direction nearest a vector. A zero vector leaves it as it is. */
  faceToward(x: number, y: number): void {
    this.#raw.face_toward(this.number, finite(x, "x"), finite(y, "y"));
  }

  /** Where a socket or box of its character is now, in the world. */
  socket(name: string): Socket | undefined {
    this.poll();
    return this.#raw.socket(this.number, text(name, "a socket")) as Socket | undefined;
  }

  /** @internal Asks the entity how it looks, passes on what has changed, and returns the pack. */
  poll(): Pack {
    const scene = this.#owner;
    const entity: Entity | Look = this.entity;
    const look = isEntity(entity) ? entity.look(this.action) : entity;
    const full = isFull(look) ? look : undefined;
    const subject = (isFull(look) ? (look.character ?? look.animation) : look) ?? undefined;
    const pack = subject instanceof Character ? subject.pack : (full?.pack ?? scene.pack);
    const effects = full?.effects ?? NO_EFFECTS;
    if (full) checkFullLook(full);
    // An entity may remove its own sprite while it answers.
    if (!this.#scene) return pack;
    if (subject !== this.#subject || pack !== this.#pack) {
      checkSubject(subject);
      instance(pack, Pack, "a pack");
      if (subject instanceof Character)
        scene.raw.show_character(this.number, pack.raw, subject.raw);
      else scene.raw.show_animation(this.number, pack.raw, subject);
      this.#subject = subject;
      this.#pack = pack;
    }
    if (!areSame(effects, this.#effects)) {
      using(rawEffects(effects), (raw) => {
        scene.raw.set_effects(this.number, raw);
      });
      this.#effects = { ...effects };
    }
    return pack;
  }

  /** @internal */
  detach(): void {
    this.#scene = undefined;
  }

  get #owner(): Owner {
    if (!this.#scene) throw new Error("the sprite has been removed from its scene");
    return this.#scene;
  }

  get #raw(): RawScene {
    return this.#owner.raw;
  }
}
