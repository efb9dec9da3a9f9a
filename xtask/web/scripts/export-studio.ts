// Copies the built studio into the folder named on the command line.

import { cpSync, existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { SITE } from "./site.js";

const [out] = process.argv.slice(2);
if (out === undefined) throw new Error("name the folder to write the studio into");
const pack = resolve(out, "pack.sdoll");
// A pack that is already there is the team's own.
const hasPack = existsSync(pack);
cpSync(join(SITE, "studio"), out, {
  recursive: true,
  filter: (_, to) => !(hasPack && resolve(to) === pack),
});
console.log(
  `Wrote the studio into ${out}. It opens ${pack}, which ${hasPack ? "was kept" : "is the demo's; replace it with yours"}.`,
);
