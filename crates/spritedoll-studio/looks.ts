// The last look made with each pack. They last as long as the tab does, through any reload.

import { linkTo } from "./address.js";
import type { Editor } from "./editor.js";
import type { Origin } from "./sources.js";
import { Stored } from "./stored.js";

const links = new Stored<string>("studio", () => sessionStorage);

/** Keeps a link for a pack that is not open. */
export function keepLink(name: string, link: string): void {
  links.set(`name ${name}`, link);
}

export function keepLook(editor: Editor): void {
  const link = linkTo(editor);
  keepLink(editor.origin.name, link);
  links.set(`place ${editor.origin.place}`, link);
}

/** The link last made with a pack of this name or, if its name has been edited, from this place. */
export function keptLink({ name, place }: Origin): string | undefined {
  return links.get(`name ${name}`) ?? links.get(`place ${place}`);
}

/** The address lags behind the look, so a page that is left in between notes what it stood for. */
export function keepAddress(editor: Editor): void {
  links.set("meant", linkTo(editor));
}

/** The address, or what it would have become had the page not been reloaded. */
export function meantAddress(): string {
  const [entry] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  if (entry?.type !== "reload") links.set("meant", "");
  return links.get("meant") || location.href;
}
