// The last look made with each pack. They last as long as the tab does, through any reload.

import { linkTo } from "./address.js";
import type { Editor } from "./editor.js";
import type { Origin } from "./sources.js";

const KEY = `spritedoll studio ${location.pathname}`;

/** Browsers refuse storage to some frames and in some private windows. */
function attempt<T>(use: (storage: Storage) => T): T | undefined {
  try {
    return use(sessionStorage);
  } catch {
    return undefined;
  }
}

const saved = attempt((storage) => JSON.parse(storage.getItem(KEY) ?? "[]") as [string, string][]);
const links = new Map(saved);

function store(key: string, link: string): void {
  links.set(key, link);
  attempt((storage) => {
    storage.setItem(KEY, JSON.stringify([...links]));
  });
}

/** Keeps a link for a pack that is not open. */
export function keepLink(name: string, link: string): void {
  store(`name ${name}`, link);
}

export function keepLook(editor: Editor): void {
  const link = linkTo(editor);
  keepLink(editor.origin.name, link);
  store(`place ${editor.origin.place}`, link);
}

/** The link last made with a pack of this name or, if its name has been edited, from this place. */
export function keptLink({ name, place }: Origin): string | undefined {
  return links.get(`name ${name}`) ?? links.get(`place ${place}`);
}

/** The address lags behind the look, so a page that is left in between notes what it stood for. */
export function keepAddress(editor: Editor): void {
  store("address", location.href);
  store("meant", linkTo(editor));
}

/** The address, or what it would have become had the page not been reloaded. */
export function meantAddress(): string {
  const [entry] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  const isReloaded = entry?.type === "reload" && links.get("address") === location.href;
  return (isReloaded ? links.get("meant") : undefined) ?? location.href;
}
