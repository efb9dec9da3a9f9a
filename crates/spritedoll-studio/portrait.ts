import { type Character, type Picture, portraitCrop, portraitPose } from "spritedoll/tools";

type Pixels = Pick<Picture, "width" | "height" | "data">;

/** The pack's crop, grown upward and to both sides alike until it holds a tall hat. */
async function uncut(character: Character): Promise<Picture> {
  const [crop, pose] = [portraitCrop(character), portraitPose(character.pack)];
  const over = crop ? crop.y - (await character.image(pose)).y : 0;
  if (!crop || over <= 0) return character.portrait();
  const { x, y, width, height } = crop;
  const rect = { x: x - (over >> 1), y: y - over, width: width + over, height: height + over };
  return character.image({ ...pose, rect });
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

export async function portrait(character: Character, zoom: number): Promise<Pixels> {
  return zoomed(await uncut(character), zoom);
}
