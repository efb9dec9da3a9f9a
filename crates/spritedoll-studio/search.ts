import type { Character, Item } from "spritedoll/tools";

/** Folds letter case and accents. */
function plain(text: string): string {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}

/** The items that this body can wear whose names, slot and tags hold every word. */
export function search(character: Character, query: string): Item[] {
  const words = plain(query).split(/\s+/);
  return character.pack.slots.flatMap((slot) =>
    character.choices(slot.name).filter((item) => {
      const text = plain([item.label, item.name, slot.label, ...item.tags].join(" "));
      return words.every((word) => text.includes(word));
    }),
  );
}
