// Times a crowd in headless Chromium beside other ways to draw it. See docs/web.md for the method.

import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { cpus } from "node:os";
import { join } from "node:path";
import { Loader } from "spritedoll/tools";
import { filesIn, PACKS, publishPack } from "../../xtask/web/scripts/packs.js";
import { SITE } from "../../xtask/web/scripts/site.js";
import { launch, serve } from "../../tests/web/support/browser.js";

const FOLDER = "crates/spritedoll-web-bench";
const [COUNT, ROUNDS] = [1000, 9];

const art = join(PACKS, "town/people");
cpSync(FOLDER, join(SITE, "bench"), { recursive: true });
cpSync(art, join(SITE, "bench/art"), { recursive: true });
await publishPack(
  "benchmark",
  (await Loader.fromFiles([["pack.toml", `${FOLDER}/pack.toml`], ...filesIn(art)])).load(),
);

const [server, browser] = [await serve(), await launch()];
try {
  const page = await browser.newPage();
  page.on("console", (message) => message.type() === "log" && console.error(message.text()));
  await page.goto(`${server.url}bench/`);
  const results = await page.evaluate(
    `import("./measure.js").then((it) => it.measure(${COUNT}, ${ROUNDS}))`,
  );
  console.log(
    `${COUNT} characters of 6 layers; Chromium ${browser.version()}; ${cpus().length} x ${cpus()[0].model}\n`,
  );
  console.log(
    "| Way of drawing | First frame, ms | Frame, ms | Times spritedoll's | Largest difference |\n|---|--:|--:|--:|--:|",
  );
  for (const { name, firstMs, ms, ratio, difference } of results) {
    console.log(
      `| ${name} | ${firstMs.toFixed(0)} | ${ms.toFixed(1)} | ${ratio.toFixed(2)} | ${difference} |`,
    );
  }
  assert(
    results.every(({ difference }) => difference <= 2),
    "the pictures differ, so the times cannot be compared",
  );
} finally {
  server.close();
  await browser.close();
}
