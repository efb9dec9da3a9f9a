import { Character, type Pack, type Swatch } from "spritedoll/tools";

/** How many random characters a first look is chosen among. */
const CANDIDATES = 64;

/** Where a swatch's middle colour lies on the axes red to green and yellow to blue. */
function hue({ colors }: Swatch): readonly [number, number] {
  const rgb = parseInt(colors[colors.length >> 1]?.slice(1) ?? "0", 16);
  const [red, green, blue] = [rgb >> 16, (rgb >> 8) & 255, rgb & 255];
  return [red - green, (red + green) / 2 - blue];
}

/** How far apart the dyes that it wears are, on average. It needs no art. */
function contrast(character: Character): number {
  const worn = character.pack.channels.flatMap(({ name, swatches }) => {
    const items = character.items.filter(({ channels }) => channels.includes(name));
    const dyes = items.map((item) => character.dyeOf(name, item.name));
    return swatches.filter(({ dye }) => dyes.includes(dye)).map(hue);
  });
  const gaps = worn.flatMap(([x, y]) => worn.map(([u, v]) => Math.hypot(x - u, y - v)));
  return gaps.reduce((sum, gap) => sum + gap, 0) / (gaps.length || 1);
}

/** Someone fit to be seen: the first template, the defaults if they dress a body, or a colourful roll. */
export function firstLook(pack: Pack): Character {
  const plain = new Character(pack, { template: pack.templates[0] });
  if (pack.factions.some((name) => name === pack.templates[0])) return plain.randomized(0);
  const isDressed = pack.templates.length > 0 || plain.items.length * 2 >= pack.slots.length;
  if (isDressed) return plain;
  const rolls = Array.from({ length: CANDIDATES }, (_, seed) => Character.random(pack, seed));
  const scores = rolls.map(contrast);
  return rolls[scores.indexOf(Math.max(...scores))] ?? plain;
}
