// Fills the site: the package, the demo's pack, and the pages that use them.

import { cpSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { Loader } from "spritedoll/tools";
import { buildPages, filesIn, PACKS, publishPack, SITE } from "./site.js";
import { buildStudio } from "./studio.js";

rmSync(join(SITE, "spritedoll"), { recursive: true, force: true });
cpSync("npm/dist", join(SITE, "spritedoll"), { recursive: true });
await publishPack("town", (await Loader.fromFiles(filesIn(join(PACKS, "town")))).load());
for (const file of ["pixi.js/dist/pixi.min.mjs", "phaser/dist/phaser.esm.min.js"]) {
  cpSync(join("node_modules", file), join(SITE, "vendor", basename(file)));
}
buildPages("examples");
buildStudio();
