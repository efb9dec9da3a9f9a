// Everything that a pack names reaches the page through here, as text nodes and never as markup.

type Tags = HTMLElementTagNameMap;
type Properties<Tag extends keyof Tags> = Partial<Omit<Tags[Tag], "innerHTML" | "outerHTML">>;

export function make<Tag extends keyof Tags>(
  tag: Tag,
  properties: Properties<Tag> = {},
  ...children: (Node | string)[]
): Tags[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** An element of index.html. */
export function find<Tag extends keyof Tags>(tag: Tag, id: string): Tags[Tag] {
  const element = document.querySelector<Tags[Tag]>(`${tag}#${id}`);
  if (!element) throw new Error(`the page has no <${tag} id="${id}">`);
  return element;
}

export function fillList(list: HTMLElement, lines: readonly string[]): void {
  list.replaceChildren(...lines.map((line) => make("li", {}, line)));
  list.hidden = lines.length === 0;
}

export function closeDialogs(): void {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

export function count(number: number, noun: string): string {
  return `${String(number)} ${noun}${number === 1 ? "" : "s"}`;
}

export function saveFile(name: string, contents: BlobPart): void {
  const href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  make("a", { href, download: name }).click();
  // A browser that asks where to save reads the URL only afterwards.
  setTimeout(() => {
    URL.revokeObjectURL(href);
  }, 60_000);
}

/** A container's children by key. Those that stay keep their focus and their pixels. */
export class Keyed<Row extends { readonly element: HTMLElement }> {
  readonly #container: HTMLElement;
  #rows = new Map<string, Row>();

  constructor(container: HTMLElement) {
    this.#container = container;
  }

  /** Gives each entry with its row, in order. */
  set<Entry>(
    entries: readonly Entry[],
    keyOf: (entry: Entry) => string,
    create: (entry: Entry) => Row,
  ): [Entry, Row][] {
    const old = this.#rows;
    const pairs = entries.map((entry): [Entry, Row] => [
      entry,
      old.get(keyOf(entry)) ?? create(entry),
    ]);
    this.#rows = new Map(pairs.map(([entry, row]) => [keyOf(entry), row]));
    for (const [key, row] of old) if (!this.#rows.has(key)) row.element.remove();
    let next = this.#container.firstElementChild;
    for (const [, { element }] of pairs) {
      if (element === next) next = next.nextElementSibling;
      else this.#container.insertBefore(element, next);
    }
    return pairs;
  }
}
