import { instance, optionalText, sides, text, texts, whole } from "./arguments.js";
import { checkEffects, type Effects, NO_EFFECTS, rawEffects } from "./effects.js";
import { engine, using } from "./engine.js";
import { Face } from "./face.js";
import { checkNearMisses, checkOptions, warnOnce } from "./options.js";
import { Pack } from "./pack.js";
import { Picture, type Pixels } from "./picture.js";
import type { Clip, Dye, FileBytes, Item, Misfit, Pose, Rect, Seat, Socket } from "./types.js";
import type { RawCharacter, RawPose } from "./wasm/tools.js";

export interface CharacterOptions {
  /** One of the pack's templates, to fall back to. */
  readonly template?: string;
  /** The value of each trait. */
  readonly traits?: Readonly<Record<string, string>>;
  /** The dye of each channel. */
  readonly dyes?: Readonly<Record<string, Dye>>;
  /** Items, each by itself or with the dye of its first channel. */
  readonly wear?: readonly (string | readonly [item: string, dye: Dye])[];
  /** Slots to leave empty, in `randomized` too, unless `wear` fills them. */
  readonly bare?: readonly string[];
}

/** A moment of a character, on foot or riding. */
export interface RidingPose extends Pose {
  /**
   * Seats it on this character of the same pack. The action is the mount's if that `carriesIn` it;
   * otherwise the mount stands while the rider plays it.
   */
  readonly mount?: Character;
}

export interface ImageOptions extends RidingPose {
  readonly effects?: Effects;
  /** The part to draw, from the character's origin; by default, just what is drawn. */
  readonly rect?: Rect;
  /** Whether what lies on the ground is drawn, as it is by default. */
  readonly shadow?: boolean;
}

export interface PortraitOptions extends Pick<Pose, "expression" | "face"> {
  /** Scales it smoothly, to the largest size that fits within this. */
  readonly fit?: Pick<Rect, "width" | "height">;
}

const FACE = ["expression", "face"];
const POSE = [
  "action",
  "direction",
  "frame",
  "time",
  "effects",
  "rect",
  "mount",
  "shadow",
  ...FACE,
];

/** @internal */
export function anySeed(): number {
  return Math.floor(Math.random() * 2 ** 53);
}

/** Traits, dyes and worn items. A change shows wherever it is drawn; one that fails changes nothing. */
export class Character {
  /** @internal */
  raw: RawCharacter;
  #pack: Pack;

  constructor(pack: Pack, options: CharacterOptions = {}) {
    checkOptions(options, ["template", "traits", "dyes", "wear", "bare"], "a character");
    const { template, traits = {}, dyes = {}, wear = [], bare = [] } = options;
    this.#pack = instance(pack, Pack, "a pack");
    this.raw = new (engine().RawCharacter)(pack.raw, optionalText(template, "a template"));
    const values = Object.entries(traits).flatMap(([name, value]) => [
      name,
      text(value, "a trait's value"),
    ]);
    const worn = wear.flatMap((item) =>
      typeof item === "string" ? [item, undefined] : [text(item[0], "an item"), item[1]],
    );
    const lists = [values, Object.entries(dyes).flat(), texts(bare, "bare"), worn] as const;
    for (const clash of this.raw.dress(pack.raw, ...lists) as string[])
      warnOnce(clash, () => clash);
  }

  /** @internal */
  static of(pack: Pack, raw: RawCharacter): Character {
    const character = new Character(pack);
    character.raw.free();
    character.raw = raw;
    return character;
  }

  /** One that obeys the pack's rules and weights. A seed gives the same one here as in Rust. */
  static random(pack: Pack, seed?: number | bigint): Character {
    return new Character(pack).randomized(seed);
  }

  /** Random characters of a template, no two alike. It throws if there are too few looks. */
  static crowd(pack: Pack, template: string, count: number, seed?: number | bigint): Character[] {
    return new Character(pack, { template: text(template, "a template") }).variations(count, seed);
  }

  /** Reads a save. What the pack cannot show of it is kept, and listed in `misfits`. */
  static fromJson(pack: Pack, save: string): Character {
    return Character.of(pack, engine().RawCharacter.from_json(text(save, "a save")));
  }

  /** Reads what `encode` wrote, trusting none of it. */
  static decode(pack: Pack, bytes: Uint8Array): Character {
    const raw = instance(pack, Pack, "a pack").raw;
    instance(bytes, Uint8Array, "a Uint8Array");
    return Character.of(pack, engine().RawCharacter.decode(raw, bytes));
  }

