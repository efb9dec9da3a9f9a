import { finite, instance, text, texts, whole } from "./arguments.js";
import { Character } from "./character.js";
import { areSame, NO_EFFECTS, rawEffects } from "./effects.js";
import { type Engine, engine, using } from "./engine.js";
import { checkFullLook, checkSubject, type Entity, isEntity, isFull, type Look } from "./look.js";
import { checkRange } from "./options.js";
import { Pack } from "./pack.js";
import type { Socket } from "./types.js";
import type { RawScene } from "./wasm/tools.js";

type Field = keyof Engine["Field"];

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

  /** The world position of its origin. It is drawn on the nearest whole pixel. */
  get x(): number {
    return this.#get("X");
  }
  set x(value: number) {
    this.#set("X", value, "x");
  }
  get y(): number {
    return this.#get("Y");
  }
  set y(value: number) {
    this.#set("Y", value, "y");
  }

  /** Its motion, in pixels a second. */
  get velocityX(): number {
    return this.#get("VelocityX");
  }
  set velocityX(value: number) {
    this.#set("VelocityX", value, "velocityX");
  }
  get velocityY(): number {
    return this.#get("VelocityY");
  }
  set velocityY(value: number) {
    this.#set("VelocityY", value, "velocityY");
  }

  /** Its height, as in a jump. Its shadow and its place in the order stay on the ground. */
  get elevation(): number {
    return this.#get("Elevation");
  }
  set elevation(value: number) {
    this.#set("Elevation", value, "elevation");
  }

  /** It is in front of all sprites of lower sort layers. Within one, greater y is in front. */
  get sortLayer(): number {
    return this.#get("SortLayer");
  }
  set sortLayer(value: number) {
    this.#set("SortLayer", whole(value, "sortLayer", -32768, 32767), "sortLayer");
  }

  /** A hidden sprite still moves and plays. */
  get visible(): boolean {
    return this.#get("Visible") !== 0;
  }
  set visible(value: boolean) {
    this.#set("Visible", value ? 1 : 0, "visible");
  }

  /** How fast its clock runs; 1 is normal. */
  get speed(): number {
    return this.#get("Speed");
  }
  set speed(value: number) {
    this.#set("Speed", checkRange(value, "speed", 0, Infinity), "speed");
  }

  get paused(): boolean {
    return this.#get("Paused") !== 0;
  }
  set paused(value: boolean) {
    this.#set("Paused", value ? 1 : 0, "paused");
  }

  /** Milliseconds since the action began. Setting it fires no events. */
  get elapsed(): number {
    return this.#get("Elapsed");
  }
  set elapsed(value: number) {
    this.#set("Elapsed", value, "elapsed");
  }

  /** The frame that its clock is on, as of the last advance or draw. */
  get frame(): number {
    return this.#get("Frame");
  }

  /** Whether it has reached the end of an action that holds. */
  get finished(): boolean {
    return this.#get("Finished") !== 0;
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
    this.#raw.faceToward(this.number, finite(x, "x"), finite(y, "y"));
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
      if (subject instanceof Character) scene.raw.showCharacter(this.number, pack.raw, subject.raw);
      else scene.raw.showAnimation(this.number, pack.raw, subject);
      this.#subject = subject;
      this.#pack = pack;
    }
    if (!areSame(effects, this.#effects)) {
      using(rawEffects(effects), (raw) => {
        scene.raw.setEffects(this.number, raw);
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

  #get(field: Field): number {
    return this.#raw.get(this.number, engine().Field[field]);
  }

  #set(field: Field, value: number, name: string): void {
    this.#raw.set(this.number, engine().Field[field], finite(value, name));
  }
}
