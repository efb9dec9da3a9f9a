import { cpSync } from "node:fs";
import { basename, join } from "node:path";
import { buildPages, SITE } from "./site.js";

/** Makes the site's `studio` folder, which needs nothing outside itself. */
export function buildStudio(): void {
  buildPages("studio");
  cpSync("npm/dist", join(SITE, "studio/spritedoll"), {
    recursive: true,
    filter: (path) => !/^runtime|^index\.|\.d\.ts$/.test(basename(path)),
  });
  cpSync(join(SITE, "packs/town.sdoll"), join(SITE, "studio/pack.sdoll"));
}