  /** Set it to show the same character in an edited or reloaded pack. */
  get pack(): Pack {
    return this.#pack;
  }

  set pack(pack: Pack) {
    this.#pack = instance(pack, Pack, "a pack");
  }

  /** A save, which holds names and so outlives changes to the pack. Rust reads the same. */
  toJson(): string {
    return this.raw.to_json(this.pack.raw);
  }

  /** Makes `JSON.stringify` write the save. */
  toJSON(): unknown {
    return JSON.parse(this.toJson());
  }

  /** A few bytes, for a peer whose pack has the same `fingerprint`. */
  encode(): FileBytes {
    return this.raw.encode(this.pack.raw) as FileBytes;
  }

  clone(): Character {
    return Character.of(this.pack, this.raw.copy());
  }

  /** A copy, with all that neither it nor its template settles chosen at random. */
  randomized(seed: number | bigint = anySeed()): Character {
    return Character.of(this.pack, this.raw.randomized(this.pack.raw, BigInt(seed)));
  }

  /** As `randomized` many times over, with no two alike. */
  variations(count: number, seed: number | bigint = anySeed()): Character[] {
    whole(count, "count", 0, 1e6);
    const all: unknown = this.raw.variations(this.pack.raw, count, BigInt(seed));
    return (all as RawCharacter[]).map((raw) => Character.of(this.pack, raw));
  }

  /** Returns the items that no longer fit. They are kept undrawn, and come back if the trait does. */
  setTrait(name: string, value: string): string[] {
    const names = [text(name, "a trait"), text(value, "a trait's value")] as const;
    return this.raw.set_trait(this.pack.raw, ...names) as string[];
  }

  /** Dyes a channel of the whole character. */
  dye(channel: string, dye: Dye): void {
    this.raw.dye(this.pack.raw, text(channel, "a channel"), dye);
  }

  /** Wears an item, with its first channel dyed if a dye is given. Returns the items displaced. */
  wear(item: string, dye?: Dye): string[] {
    return this.raw.wear(this.pack.raw, text(item, "an item"), dye) as string[];
  }

  /** Dyes one channel of one item, wearing it if need be. Returns the items displaced. */
  dyeItem(item: string, channel: string, dye: Dye): string[] {
    const names = [text(item, "an item"), text(channel, "a channel")] as const;
    return this.raw.dye_item(this.pack.raw, ...names, dye) as string[];
  }

  /** Empties a slot, and returns what was in it. */
  takeOff(slot: string): string | undefined {
    return this.raw.take_off(this.pack.raw, text(slot, "a slot")) as string | undefined;
  }

  /** The dye that a channel has on the whole character, or on one item; nothing if it is as drawn. */
  dyeOf(channel: string, item?: string): Dye | undefined {
    const names = [text(channel, "a channel"), optionalText(item, "an item")] as const;
    return this.raw.dye_of(this.pack.raw, ...names) as Dye | undefined;
  }

  /** The value of every trait. */
  get traits(): Record<string, string> {
    return Object.fromEntries(this.raw.traits(this.pack.raw) as [string, string][]);
  }

  /** The items worn, hidden ones included, in slot order. */
  get items(): Item[] {
    return this.#items(this.raw.items(this.pack.raw));
  }

  /** What the pack cannot show of it. */
  get misfits(): Misfit[] {
    return this.raw.misfits(this.pack.raw) as Misfit[];
  }

  /** Where it carries riders. */
  get seats(): Seat[] {
    return this.raw.seats(this.pack.raw) as Seat[];
  }

  /** Whether it has art and a seat in an action, which then takes its timing from this mount. */
  carriesIn(action?: string): boolean {
    return this.raw.carries_in(this.pack.raw, optionalText(action, "an action"));
  }

  /** The item that fills a slot. */
  itemIn(slot: string): Item | undefined {
    const name = this.raw.item_in(this.pack.raw, text(slot, "a slot")) as string | undefined;
    return name === undefined ? name : this.pack.item(name);
  }

  /** The listed items that this body can wear in a slot. */
  choices(slot: string): Item[] {
    return this.#items(this.raw.choices(this.pack.raw, text(slot, "a slot")));
  }

  /** What plays when an action is asked for, which a worn item may choose, or a mount. */
  clip(action: string, mount?: Character): Clip {
    const carrier = this.checkedMount(mount)?.raw.copy();
    const name: unknown = this.raw.clip_name(this.pack.raw, carrier, text(action, "an action"));
    return this.pack.actions.find((clip) => clip.name === name) as Clip;
  }

