import { Character, explain, layerImages, type Rect } from "spritedoll/tools";
import { Acting } from "./acting.js";
import { Choices } from "./choices.js";
import { find } from "./dom.js";
import type { Editor } from "./editor.js";
import { showFilled, showLayers } from "./exploded.js";
import { measure } from "./measure.js";
import { report } from "./notice.js";
import { paint, union, zoomToFit } from "./pictures.js";
import { Playback } from "./playback.js";

/** Art pixels kept clear round the figure. */
const MARGIN = 4;

/** A look and an action whose art has arrived. */
interface Shot {
  readonly character: Character;
  readonly mount: Character | undefined;
  readonly action: string;
  readonly direction: string;
  readonly frameCount: number;
  /** What the large picture shows. */
  readonly view: Rect;
  /** What the small ones show. */
  readonly drawn: Rect;
  readonly turns: readonly (readonly [direction: string, canvas: HTMLCanvasElement])[];
}

function grown({ x, y, width, height }: Rect, by: number): Rect {
  return { x: x - by, y: y - by, width: width + 2 * by, height: height + 2 * by };
}

/** The animated preview, with its actions and directions. */
export class Stage {
  readonly #figure = find("canvas", "figure");
  readonly #backdrop = find("div", "backdrop");
  readonly #actions = new Choices(find("div", "actions"));
  readonly #directions = new Choices(find("div", "directions"), { pictures: true });
  readonly #acting = new Acting(
    () => {
      this.#draw();
    },
    () => {
      this.#playback.resume();
    },
  );
  readonly #playback: Playback = new Playback(
    () => {
      this.#draw();
    },
    (isPlaying) => {
      this.#acting.setPlaying(isPlaying);
    },
  );
  #shot: Shot | undefined;
  #latest = 0;
  #isExploded = false;

  constructor() {
    new ResizeObserver(() => {
      this.#draw();
    }).observe(this.#backdrop);
    const explode = find("button", "explode");
    explode.onclick = () => {
      this.#isExploded = !this.#isExploded;
      explode.ariaPressed = String(this.#isExploded);
      this.#figure.hidden = this.#isExploded;
      find("div", "exploded").hidden = !this.#isExploded;
      this.#draw();
    };
  }

  /** Shows nothing, so that no picture is taken for one of another pack or action. */
  clear(): void {
    this.#shot = undefined;
    find("p", "filled").replaceChildren();
    for (const canvas of document.querySelectorAll<HTMLCanvasElement>(".stage canvas"))
      canvas.width = 0;
  }

  /** What was shown plays on until the new look has arrived whole. */
  async show(editor: Editor): Promise<void> {
    const { character, mount, pack, action, clip, direction } = editor;
    const turn = ++this.#latest;
    const choice = (kind: "action" | "direction", name: string) => ({
      key: name,
      label: name,
      chosen: name === editor[kind],
      choose: () => {
        editor.pose({ [kind]: name });
      },
    });
    this.#actions.set(pack.actions.map(({ name }) => choice("action", name)));
    const turns = this.#directions
      .set((clip?.directions ?? []).map((name) => choice("direction", name)))
      .map(([{ key }, { canvas }]) => [key, canvas] as const);

    find("div", "directions").hidden = pack.directions.length < 2;
    this.#playback.load(clip);
    this.#backdrop.ariaBusy = "true";
    let shot: Shot | undefined;
    try {
      if (action === undefined || !clip)
        throw new Error("This pack has no actions, so it has no characters to show.");
      const drawn = await measure(character, action, mount);
      // The plain body's cell holds the zoom steady while things are tried on.
      const view = union([grown(drawn, MARGIN), new Character(pack).cell(action)]);
      shot = {
        character,
        mount,
        action,
        direction,
        frameCount: clip.frameCount,
        view,
        drawn,
        turns,
      };
    } finally {
      if (turn === this.#latest) {
        this.#shot = shot;
        if (shot) this.#acting.load(pack);
        else this.clear();
        this.#draw();
        this.#backdrop.ariaBusy = "false";
      }
    }
  }

  #draw(): void {
    const shot = this.#shot;
    // While the next action is on its way, its frames are counted over this one.
    if (shot) this.#drawFrame(shot, this.#playback.frame % shot.frameCount).catch(report);
  }

  async #drawFrame(shot: Shot, frame: number): Promise<void> {
    const { character, mount, action, direction, view, drawn, turns } = shot;
    const pose = { action, direction, frame, mount, ...this.#acting.pose };
    for (const [facing, canvas] of turns) {
      const picture = await character.image({ ...pose, direction: facing });
      if (shot !== this.#shot) return;
      paint(canvas, drawn, picture);
      if (facing === direction) paint(this.#figure, view, picture);
    }
    zoomToFit(this.#figure, this.#backdrop.clientWidth, this.#backdrop.clientHeight);
    const reasons = explain(character, pose);
    showFilled(reasons, character.pack);
    if (!this.#isExploded) return;
    const layers = await layerImages(character, pose);
    if (shot === this.#shot) showLayers(layers, reasons, drawn, character.pack);
  }
}
