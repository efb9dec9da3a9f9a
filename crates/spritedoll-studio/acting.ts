import { Face, type Pack, type Pose } from "spritedoll/tools";
import { find, make } from "./dom.js";

/** A timer cannot wait for centuries, as a face with no clocks asks. In milliseconds. */
const LONGEST_WAIT = 60_000;

/** The choice of expression and the talk button, and the time by which the preview blinks. */
export class Acting {
  readonly #expressions = find("select", "expression");
  readonly #talk = find("button", "talk");
  readonly #onChange: () => void;
  #pack: Pack | undefined;
  #face: Face | undefined;
  #isPlaying = false;
  #timer: number | undefined;

  /** `play` is called when the doll is told to talk, which a paused preview cannot show. */
  constructor(onChange: () => void, play: () => void) {
    this.#onChange = onChange;
    this.#expressions.onchange = () => {
      this.#restart();
    };
    this.#talk.onclick = () => {
      this.#talk.ariaPressed = String(!this.#isTalking);
      if (this.#isTalking) play();
      this.#restart();
    };
  }

  /** What to add to a pose. While paused, the clocks are at rest. */
  get pose(): Pose {
    return this.#isPlaying ? { face: this.#face } : { expression: this.#expressions.value };
  }

  /** An edited pack keeps the expression, if it still has it. */
  load(pack: Pack): void {
    if (pack === this.#pack) return;
    this.#pack = pack;
    const chosen = this.#expressions.value;
    const options = ["", ...pack.expressions].map((value) =>
      make("option", { value, selected: value === chosen }, value || "No expression"),
    );
    this.#expressions.replaceChildren(...options);
    this.#expressions.hidden = pack.expressions.length === 0;
    this.#talk.hidden = !pack.canTalk;
    this.#face ??= new Face();
    this.#direct();
  }

  setPlaying(isPlaying: boolean): void {
    if (isPlaying === this.#isPlaying) return;
    this.#isPlaying = isPlaying;
    if (this.#face) this.#restart();
  }

  get #isTalking(): boolean {
    return this.#talk.ariaPressed === "true";
  }

  #restart(): void {
    this.#direct();
    this.#onChange();
  }

  /** Passes the controls on to the face, and waits for its next change. */
  #direct(): void {
    const [face, pack] = [this.#face, this.#pack];
    clearTimeout(this.#timer);
    if (!face || !pack) return;
    face.expression = this.#expressions.value;
    face.talking = this.#isTalking;
    if (!this.#isPlaying) return;
    const wait = Math.min(Math.ceil(face.quietTime(pack)), LONGEST_WAIT);
    this.#timer = setTimeout(() => {
      face.advance(wait);
      this.#restart();
    }, wait);
  }
}
