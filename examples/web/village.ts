// The game that all three examples draw. It knows nothing of canvases or engines.

import {
  Character,
  type Entity,
  loadPack,
  type Look,
  Scene,
  type Sprite,
  type View,
} from "spritedoll";

const SPEED = 28;
/** Half the width and height of the green, whose centre is the world's origin. */
const REACH = { x: 210, y: 120 };

class Villager implements Entity {
  character: Character;
  /** From 1 down to 0, after a change of look. */
  glow = 0;

  constructor(character: Character) {
    this.character = character;
  }

  look(): Look {
    // In a few steps, since each amount is another picture in the atlas.
    const flashAmount = Math.ceil(this.glow * 4) / 4;
    return {
      character: this.character,
      effects: { outline: "#2e222f", flash: "#fff", flashAmount },
    };
  }
}

export class Village {
  readonly scene: Scene;
  readonly #villagers: Sprite<Villager>[] = [];

  private constructor(scene: Scene) {
    this.scene = scene;
    const props = [
      ["fountain", 0, 10],
      ["house", -150, -110],
      ["inn", 120, -115],
      ["tree", -30, -120],
      ["tree", 235, 30],
      ["tree", -240, 60],
      ["brazier", -60, 70],
      ["brazier", 60, 70],
    ] as const;
    for (const [animation, x, y] of props) scene.insert(animation, { x, y });
    for (let seed = 0; seed < 40; seed++) {
      const villager = new Villager(Character.random(scene.pack, seed));
      const [x, y] = [REACH.x * Math.cos(seed * 2.4), REACH.y * Math.sin(seed * 1.7)];
      this.#villagers.push(scene.insert(villager, { x, y }));
    }
  }

  /** The bundle is split, so only what someone wears is fetched. */
  static async load(): Promise<Village> {
    return new Village(new Scene(await loadPack("../../packs/town/pack.sdoll")));
  }

  advance(milliseconds: number): void {
    const elapsed = Math.min(milliseconds, 100);
    for (const sprite of this.#villagers) {
      sprite.entity.glow = Math.max(0, sprite.entity.glow - elapsed / 400);
      if (Math.random() < elapsed / 1500) wander(sprite);
    }
    this.scene.advance(elapsed);
  }

  restyle(sprite: Sprite | undefined): void {
    if (sprite?.entity instanceof Villager) {
      sprite.entity.character = Character.random(this.scene.pack);
      sprite.entity.glow = 1;
    }
  }

  /** Centred on the green, at a whole zoom. */
  view(width: number, height: number): View {
    const zoom = Math.max(1, Math.round(Math.min(width / 300, height / 380)));
    return { x: -width / zoom / 2, y: -height / zoom / 2 - 35, width, height, zoom };
  }
}

export const GRASS = "#6aa84f";

/** Stands still, or sets off toward somewhere on the green. */
function wander(sprite: Sprite): void {
  const x = (Math.random() * 2 - 1) * REACH.x - sprite.x;
  const y = (Math.random() * 2 - 1) * REACH.y - sprite.y;
  const speed = Math.random() < 0.3 ? 0 : SPEED / (Math.hypot(x, y) || 1);
  sprite.velocityX = x * speed;
  sprite.velocityY = y * speed;
  sprite.faceToward(x, y);
  sprite.play(speed ? "walk" : "idle");
}
