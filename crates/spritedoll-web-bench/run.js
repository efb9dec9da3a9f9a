// Times a crowd in headless Chromium beside other ways to draw it. See docs/web.md for the method.

import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { cpus } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { Loader } from "spritedoll/tools";
import { filesIn, PACKS, publishPack } from "../../xtask/web/scripts/packs.js";
import { SITE } from "../../xtask/web/scripts/site.js";
import { launch, serve } from "../../tests/web/support/browser.js";

const FOLDER = "crates/spritedoll-web-bench";
/** Characters, timed frames, and the most that ours may take of `drawimage-trimmed`'s time. */
const SIZES = [
  [20, 121, 1.25],
  [1000, 21, 1 / 5],
  [10_000, 9, 1 / 5],
];
const { values: options } = parseArgs({
  options: { json: { type: "boolean" }, renderers: { type: "string" } },
});

function table(rows) {
  const lines = rows.map(
    (row) =>
      `| ${row.characters} | ${row.renderer} | ${row.first_ms.toFixed(0)} | ${row.median_ms.toFixed(2)} | ${row.times_ours.toFixed(2)} | ${row.difference} |`,
  );
  const targets = rows
    .filter(({ renderer }) => renderer === "drawimage-trimmed")
    .map(({ characters, times_ours }) => {
      const [share, most] = [1 / times_ours, SIZES.find(([count]) => count === characters)[2]];
      return `| ${characters}: over drawimage-trimmed | ≤ ${most} | ${share.toFixed(2)} | ${share <= most ? "met" : "MISSED"} |`;
    });
  return [
    "| characters | renderer | first ms | median ms | times spritedoll's | largest difference |",
    "|--:|---|--:|--:|--:|--:|",
    ...lines,
    "\n| target | needs | measured | |\n|---|--:|--:|---|",
    ...targets,
  ].join("\n");
}

const art = join(PACKS, "town/people");
cpSync(FOLDER, join(SITE, "bench"), { recursive: true });
cpSync(art, join(SITE, "bench/art"), { recursive: true });
await publishPack(
  "benchmark",
  (await Loader.fromFiles([["pack.toml", `${FOLDER}/pack.toml`], ...filesIn(art)])).load(),
);

const [server, browser] = [await serve(), await launch()];
try {
  const results = [];
  console.error(`Chromium ${browser.version()}; ${cpus().length} x ${cpus()[0].model}`);
  for (const [count, rounds] of SIZES) {
    console.error(`measuring ${count}`);
    const page = await browser.newPage();
    await page.goto(`${server.url}bench/`);
    const args = JSON.stringify([count, rounds, options.renderers?.split(",")]);
    results.push(
      ...(await page.evaluate(`import("./measure.js").then((it) => it.measure(...${args}))`)),
    );
    await page.close();
  }
  console.log(options.json ? JSON.stringify(results, null, 2) : table(results));
  assert(
    results.every(({ difference }) => difference <= 2),
    "the pictures differ, so the times cannot be compared",
  );
} finally {
  server.close();
  await browser.close();
}
