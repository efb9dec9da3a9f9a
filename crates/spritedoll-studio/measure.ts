import { Character, type Pack, type Rect } from "spritedoll/tools";
import { union } from "./pictures.js";

/** Past this many pixels in an action, only a few of its frames are measured. */
const MOST_MEASURED = 2 ** 22;

/** Rectangles that between them hold all that is drawn in an action. */
async function extents(character: Character, action: string, mount?: Character): Promise<Rect[]> {
  if (!mount) await character.preload([action]);
  const [cell, clip] = [character.cell(action), character.clip(action, mount)];
  const isLarge =
    cell.width * cell.height * clip.frameCount * clip.directions.length > MOST_MEASURED;
  if (isLarge && !mount) return [cell];
  const frames = clip.directions.flatMap((direction) =>
    Array.from({ length: isLarge ? 1 : clip.frameCount }, (_, frame) =>
      character.image({ action, direction, frame, mount }),
    ),
  );
  const cells = isLarge && mount ? [cell, mount.cell(action)] : [];
  return [...cells, ...(await Promise.all(frames))];
}

/** All that is drawn in an action. */
export async function measure(
  character: Character,
  action: string,
  mount?: Character,
): Promise<Rect> {
  return union(await extents(character, action, mount));
}

async function isDrawn(character: Character, action: string): Promise<boolean> {
  return (await extents(character, action)).some(({ width }) => width > 0);
}

/** Each item by itself, on a body that can wear it. */
function* models(pack: Pack): Generator<Character> {
  const bodies = pack.traits.flatMap(({ name, values }) => values.map((it) => ({ [name]: it })));
  for (const traits of [{}, ...bodies]) {
    const body = new Character(pack, { traits });
    for (const item of pack.slots.flatMap(({ name }) => body.choices(name)))
      yield new Character(pack, { traits, wear: [item.name] });
  }
}

/** Throws if the art of this look cannot be read, or if its pack has no character to show at all. */
export async function checkShows(character: Character, action: string | undefined): Promise<void> {
  const { pack } = character;
  if (action !== undefined && (await isDrawn(character, action))) return;
  for (const model of models(pack))
    for (const { name } of pack.actions) if (await isDrawn(model, name)) return;
  const lack =
    action === undefined ? "actions" : pack.items.length === 0 ? "items" : "drawn pixels";
  throw new Error(
    `it has no ${lack}, so there is no character to show; give a folder with its art, and a manifest whose slots find that`,
  );
}
