// Fills the site: the package, the demo's pack, and the examples that use them.

import { cpSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { loadFolder, publishPack } from "./packs.js";
import { buildPages, NPM, SITE } from "./site.js";

rmSync(join(SITE, "spritedoll"), { recursive: true, force: true });
cpSync(join(NPM, "dist"), join(SITE, "spritedoll"), { recursive: true });
await publishPack("town", await loadFolder("town"));
for (const file of ["pixi.js/dist/pixi.min.mjs", "phaser/dist/phaser.esm.min.js"]) {
  cpSync(join("node_modules", file), join(SITE, "vendor", basename(file)));
}
buildPages("examples/web", "examples");
