import { messageOf, read } from "./read.js";
import type { Fetch } from "./stalls.js";
import type { RawArrivals } from "./wasm/tools.js";

/** Browsers fail requests when thousands are open. */
const MOST_AT_ONCE = 24;
/** The milliseconds before files that failed are asked for again. It doubles while they keep failing. */
const WAIT = { least: 1000, most: 16_000 };

/** @internal
 * Fetches the files of a split bundle as drawing asks for them, and again if they fail.
 * It sets no timer for that, so a pack that nobody draws asks for nothing. */
export class Fetcher {
  readonly #raw: RawArrivals | undefined;
  readonly #base: URL | undefined;
  readonly #get: Fetch | undefined;
  readonly #queue: string[] = [];
  /** How many requests have been started, and the numbers of those that are open. */
  #started = 0;
  readonly #open = new Set<number>();
  readonly #waiting: (() => void)[] = [];
  /** The files that have failed and have not arrived since, each with when to try it again. */
  readonly #failed = new Map<string, { due: number; wait: number; reason: string }>();

  constructor(raw?: RawArrivals, base?: URL, get?: Fetch) {
    this.#raw = raw;
    this.#base = base;
    this.#get = get;
  }

  get pending(): number {
    return this.#open.size + this.#queue.length;
  }

  /** Whether some art is missing for now, and will be tried again. */
  get isRetrying(): boolean {
    return this.#failed.size > 0;
  }

  /** Throws if some art is missing, for work that needs all of it. */
  checkWhole(whose: string): void {
    const [first] = this.#failed.values();
    if (!first) return;
    const count = `${String(this.#failed.size)} of ${whose} files did not arrive`;
    throw new Error(`${count} (${first.reason}); see that the server has them all, and try again`);
  }

  /** Starts on whatever has been asked for, or is due another try. */
  pump(): void {
    for (const [file, failure] of this.#failed) {
      if (failure.due > performance.now()) continue;
      failure.due = Infinity;
      this.#queue.push(file);
    }
    this.#start();
  }

  #start(): void {
    for (const file of this.#raw?.take_requests() ?? []) this.#queue.push(file);
    for (const file of this.#queue.splice(0, MOST_AT_ONCE - this.#open.size))
      void this.#fetch(file);
  }

  /** Tries again after each arrival, until the attempt gives something. */
  async until<T>(attempt: () => T | undefined | false): Promise<T> {
    if (this.isRetrying) await this.settle();
    for (;;) {
      const outcome = attempt();
      this.pump();
      if (outcome !== undefined && outcome !== false) return outcome;
      if (this.pending === 0) throw new Error("the art was asked for, but nothing is fetching it");
      await this.#arrival();
    }
  }

  /** Waits for what is on its way now. Not for later tries, which never end if a file is gone. */
  async settle(): Promise<void> {
    this.pump();
    const end = this.#started + this.#queue.length;
    while (Math.min(this.#started, ...this.#open) < end) await this.#arrival();
  }

  #arrival(): Promise<void> {
    return new Promise((wake) => this.#waiting.push(wake));
  }

  async #fetch(file: string): Promise<void> {
    const failure = this.#failed.get(file);
    if (failure) failure.due = Infinity;
    const number = this.#started++;
    this.#open.add(number);
    const outcome = await this.#read(file).catch(messageOf);
    this.#open.delete(number);
    if (typeof outcome === "string") this.#raw?.fail(file, outcome);
    if (typeof outcome !== "string" && this.#raw?.deliver(file, outcome, failure !== undefined)) {
      this.#failed.delete(file);
    } else if (this.#base) {
      const wait = failure ? Math.min(2 * failure.wait, WAIT.most) : WAIT.least;
      const reason =
        typeof outcome === "string" ? outcome : `${new URL(file, this.#base).href} is damaged`;
      this.#failed.set(file, { due: performance.now() + wait, wait, reason });
    }
    this.#start();
    for (const wake of this.#waiting.splice(0)) wake();
  }

  async #read(file: string): Promise<Uint8Array> {
    if (!this.#base) throw new Error("the bundle is split; load it by URL, or give `baseUrl`");
    // A file is named for its contents, so the cache is right unless it holds an error page.
    const cache = this.#failed.has(file) ? "reload" : "default";
    const get: Fetch = (url, { signal }) => fetch(url, { cache, signal });
    return read(new URL(file, this.#base), this.#get ?? get);
  }
}
