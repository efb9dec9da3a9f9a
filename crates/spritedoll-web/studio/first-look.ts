import { Character, type Pack, type Swatch } from "spritedoll/tools";

/** How many random characters a first look is chosen among. */
const CANDIDATES = 64;

/** How far a swatch's middle colour is from grey, out of 255. */
function chroma({ colors }: Swatch): number {
  const color = colors[colors.length >> 1] ?? "#000000";
  const parts = [1, 3, 5].map((at) => parseInt(color.slice(at, at + 2), 16));
  return Math.max(...parts) - Math.min(...parts);
}

/** The mean chroma of the dyes that items have to themselves, as clothes do. It needs no art. */
function vividness(character: Character): number {
  const own = character.pack.channels.filter(({ perItem }) => perItem);
  const worn = character.items.flatMap((item) =>
    own
      .filter(({ name }) => item.channels.includes(name))
      .flatMap(({ name, swatches }) => {
        const chosen = character.dyeOf(name, item.name);
        return swatches.filter(({ dye }) => dye === chosen).map(chroma);
      }),
  );
  return worn.reduce((sum, value) => sum + value, 0) / (worn.length || 1);
}

/** Someone fit to be seen: the first template, the defaults if they dress a body, or a vivid roll. */
export function firstLook(pack: Pack): Character {
  const plain = new Character(pack, { template: pack.templates[0] });
  const isDressed = pack.templates.length > 0 || plain.items.length * 2 >= pack.slots.length;
  if (isDressed) return plain;
  const rolls = Array.from({ length: CANDIDATES }, (_, seed) => Character.random(pack, seed));
  const scores = rolls.map(vividness);
  return rolls[scores.indexOf(Math.max(...scores))] ?? plain;
}
