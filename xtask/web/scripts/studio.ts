// Makes the site's `studio` folder, which needs nothing outside itself.

import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { writeBundle } from "spritedoll/tools";
import { loadFolder } from "./packs.js";
import { buildPages, NPM, SITE } from "./site.js";

buildPages("crates/spritedoll-studio", "studio");
cpSync(join(NPM, "dist/tools"), join(SITE, "studio/spritedoll"), {
  recursive: true,
  filter: (path) => !path.endsWith(".d.ts"),
});
writeFileSync(join(SITE, "studio/pack.sdoll"), await writeBundle(await loadFolder("town")));
