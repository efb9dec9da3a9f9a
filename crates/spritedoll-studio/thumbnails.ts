import { report } from "./notice.js";

interface Job {
  /** What the picture depends on. */
  readonly inputs: readonly unknown[];
  /** Gives nothing for a blank. */
  readonly draw: () => Promise<HTMLCanvasElement> | undefined;
  isStarted?: boolean;
}

/** Draws only the thumbnails in sight, so that a large split bundle is fetched as it is browsed. */
export class Thumbnails {
  readonly #jobs = new Map<Element, Job>();
  readonly #visible = new WeakSet<Element>();
  readonly #observer = new IntersectionObserver((entries) => {
    for (const { target, isIntersecting } of entries) {
      if (isIntersecting) this.#visible.add(target);
      else this.#visible.delete(target);
      this.#start(target as HTMLCanvasElement).catch(report);
    }
  });

  /** The old picture stays until the new one is ready. */
  show(canvas: HTMLCanvasElement, inputs: Job["inputs"], draw: Job["draw"]): void {
    const old = this.#jobs.get(canvas);
    if (old?.inputs.every((input, at) => input === inputs[at])) return;
    this.#jobs.set(canvas, { inputs, draw });
    this.#observer.observe(canvas);
    this.#start(canvas).catch(report);
  }

  /** Blanks them all, as the next pack may have items of the same names. */
  clear(): void {
    for (const canvas of this.#jobs.keys()) {
      (canvas as HTMLCanvasElement).width = 1;
      this.#observer.unobserve(canvas);
    }
    this.#jobs.clear();
  }

  /** Forgets the canvases that have left the page. */
  sweep(): void {
    for (const canvas of this.#jobs.keys()) {
      if (canvas.isConnected) continue;
      this.#jobs.delete(canvas);
      this.#observer.unobserve(canvas);
    }
  }

  async #start(canvas: HTMLCanvasElement): Promise<void> {
    const job = this.#jobs.get(canvas);
    if (!job || job.isStarted || !this.#visible.has(canvas)) return;
    job.isStarted = true;
    const picture = await job.draw()?.catch(() => {
      // The stage and the check say why. It is tried again at the next change.
      if (this.#jobs.get(canvas) === job) this.#jobs.set(canvas, { ...job, inputs: [{}] });
      canvas.width = 1;
      return undefined;
    });
    if (this.#jobs.get(canvas) !== job) return;
    canvas.width = picture?.width ?? 1;
    canvas.height = picture?.height ?? 1;
    if (picture) canvas.getContext("2d")?.drawImage(picture, 0, 0);
  }
}
