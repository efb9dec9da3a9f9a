// What the library and the pages do when requests fail, are redirected or are cached.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { test } from "node:test";
import { SITE } from "../../xtask/web/scripts/site.js";
import { screenshot, useSite } from "./support/browser.js";
import { elsewhere } from "./support/servers.js";

const open = useSite();
const town = (path) => readFileSync(join(SITE, "packs/town", basename(path)));

/** The width of a portrait from the pack at a URL, or the error's message. */
function portrait(page, url) {
  return page.evaluate(async (url) => {
    const { Character, loadPack } = await import("/spritedoll/index.js");
    return loadPack(url)
      .then((pack) => new Character(pack).portrait())
      .then(
        (picture) => picture.width,
        (error) => error.message,
      );
  }, url);
}

const OPEN = { "Access-Control-Allow-Origin": "*", "Cache-Control": "max-age=3600" };

test("art is looked for beside the index after a redirect", async (context) => {
  const origin = await elsewhere(context, ({ url }, response) => {
    if (url === "/latest") response.writeHead(302, { ...OPEN, Location: "/2/pack.sdoll" }).end();
    else if (url.startsWith("/2/")) response.writeHead(200, OPEN).end(town(url));
    else response.writeHead(404, OPEN).end();
  });
  assert((await portrait(await open(), `${origin}/latest`)) > 0);
});

test("an index is never stale, while art comes from the cache", async (context) => {
  const asked = [];
  const origin = await elsewhere(context, ({ url }, response) => {
    asked.push(url);
    response.writeHead(200, OPEN).end(town(url));
  });
  const page = await open();
  await portrait(page, `${origin}/pack.sdoll`);
  assert(asked.splice(0).length > 1);
  await portrait(page, `${origin}/pack.sdoll`);
  assert.deepEqual(asked, ["/pack.sdoll"]);
});

test("a request that fails once is made again", async (context) => {
  const seen = new Set();
  const origin = await elsewhere(context, ({ url }, response) => {
    if (seen.has(url)) response.writeHead(200, OPEN).end(town(url));
    else response.writeHead(503, { ...OPEN, "Cache-Control": "no-store" }).end();
    seen.add(url);
  });
  assert((await portrait(await open(), `${origin}/pack.sdoll`)) > 0);
});

test("a failure names the URL and its likely cause", async (context) => {
  const origin = await elsewhere(context, ({ url }, response) => {
    response.writeHead(200, url === "/page" ? OPEN : {}).end("<html>");
  });
  const page = await open();
  const refused = await portrait(page, `${origin}/pack.sdoll`);
  assert(refused.includes(`${origin}/pack.sdoll`) && refused.includes("Allow-Origin"), refused);
  assert.match(await portrait(page, `${origin}/page`), /\/page: this is not a spritedoll bundle/);
  await page.context().setOffline(true);
  assert.match(await portrait(page, `${origin}/pack.sdoll`), /offline/);
});

test("a scene goes on without art that fails, and is whole once it arrives", async () => {
  const page = await open();
  await page.route("**/*.sdpx", (route) => route.fulfill({ status: 404 }));
  await page.evaluate(async () => {
    const { Character, loadPack, Renderer, Scene } = await import("/spritedoll/index.js");
    const pack = await loadPack("/packs/town/pack.sdoll");
    const [scene, renderer] = [new Scene(pack), new Renderer()];
    scene.insert(new Character(pack));
    globalThis.draws = () =>
      renderer.pass(scene, { x: -50, y: -50, width: 100, height: 100 }).draws.length;
    globalThis.draws();
    while (pack.pending > 0) await new Promise(requestAnimationFrame);
  });
  assert.equal(await page.evaluate("draws()"), 0);
  await page.unrouteAll();
  await page.waitForFunction("draws() > 0");
});

for (const example of ["canvas", "pixi", "phaser"]) {
  test(`the ${example} example outlives art that fails, and says why it cannot load`, async () => {
    const page = await open(`examples/${example}/`, { viewport: { width: 500, height: 400 } });
    let lost;
    await page.route("**/*.sdpx", (route) => {
      lost ??= route.request().url();
      return route.request().url() === lost ? route.fulfill({ status: 404 }) : route.continue();
    });
    const warning = page.waitForEvent("console", (line) => line.text().includes("trying again"));
    await page.reload();
    await warning;
    await page.unrouteAll();
    await page.waitForResponse((response) => response.url() === lost && response.ok());
    const before = await page.screenshot();
    await page.waitForTimeout(500);
    assert(!before.equals(await page.screenshot()), "nothing moves");

    for (const [files, words] of [
      ["**/pack.sdoll", /could not load: cannot read .*pack\.sdoll/],
      ["**/village.js", /could not load: a script/],
    ]) {
      await page.route(files, (route) => route.abort());
      await page.reload();
      await page.getByRole("alert").getByText(words).waitFor();
      await screenshot(page, `${example}-failed`);
      await page.unrouteAll();
    }
    await page.getByRole("link", { name: "Try again" }).click();
    await page.getByRole("alert").waitFor({ state: "detached" });
  });
}

test("the demo says why it cannot load", async () => {
  const page = await open("demo/");
  await page.route("**/*.wasm", (route) => route.fulfill({ status: 503 }));
  await page.reload();
  await page.getByText("The demo could not load").waitFor();
});
