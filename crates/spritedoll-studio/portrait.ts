import { type Character, type Picture, portraitCrop, portraitPose } from "spritedoll/tools";

type Pixels = Pick<Picture, "width" | "height" | "data">;

interface Sitting {
  readonly mount: Character | undefined;
  readonly outline: boolean;
}

/** The pack's crop, grown upward and to both sides alike until it holds a tall hat. A rider is whole. */
async function uncut(character: Character, { mount, outline }: Sitting): Promise<Picture> {
  const { action, direction, frame } = portraitPose(character.pack);
  const options = { action, direction, effects: { outline }, shadow: false };
  if (mount) return character.image({ ...options, mount });
  const [crop, whole] = [portraitCrop(character), await character.image({ ...options, frame })];
  const over = crop ? Math.max(0, crop.y - whole.y) : 0;
  if (over === 0 && !outline) return character.portrait();
  if (!crop) return whole;
  const { x, y, width, height } = crop;
  const rect = { x: x - (over >> 1), y: y - over, width: width + over, height: height + over };
  return character.image({ ...options, frame, rect });
}

/** A canvas would round the colours of translucent pixels. */
function zoomed({ width, height, data }: Pixels, zoom: number): Pixels {
  const from = new Uint32Array(data.slice().buffer);
  const pixels = Uint32Array.from({ length: from.length * zoom * zoom }, (_, at) => {
    const [x, y] = [at % (width * zoom), Math.floor(at / (width * zoom))];
    return from[Math.floor(y / zoom) * width + Math.floor(x / zoom)] ?? 0;
  });
  return { width: width * zoom, height: height * zoom, data: new Uint8ClampedArray(pixels.buffer) };
}

export async function portrait(
  character: Character,
  sitting: Sitting,
  zoom: number,
): Promise<Pixels> {
  return zoomed(await uncut(character, sitting), zoom);
}
