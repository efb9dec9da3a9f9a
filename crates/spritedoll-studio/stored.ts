/** Values that outlast the page where the browser allows, which it does not in some frames and windows. */
export class Stored<Value> {
  readonly #key: string;
  readonly #storage: () => Storage;
  #values = new Map<string, Value>();

  constructor(name: string, storage: () => Storage) {
    this.#key = `spritedoll ${name} ${location.pathname}`;
    this.#storage = storage;
    this.#read();
    // Or this tab's next change would undo another's.
    addEventListener("storage", ({ key }) => {
      if (key === this.#key) this.#read();
    });
  }

  #read(): void {
    try {
      const text = this.#storage().getItem(this.#key) ?? "[]";
      this.#values = new Map([...this.#values, ...(JSON.parse(text) as [string, Value][])]);
    } catch {
      // They then last as long as the page.
    }
  }

  get(key: string): Value | undefined {
    return this.#values.get(key);
  }

  /** If they do not all fit, the oldest last only as long as the page. */
  set(key: string, value: Value): void {
    this.#values.delete(key);
    const all = [...this.#values.set(key, value)];
    for (let first = 0; first < all.length; first++) {
      try {
        this.#storage().setItem(this.#key, JSON.stringify(all.slice(first)));
        return;
      } catch {
        // Fewer may fit.
      }
    }
  }
}
