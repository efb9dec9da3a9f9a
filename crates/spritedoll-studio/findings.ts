import type { Problem } from "spritedoll/tools";
import type { Answer, Request } from "./check-worker.js";
import { count, fillList, find, make, saveFile } from "./dom.js";
import { messageOf } from "./notice.js";
import type { Opened } from "./sources.js";

/** Of one kind. Art with gaps can have tens of thousands. */
const MOST_LISTED = 200;

function describe({ file, line, message, remedy }: Problem): HTMLElement {
  const place = line === null ? file : `${file}:${String(line)}`;
  return make("li", {}, make("code", {}, place), make("p", {}, message), make("small", {}, remedy));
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
  #worker: Worker | undefined;

  constructor() {
    find("button", "show-findings").onclick = () => {
      this.open();
    };
  }

  /** Nothing is checked yet, since for a split bundle that fetches all of it. */
  about(opened: Opened): void {
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#opened = opened;
    this.#badge.hidden = true;
    find("div", "problems").replaceChildren();
    find("div", "guess").hidden = !opened.guess;
    fillList(find("ul", "guess-notes"), opened.guess?.notes ?? []);
    find("button", "get-manifest").onclick = () => {
      saveFile("pack.toml", opened.guess?.manifest ?? "");
    };
  }

  open(): void {
    find("dialog", "findings").showModal();
    this.check();
  }

  check(): void {
    if (!this.#opened || this.#worker) return;
    const worker = (this.#worker = new Worker(new URL("check-worker.js", import.meta.url), {
      type: "module",
    }));
    const finish = (answer: Answer) => {
      worker.terminate();
      if (worker === this.#worker) this.#show(answer);
    };
    this.#summary.textContent = "Checking every image…";
    worker.onmessage = ({ data }: MessageEvent<Answer>) => {
      finish(data);
    };
    worker.onerror = () => {
      finish("its script did not run");
    };
    this.#opened.recipe().then(
      (recipe) => {
        worker.postMessage({
          ...recipe,
          tools: import.meta.resolve("spritedoll/tools"),
        } satisfies Request);
      },
      (error: unknown) => {
        finish(messageOf(error));
      },
    );
  }

  #show(answer: Answer): void {
    if (typeof answer === "string") {
      this.#summary.textContent = `The check could not be made: ${answer}`;
      this.#worker = undefined;
      return;
    }
    const errors = answer.filter(({ severity }) => severity === "error").length;
    const tally = `${count(errors, "error")} and ${count(answer.length - errors, "warning")}.`;
    const pack = this.#opened?.pack;
    this.#summary.textContent =
      pack instanceof Error
        ? `The pack did not load: ${errors > 0 ? tally : pack.message}`
        : answer.length > 0
          ? tally
          : "Nothing is wrong with this pack.";
    this.#badge.textContent = String(answer.length);
    this.#badge.hidden = answer.length === 0;
    this.#badge.classList.toggle("error", errors > 0);
    find("div", "problems").replaceChildren(...group(answer));
  }
}
