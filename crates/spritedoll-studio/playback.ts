import type { Clip } from "spritedoll/tools";
import { find } from "./dom.js";

/** How long an action that ends rests on its last frame before it plays again, in milliseconds. */
const REST = 600;

/** The play button and the scrubber, which between them say which frame is shown. */
export class Playback {
  readonly #button = find("button", "play");
  readonly #scrubber = find("input", "frame");
  readonly #onFrame: () => void;
  readonly #onPlay: (isPlaying: boolean) => void;
  #clip: Clip | undefined;
  #step = 0;
  #frame = 0;
  #isPlaying = false;
  #timer: number | undefined;

  constructor(onFrame: () => void, onPlay: (isPlaying: boolean) => void) {
    this.#onPlay = onPlay;
    this.#onFrame = onFrame;
    this.#button.onclick = () => {
      this.#play(!this.#isPlaying);
    };
    this.#scrubber.oninput = () => {
      this.#play(false);
      const frame = this.#scrubber.valueAsNumber;
      this.#step = Math.max(0, this.#clip?.steps.findIndex((step) => step.frame === frame) ?? 0);
      this.#show(frame);
    };
    this.#play(!matchMedia("(prefers-reduced-motion: reduce)").matches);
  }

  get frame(): number {
    return this.#frame;
  }

  /** The same clip plays on undisturbed. */
  load(clip: Clip | undefined): void {
    if (clip === this.#clip) return;
    this.#clip = clip;
    this.#scrubber.max = String((clip?.frameCount ?? 1) - 1);
    this.#goTo(0);
  }

  resume(): void {
    if (!this.#isPlaying) this.#play(true);
  }

  #play(isPlaying: boolean): void {
    this.#isPlaying = isPlaying;
    this.#button.ariaLabel = isPlaying ? "Pause" : "Play";
    this.#button.classList.toggle("playing", isPlaying);
    this.#onPlay(isPlaying);
    this.#schedule();
  }

  #goTo(step: number): void {
    this.#step = step;
    this.#show(this.#clip?.steps[step]?.frame ?? 0);
    this.#schedule();
  }

  #schedule(): void {
    clearTimeout(this.#timer);
    const { steps = [], end } = this.#clip ?? {};
    if (!this.#isPlaying || steps.length < 2) return;
    const next = (this.#step + 1) % steps.length;
    const rest = next === 0 && end !== undefined ? REST : 0;
    this.#timer = setTimeout(
      () => {
        this.#goTo(next);
      },
      (steps[this.#step]?.duration ?? 0) + rest,
    );
  }

  #show(frame: number): void {
    this.#frame = frame;
    this.#scrubber.value = String(frame);
    find("span", "frame-number").textContent =
      `${String(frame + 1)} / ${String(this.#clip?.frameCount ?? 1)}`;
    this.#onFrame();
  }
}
