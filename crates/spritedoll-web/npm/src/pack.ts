import { finite, instance, text } from "./arguments.js";
import { engine } from "./engine.js";
import { Fetcher } from "./fetcher.js";
import { checkOptions } from "./options.js";
import { locate, messageOf, readLocated, type Source } from "./read.js";
import type { Fetch } from "./stalls.js";
import type { Channel, Clip, Item, Rect, Slot, Trait } from "./types.js";
import type { RawPack } from "./wasm/tools.js";

export interface LoadOptions {
  /** For a split bundle given as bytes: its URL, or that of its folder with a `/` at the end. */
  readonly baseUrl?: string | URL;
  /** Fetches in place of `fetch`, such as to add headers. Its `signal` ends a request that stalls. */
  readonly fetch?: Fetch;
}

/** What can be worn and played. It never changes, and any number of characters share it. */
export class Pack {
  declare readonly name: string;
  declare readonly traits: readonly Trait[];
  /** Roughly back to front. */
  declare readonly slots: readonly Slot[];
  declare readonly items: readonly Item[];
  declare readonly channels: readonly Channel[];
  declare readonly actions: readonly Clip[];
  /** The looks of plain entities, such as a torch. */
  declare readonly animations: readonly Clip[];
  declare readonly directions: readonly string[];
  declare readonly templates: readonly string[];
  /** The templates that hold choices for random characters. */
  declare readonly factions: readonly string[];
  declare readonly expressions: readonly string[];
  /** Whether anything moves while a character talks. */
  declare readonly canTalk: boolean;
  /** Whether it holds only what it adds to another pack. */
  declare readonly isMod: boolean;
  /** `idle`, or else the first action. */
  declare readonly defaultAction: string | undefined;
  /** The direction that faces the viewer. */
  declare readonly defaultDirection: string;
  /** A rectangle round the origin that holds any character in any pose. */
  declare readonly characterBounds: Rect;
  /** Equal for two packs if they agree on what can be worn, as `Character.decode` needs. */
  declare readonly fingerprint: string;

  /** @internal */
  readonly fetcher: Fetcher;
  readonly #items: Map<string, Item>;
  #raw: RawPack | undefined;

  /** @internal */
  constructor(raw: RawPack, fetcher = new Fetcher()) {
    this.#raw = raw;
    this.fetcher = fetcher;
    Object.assign(this, raw.listing());
    this.#items = new Map(this.items.map((item) => [item.name, item]));
  }

  /** @internal */
  static async load(starting: Promise<void>, source: Source, options: LoadOptions): Promise<Pack> {
    checkOptions(options, ["baseUrl", "fetch"], "loadPack");
    const [, { bytes, url }] = await Promise.all([starting, readLocated(source, options.fetch)]);
    let raw: RawPack;
    try {
      raw = new (engine().RawPack)(bytes);
    } catch (cause) {
      throw url ? new Error(`${url.href}: ${messageOf(cause)}`, { cause }) : cause;
    }
    const base = options.baseUrl === undefined ? url : locate(options.baseUrl);
    return new Pack(raw, new Fetcher(raw.arrivals(), base, options.fetch));
  }

  /** @internal */
  get raw(): RawPack {
    if (!this.#raw) throw new Error(`the pack "${this.name}" has been freed`);
    return this.#raw;
  }

  /** How many files of a split bundle are on their way. */
  get pending(): number {
    return this.fetcher.pending;
  }

  /** The item of this name, in any letter case. */
  item(name: string): Item {
    return (this.#items.get(name) ??
      this.#items.get(this.raw.item_name(text(name, "an item")) as string)) as Item;
  }

  /** The direction that points most nearly along a vector. */
  directionToward(x: number, y: number): string {
    return this.raw.direction_toward(finite(x, "x"), finite(y, "y")) as string;
  }

  /**
   * A new pack with a mod laid over this one, once all the mod's art has arrived. Set it as the
   * `pack` of characters and scenes; set this one again to take the mod out.
   */
  async withMod(mod: Pack): Promise<Pack> {
    await instance(mod, Pack, "a pack").preload();
    mod.fetcher.checkWhole("the mod's");
    return new Pack(this.raw.with_mod(mod.raw), this.fetcher);
  }

  /** Fetches all the art of a split bundle now. A file that fails is reported when it is drawn. */
  async preload(): Promise<void> {
    this.raw.request_all();
    await this.fetcher.settle();
  }

  /** Has art that failed to arrive fetched again when it is next needed, without the usual wait. */
  retry(): void {
    this.raw.retry();
  }

  /** Gives its memory back without waiting for the garbage collector. */
  free(): void {
    this.#raw?.free();
    this.#raw = undefined;
  }
}