  /** A rectangle round its origin that holds every untrimmed frame of an action. */
  cell(action: string): Rect {
    return this.raw.cell(this.pack.raw, text(action, "an action")) as Rect;
  }

  /** Where a socket or box is, from its origin. */
  socket(name: string, pose: Pose = {}): Socket | undefined {
    text(name, "a socket");
    return this.posed(pose, (at) => this.raw.socket(this.pack.raw, at, name) as Socket | undefined);
  }

  /** Fetches what this look needs from a split bundle, for some actions or for all. */
  async preload(actions: readonly string[] = []): Promise<void> {
    const names = texts(actions, "actions");
    await this.whenArrived((look) => look.raw.request(look.pack.raw, names));
  }

  /** One frame. */
  async image(options: ImageOptions = {}): Promise<Picture> {
    checkEffects(options.effects);
    const rect = sides(options.rect, "rect");
    return new Picture(
      await this.whenPosed(options, (look, mount, pose) =>
        using(rawEffects(options.effects ?? NO_EFFECTS), (effects) => {
          const hasShadow = options.shadow ?? true;
          return look.raw.image(look.pack.raw, mount, pose, effects, rect, hasShadow) as
            Pixels | undefined;
        }),
      ),
    );
  }

  /** In the pack's portrait pose and crop, without a shadow. */
  async portrait(options: PortraitOptions = {}): Promise<Picture> {
    checkOptions(options, [...FACE, "fit"], "a portrait");
    const asked = options.fit ? [options.fit.width, options.fit.height] : [];
    const room = Uint32Array.from(asked, (side) => whole(side, "each side of fit", 1, 16384));
    return this.#picture((look) =>
      look.#withFace(engine().RawPose.of_portrait(look.pack.raw), options, (pose): unknown =>
        look.raw.portrait(look.pack.raw, pose, room),
      ),
    );
  }

  /** An item by itself, trimmed, for this body and in the dyes that it would be worn in. */
  async icon(item: string): Promise<Picture> {
    return this.#picture((look) => look.raw.icon(look.pack.raw, text(item, "an item")));
  }

  #items(names: unknown): Item[] {
    return (names as string[]).map((name) => this.pack.item(name));
  }

  /** @internal */
  checkedMount(mount: Character | undefined): Character | undefined {
    if (mount && instance(mount, Character, "a mount").pack !== this.pack)
      throw new Error("a mount must be of its rider's pack");
    return mount;
  }

  /** @internal */
  posed<T>(pose: ImageOptions, use: (pose: RawPose) => T): T {
    checkNearMisses(pose, POSE, "a pose");
    const { action, direction, frame, time = 0, mount } = pose;
    optionalText(action, "an action");
    optionalText(direction, "a direction");
    const carrier = this.checkedMount(mount)?.raw.copy();
    const raw = this.raw.pose(this.pack.raw, carrier, action, direction, frame, time);
    return this.#withFace(raw, pose, use);
  }

  /** Gives a pose its face, lends it, and frees it. */
  #withFace<T>(raw: RawPose, { expression, face }: Pose, use: (pose: RawPose) => T): T {
    return using(raw, (pose) => {
      if (face) instance(face, Face, "a face").raw.put_on(this.pack.raw, pose);
      else if (expression) pose.set_expression(this.pack.raw, text(expression, "an expression"));
      return use(pose);
    });
  }

  /** @internal As `whenArrived`, with a pose and a mount that the attempt takes over. */
  async whenPosed<T>(
    pose: RidingPose,
    attempt: (look: Character, mount: RawCharacter | undefined, pose: RawPose) => T | undefined,
  ): Promise<T> {
    checkNearMisses(pose, POSE, "a pose");
    const { action, direction, frame, time, expression, face } = pose;
    const mount = this.checkedMount(pose.mount)?.clone();
    const asked = { action, direction, frame, time, expression, face, mount };
    return this.whenArrived((look) =>
      look.posed(asked, (raw) => attempt(look, mount?.raw.copy(), raw)),
    );
  }

  async #picture(attempt: (look: Character) => unknown): Promise<Picture> {
    return new Picture(await this.whenArrived((look) => attempt(look) as Pixels | undefined));
  }

  /** @internal Waits on a copy, so that the answer is of the look at the time of asking. */
  async whenArrived<T>(attempt: (look: Character) => T | undefined | false): Promise<T> {
    const now = attempt(this);
    if (now !== undefined && now !== false) return now;
    const look = this.clone();
    return this.pack.fetcher.until(() => attempt(look));
  }
}
