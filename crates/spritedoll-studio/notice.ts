// The one line that tells what has just happened.

import { find } from "./dom.js";
import { forThisPage } from "./wording.js";

const notice = find("div", "notice");
const DURATIONS = { news: 4000, error: 12_000, busy: undefined };
let timer: number | undefined;

export function say(text: string, kind: keyof typeof DURATIONS = "news"): void {
  // All that is outside a modal dialog is inert, and lies behind it.
  const parent = document.querySelector("dialog[open]") ?? document.body;
  if (notice.parentElement !== parent) parent.append(notice);
  notice.textContent = text;
  notice.className = kind;
  clearTimeout(timer);
  if (DURATIONS[kind]) timer = setTimeout(() => (notice.textContent = ""), DURATIONS[kind]);
}

export function messageOf(error: unknown): string {
  return forThisPage(error instanceof Error ? error.message : String(error));
}

export function report(error: unknown): void {
  say(messageOf(error), "error");
}

/** Shows `text` while work that may hold up the page is done. */
export async function whileSaying<T>(text: string, work: () => Promise<T> | T): Promise<T> {
  say(text, "busy");
  await new Promise((painted) => setTimeout(painted, 30));
  try {
    return await work();
  } finally {
    if (notice.textContent === text) say("");
  }
}
