import type { Problem } from "spritedoll/tools";
import { inBackground } from "./background.js";
import { count, find, make } from "./dom.js";
import { messageOf } from "./notice.js";
import type { Opened } from "./sources.js";
import { forThisPage } from "./wording.js";

/** Of one kind. Art with gaps can have tens of thousands. */
const MOST_LISTED = 200;

function describe({ file, line, message, remedy }: Problem): HTMLElement {
  const place = line === null ? file : `${file}:${String(line)}`;
  return make(
    "li",
    {},
    make("code", {}, place),
    make("p", {}, message),
    make("small", {}, forThisPage(remedy)),
  );
}

function group(problems: readonly Problem[]): HTMLElement[] {
  const kindOf = ({ severity, code }: Problem) => `${severity}: ${code}`;
  return Array.from(new Set(problems.map(kindOf)), (kind) => {
    const all = problems.filter((problem) => kindOf(problem) === kind);
    const list = make("ul", {}, ...all.slice(0, MOST_LISTED).map(describe));
    if (all.length > MOST_LISTED)
      list.append(
        make(
          "li",
          {},
          `…and ${String(all.length - MOST_LISTED)} more, which \`spritedoll check\` lists.`,
        ),
      );
    const title = make(
      "summary",
      {},
      kind,
      " ",
      make("span", { className: "badge" }, String(all.length)),
    );
    const isError = all[0]?.severity === "error";
    return make(
      "details",
      { open: isError || problems.length <= 10, className: isError ? "error" : "" },
      title,
      list,
    );
  });
}

/** What `spritedoll check` finds in the pack opened last, whether or not it loaded. */
export class Findings {
  readonly #summary = find("p", "finding-summary");
  readonly #badge = find("span", "finding-count");
  #opened: Opened | undefined;
  /** Stops the check of that pack; missing until one is asked for. */
  #stop: (() => void) | undefined;

  constructor() {
    find("button", "show-findings").onclick = () => {
      this.open();
    };
  }

  /** Nothing is checked yet, since for a split bundle that fetches all of it. */
  about(opened: Opened): void {
    this.#stop?.();
    this.#stop = undefined;
    this.#opened = opened;
    this.#badge.hidden = true;
    find("div", "problems").replaceChildren();
  }

  open(): void {
    find("dialog", "findings").showModal();
    this.check();
  }

  check(): void {
    const opened = this.#opened;
    if (!opened || this.#stop) return;
    this.#stop = () => undefined;
    this.#summary.textContent = "Checking every image…";
    this.#run(opened).catch((error: unknown) => {
      if (opened !== this.#opened) return;
      this.#summary.textContent = `The check could not be made: ${messageOf(error)}`;
      this.#stop = undefined;
    });
  }

  async #run(opened: Opened): Promise<void> {
    const files = await opened.files();
    if (opened !== this.#opened) return;
    const job = inBackground({ task: "check", files });
    this.#stop = job.stop;
    this.#show(await job.answer);
  }

  #show(answer: readonly Problem[]): void {
    const errors = answer.filter(({ severity }) => severity === "error").length;
    const tally = `${count(errors, "error")} and ${count(answer.length - errors, "warning")}.`;
    const pack = this.#opened?.pack;
    this.#summary.textContent =
      pack instanceof Error
        ? `The pack did not load: ${errors > 0 ? tally : messageOf(pack)}`
        : answer.length > 0
          ? tally
          : "Nothing is wrong with this pack.";
    this.#badge.textContent = String(answer.length);
    this.#badge.hidden = answer.length === 0;
    this.#badge.classList.toggle("error", errors > 0);
    find("div", "problems").replaceChildren(...group(answer));
  }
}
