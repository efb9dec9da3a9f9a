import { type Problem, writeBundle } from "spritedoll/tools";
import { inBackground } from "./background.js";
import { count, find } from "./dom.js";
import { listsOf } from "./finding-lists.js";
import { type LeftOut, leftOut } from "./left-out.js";
import type { LaidMod } from "./mods.js";
import { messageOf } from "./notice.js";
import type { Opened } from "./sources.js";

interface Subject {
  readonly opened: Opened;
  readonly mods: readonly LaidMod[];
}

/** The bundles of the mods that are laid, at paths that no art has. */
function modFiles(mods: readonly LaidMod[]) {
  const laid = mods.flatMap(({ pack }) => (pack instanceof Error ? [] : [pack]));
  return Promise.all(
    laid.map(async (pack, at) => [`mod ${String(at + 1)}.sdoll`, await writeBundle(pack)] as const),
  );
}

function summary({ opened, mods }: Subject, problems: readonly Problem[], unused: number): string {
  const errors = problems.filter(({ severity }) => severity === "error").length;
  const tally = `${count(errors, "error")} and ${count(problems.length - errors, "warning")}.`;
  if (opened.pack instanceof Error)
    return `The pack did not load: ${errors > 0 ? tally : messageOf(opened.pack)}`;
  const lines = [
    ...(problems.length > 0 ? [tally] : []),
    ...(unused > 0 ? [`${count(unused, "file")} ${unused === 1 ? "was" : "were"} left out.`] : []),
    ...mods.flatMap(({ pack }) => (pack instanceof Error ? [pack.message] : [])),
  ];
  return lines.join(" ") || "Nothing is wrong with this pack.";
}

/** What `spritedoll check` finds in the pack opened last, whether or not it loaded. */
export class Findings {
  readonly #summary = find("p", "finding-summary");
  readonly #badge = find("span", "finding-count");
  #subject: Subject | undefined;
  /** Stops the check of that pack; missing until one is asked for. */
  #stop: (() => void) | undefined;

  constructor() {
    find("button", "show-findings").onclick = () => {
      this.open();
    };
  }

  /** Nothing is checked yet, since for a split bundle that fetches all of it. */
  about(opened: Opened, mods: readonly LaidMod[] = []): void {
    this.#stop?.();
    this.#stop = undefined;
    this.#subject = { opened, mods };
    this.#badge.hidden = true;
    find("h2", "findings-title").textContent = `Check of ${opened.name}`;
    find("div", "problems").replaceChildren();
  }

  open(): void {
    find("dialog", "findings").showModal();
    this.check();
  }

  check(): void {
    const subject = this.#subject;
    if (!subject || this.#stop) return;
    this.#stop = () => undefined;
    const { pack } = subject.opened;
    const failure = pack instanceof Error ? `${messageOf(pack)}\n` : "";
    this.#summary.textContent = `${failure}Checking every image…`;
    this.#run(subject).catch((error: unknown) => {
      if (subject !== this.#subject) return;
      this.#summary.textContent = `${failure}The check could not be made: ${messageOf(error)}`;
      this.#stop = undefined;
    });
  }

  async #run(subject: Subject): Promise<void> {
    const [sources, mods] = [await subject.opened.sources(), await modFiles(subject.mods)];
    if (subject !== this.#subject) return;
    const options = { ...sources.options, mods: mods.map(([path]) => path) };
    const job = inBackground({ task: "check", files: [...sources.files, ...mods], options });
    this.#stop = job.stop;
    const { problems, ignored } = await job.answer;
    this.#show(subject, problems, leftOut(subject.opened, sources, ignored));
  }

  #show(subject: Subject, problems: readonly Problem[], unused: readonly LeftOut[]): void {
    const findings = [
      ...problems.map(({ severity, code, file, line, message, remedy }) => ({
        kind: `${severity}: ${code}`,
        isError: severity === "error",
        place: line === null ? file : `${file}:${String(line)}`,
        message,
        remedy,
      })),
      ...unused.map((it) => ({ ...it, kind: "left out", isError: false, place: it.file })),
    ];
    this.#summary.textContent = summary(subject, problems, unused.length);
    this.#badge.textContent = String(findings.length);
    this.#badge.hidden = findings.length === 0;
    this.#badge.classList.toggle(
      "error",
      findings.some(({ isError }) => isError),
    );
    find("div", "problems").replaceChildren(...listsOf(findings));
  }
}
