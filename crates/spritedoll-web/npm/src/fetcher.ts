import { type Fetch, messageOf, read } from "./read.js";
import type { RawArrivals } from "./wasm/tools.js";

/** Browsers fail requests when thousands are open. */
const MOST_AT_ONCE = 24;

/** @internal Fetches the files of a split bundle as drawing asks for them. */
export class Fetcher {
  readonly #raw: RawArrivals | undefined;
  readonly #base: URL | undefined;
  readonly #get: Fetch | undefined;
  readonly #queue: string[] = [];
  #open = 0;
  readonly #waiting: (() => void)[] = [];

  constructor(raw?: RawArrivals, base?: URL, get?: Fetch) {
    this.#raw = raw;
    this.#base = base;
    this.#get = get;
  }

  get pending(): number {
    return this.#open + this.#queue.length;
  }

  /** Starts on whatever has been asked for. */
  pump(): void {
    for (const file of this.#raw?.takeRequests() ?? []) this.#queue.push(file);
    for (const file of this.#queue.splice(0, MOST_AT_ONCE - this.#open)) void this.#fetch(file);
  }

  /** Tries again after each arrival, until the attempt gives something. */
  async until<T>(attempt: () => T | undefined | false): Promise<T> {
    for (;;) {
      const outcome = attempt();
      this.pump();
      if (outcome !== undefined && outcome !== false) return outcome;
      if (this.pending === 0) throw new Error("the art was asked for, but nothing is fetching it");
      await new Promise<void>((wake) => this.#waiting.push(wake));
    }
  }

  /** Waits until nothing is on its way. */
  async settle(): Promise<void> {
    this.pump();
    await this.until(() => this.pending === 0);
  }

  async #fetch(file: string): Promise<void> {
    this.#open++;
    const outcome = await this.#read(file).catch(messageOf);
    this.#open--;
    if (typeof outcome === "string") this.#raw?.fail(file, outcome);
    else this.#raw?.deliver(file, outcome);
    this.pump();
    for (const wake of this.#waiting.splice(0)) wake();
  }

  async #read(file: string): Promise<Uint8Array> {
    if (!this.#base) throw new Error("the bundle is split; load it by URL, or give `baseUrl`");
    return read(new URL(file, this.#base), this.#get);
  }
}
