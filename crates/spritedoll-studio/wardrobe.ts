import { type Item, type Slot, swapIn } from "spritedoll/tools";
import { sayWhatCameOff, showBasics } from "./basics.js";
import { type Choice, Choices } from "./choices.js";
import { icon, triedOn } from "./close-ups.js";
import { count, find } from "./dom.js";
import { showDyes } from "./dyes.js";
import type { Editor } from "./editor.js";
import { search } from "./search.js";
import { Thumbnails } from "./thumbnails.js";
import { showIfUnseen } from "./unseen.js";

/** A search of one letter in a large pack would otherwise hold up typing. */
const MOST_RESULTS = 200;
/** CSS pixels kept in sight beyond what is chosen, to show that the list goes on. */
const MARGIN = 24;

type Tile = Choice & { readonly item?: Item };

/** The slots, and the items and dyes of the one in hand or of a search. */
export class Wardrobe {
  readonly #slots = new Choices(find("div", "slots"), { pictures: true });
  readonly #items = new Choices(find("div", "items"), { pictures: true });
  readonly #thumbnails = new Thumbnails();
  readonly #search = find("input", "search");
  #slot: string | undefined;

  show(editor: Editor): void {
    const { character, pack } = editor;
    const slots = pack.slots.filter(
      ({ name }) => character.itemIn(name) ?? character.choices(name).length > 0,
    );
    // A slot that is out of sight could not be let go of.
    for (const name of editor.kept)
      if (!slots.some((slot) => slot.name === name)) editor.kept.delete(name);
    const slot = slots.find(({ name }) => name === this.#slot) ?? fullest(editor, slots);
    this.#slot = slot?.name;
    this.#search.oninput = () => {
      this.show(editor);
    };
    const query = this.#search.value.trim();

    showBasics(editor);
    this.#showSlots(editor, slots, !query);
    if (query || !slot) this.#showResults(editor, query);
    else this.#showSlot(editor, slot);
    const worn = slot && character.itemIn(slot.name);
    showDyes(
      editor,
      !query || search(character, query).some((item) => item === worn) ? worn : undefined,
    );
    showIfUnseen(editor, query ? undefined : worn);
    this.#thumbnails.sweep();
  }

  clear(): void {
    this.#thumbnails.clear();
  }

  /** Scrolls the lists, and not the page, to the slot in hand and what is worn in it. */
  reveal(): void {
    for (const list of [find("div", "slots"), find("div", "items")]) {
      const chosen = list.querySelector(":checked")?.getBoundingClientRect();
      if (!chosen) continue;
      const { left, right, top, bottom } = list.getBoundingClientRect();
      const past = (before: number, after: number) =>
        Math.min(0, before - MARGIN) + Math.max(0, after + MARGIN);
      list.scrollBy(
        past(chosen.left - left, chosen.right - right),
        past(chosen.top - top, chosen.bottom - bottom),
      );
    }
  }

  #showSlots(editor: Editor, slots: readonly Slot[], isOneOpen: boolean): void {
    const { character } = editor;
    const choices = slots.map(({ name, label }) => ({
      key: name,
      label,
      item: character.itemIn(name),
      detail: character.itemIn(name)?.label ?? "none",
      chosen: isOneOpen && name === this.#slot,
      choose: () => {
        this.#slot = name;
        this.#search.value = "";
        this.show(editor);
        this.reveal();
      },
    }));
    for (const [{ key, item }, { element, canvas }] of this.#slots.set(choices)) {
      element.classList.toggle("kept", editor.kept.has(key));
      element.classList.toggle("bare", !item);
      this.#thumbnails.show(canvas, [character], () => item && icon(character, item));
    }
  }

  #showSlot(editor: Editor, slot: Slot): void {
    const worn = editor.character.itemIn(slot.name);
    const items = editor.character.choices(slot.name);
    // It may be unlisted, or reach here from another slot.
    if (worn && !items.includes(worn)) items.unshift(worn);
    const tiles = items.map((item) => this.#tile(editor, item));
    const none = {
      key: "",
      label: "None",
      chosen: !worn,
      choose: () => {
        editor.edit((character) => character.takeOff(slot.name));
      },
    };
    this.#showTiles(editor, slot.label, slot.required ? tiles : [none, ...tiles], "radio");

    const keep = find("input", "keep");
    keep.checked = editor.kept.has(slot.name);
    keep.onchange = () => {
      if (!editor.kept.delete(slot.name)) editor.kept.add(slot.name);
      this.show(editor);
    };
  }

  #showResults(editor: Editor, query: string): void {
    const items = search(editor.character, query);
    const labels = new Map(editor.pack.slots.map(({ name, label }) => [name, label]));
    const tiles = items
      .slice(0, MOST_RESULTS)
      .map((item) => ({ ...this.#tile(editor, item), detail: labels.get(item.slot) }));
    const part = items.length > tiles.length ? `The first ${String(tiles.length)} of ` : "";
    this.#showTiles(
      editor,
      `${part}${count(items.length, "item")} for “${query}”`,
      tiles,
      "checkbox",
    );
  }

  #tile(editor: Editor, item: Item): Tile {
    const before = editor.character;
    const chosen = before.itemIn(item.slot) === item;
    const isRequired = editor.pack.slots.some(
      ({ name, required }) => required && name === item.slot,
    );
    const choose = () => {
      if (this.#search.value.trim()) this.#slot = item.slot;
      editor.edit((character) =>
        chosen ? isRequired || character.takeOff(item.slot) : swapIn(character, item.name),
      );
      sayWhatCameOff(before, editor.character, item.slot);
    };
    return { key: item.name, label: item.label, item, chosen, choose };
  }

  #showTiles(
    { character, direction }: Editor,
    title: string,
    tiles: Tile[],
    type: "radio" | "checkbox",
  ): void {
    find("h2", "shelf-title").textContent = title;
    find("label", "keep-label").hidden = type !== "radio";
    find("div", "items").role = type === "radio" ? "radiogroup" : "group";
    for (const [{ item }, { element, canvas }] of this.#items.set(tiles, type)) {
      element.classList.toggle("bare", !item);
      if (item)
        this.#thumbnails.show(canvas, [character, direction], () =>
          triedOn(character, item, direction),
        );
    }
  }
}

/** The slot with the most to choose from, which makes the best first sight. */
function fullest({ character }: Editor, slots: readonly Slot[]): Slot | undefined {
  const sizes = slots.map(({ name }) => character.choices(name).length);
  return slots[sizes.indexOf(Math.max(...sizes))];
}
