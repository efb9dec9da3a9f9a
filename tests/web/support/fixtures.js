// Adds to the site what only the tests and the benchmark need.

import { cpSync } from "node:fs";
import { join } from "node:path";
import { Loader } from "spritedoll/tools";
import { filesIn, PACKS, publishPack } from "../../../xtask/web/scripts/packs.js";
import { SITE } from "../../../xtask/web/scripts/site.js";
import { LPC, needsArt } from "./art.js";

cpSync("tests/web/page", join(SITE, "tests"), { recursive: true });
cpSync("node_modules/phaser3/dist/phaser.esm.min.js", join(SITE, "vendor/phaser3.js"));
if (!needsArt.skip) {
  const files = [["pack.toml", join(PACKS, "lpc-revised/pack.toml")], ...filesIn(LPC, "art/")];
  await publishPack("lpc-revised", (await Loader.fromFiles(files, { art: "art" })).load());
}
