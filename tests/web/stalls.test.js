// Requests that stop arriving, and those that are only slow. All wait at once, in real time.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { test } from "node:test";
import { SITE } from "../../xtask/web/scripts/site.js";
import { useSite } from "./support/browser.js";
import { elsewhere } from "./support/servers.js";

const open = useSite();
const OPEN = { "Access-Control-Allow-Origin": "*", "Cache-Control": "no-store" };
const town = (url) => readFileSync(join(SITE, "packs/town", basename(url)));

const whole = ({ url }, response) => response.writeHead(200, OPEN).end(town(url));
const silent = () => {};
const half = (_, response) => response.writeHead(200, OPEN).write(Buffer.alloc(2000));

/** Takes longer than all the tries of a stalled request would. */
async function slow({ url }, response) {
  const [bytes, pieces] = [town(url), 11];
  const size = Math.ceil(bytes.length / pieces);
  response.writeHead(200, OPEN);
  for (let at = 0; at < pieces; at++) {
    response.write(bytes.subarray(at * size, (at + 1) * size));
    await new Promise((wake) => setTimeout(wake, 4000));
  }
  response.end();
}

function outcome([entry, how, origin]) {
  const url = `${origin}/pack.sdoll`;
  const attempt = async ({ Character, init, loadPack }) => {
    if (how === "wasm") await init(`${origin}/engine.wasm`);
    const options = how === "deaf" ? { fetch: (url) => fetch(url) } : {};
    const pack = await loadPack(how === "response" ? await fetch(url) : url, options);
    return (await new Character(pack).portrait()).width;
  };
  return import(`/spritedoll/${entry}.js`).then(attempt).catch((error) => error.message);
}

test("a request that stalls is made again and then fails, and a slow one is not cut off", async (t) => {
  let [asked, slowly] = [0, 0];
  const isIndex = ({ url }) => url.endsWith(".sdoll");
  const stalled = (file) => new RegExp(`${file}: nothing arrived for 30 seconds`);
  const cases = [
    ["index", "url", silent, stalled("pack.sdoll")],
    ["tools/tools", "url", half, stalled("pack.sdoll")],
    ["index", "deaf", half, stalled("pack.sdoll")],
    ["index", "response", half, stalled("pack.sdoll")],
    ["index", "wasm", half, stalled("engine.wasm")],
    ["tools/tools", "wasm", silent, stalled("engine.wasm")],
    ["index", "url", (...both) => (isIndex(both[0]) ? whole : half)(...both), stalled("sdpx")],
    ["index", "url", (...both) => (asked++ === 0 ? half : whole)(...both), /^28$/],
    ["index", "url", (...both) => (isIndex(both[0]) && ++slowly ? slow : whole)(...both), /^28$/],
  ];
  const pages = [];
  while (pages.length < cases.length) pages.push(await open());
  await Promise.all(
    cases.map(async ([entry, how, answer, expected], at) => {
      const got = await pages[at].evaluate(outcome, [entry, how, await elsewhere(t, answer)]);
      assert.match(String(got), expected, `case ${at}: ${got}`);
    }),
  );
  assert.equal(slowly, 1);
});
