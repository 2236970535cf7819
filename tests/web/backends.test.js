// Which back end draws a page, and what it shows in motion and at rest.
import assert from "node:assert/strict";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { PNG } from "pngjs";
import {
  assertAlike, assertUnlike, difference, exported, nativePicture, open, picture, read, rest, tab, write,
} from "./support.js";

/** @typedef {import("playwright-core").Page} Page */

write({
  "ring.toml": `version = 2
camera = { position = [2, 4, 7], look_at = [0, 0.5, 0] }
object.floor = { shape = "plane", size = [5, 5], texture = "checker" }
object.ring = { shape = "torus", position = [0, 1, 0], rotation = ["90 * turn", 0, 20], color = "#e08030" }
widget.turn = { kind = "slider", label = "Turn", anchor = "top-left" }
`,
});
const ring = exported("ring.toml");

/** @param {Page} page */
const backendOf = (page) => page.evaluate(() => (document.querySelector("canvas")?.getContext("2d") ? "cpu" : "gpu"));

/**
 * Opens the ring after a script has changed the browser.
 * @param {import("node:test").TestContext} test
 * @param {() => void} change
 */
async function openAfter(test, change, address = ring) {
  const page = await tab(test, ring);
  await page.addInitScript(change);
  await page.goto(address);
  await page.evaluate(() => window.turnery.ready);
  return page;
}

function removeWebGl() {
  HTMLCanvasElement.prototype.getContext = new Proxy(HTMLCanvasElement.prototype.getContext, {
    apply: (call, canvas, values) => (values[0] === "2d" ? Reflect.apply(call, canvas, values) : null),
  });
}

function claimHardware() {
  const RENDERER_NAME = 0x9246;
  HTMLCanvasElement.prototype.getContext = new Proxy(HTMLCanvasElement.prototype.getContext, {
    apply: (call, canvas, [kind, options]) => Reflect.apply(call, canvas, [kind, { ...options, failIfMajorPerformanceCaveat: false }]),
  });
  WebGL2RenderingContext.prototype.getParameter = new Proxy(WebGL2RenderingContext.prototype.getParameter, {
    apply: (call, context, values) => (values[0] === RENDERER_NAME ? "A graphics card" : Reflect.apply(call, context, values)),
  });
}

/**
 * Checks which back end draws, that it draws what it does natively, and that the page takes a drag.
 * @param {Page} page
 * @param {string} backend
 * @param {string[]} options
 */
async function assertLiveOn(page, backend, ...options) {
  const shown = await picture(page);
  assert.equal(await backendOf(page), backend);
  assertAlike(shown, nativePicture("ring.toml", "--backend", backend, ...options));
  await page.mouse.move(380, 280);
  await page.mouse.down();
  await page.mouse.move(300, 240);
  assertUnlike(await picture(page), shown);
}

test("where WebGL is software, the CPU draws", async (t) => {
  await assertLiveOn(await open(t, ring), "cpu");
});

test("where WebGL is missing, the CPU draws, unless the address insists", async (t) => {
  await assertLiveOn(await openAfter(t, removeWebGl), "cpu");
  await assert.rejects(openAfter(t, removeWebGl, `${ring}?backend=gpu`), /WebGL2/);
});

test("where there is a graphics card, it draws, unless the address says otherwise", async (t) => {
  await assertLiveOn(await openAfter(t, claimHardware), "gpu");
  assert.equal(await backendOf(await openAfter(t, claimHardware, `${ring}?backend=cpu`)), "cpu");
});

for (const [outcome, backend] of [["comes back", "gpu"], ["stays away", "cpu"]]) {
  test(`when a lost context ${outcome}, the ${backend} carries on with the values`, async (t) => {
    const page = await open(t, `${ring}?backend=gpu#turn=1`);
    await rest(page);
    await page.evaluate((restores) => {
      const canvas = document.querySelector("canvas");
      const loser = canvas?.getContext("webgl2")?.getExtension("WEBGL_lose_context");
      const lost = new Promise((resolve) => canvas?.addEventListener("webglcontextlost", resolve));
      loser?.loseContext();
      return lost.then(() => restores && setTimeout(() => loser?.restoreContext()));
    }, backend === "gpu");
    await page.locator("#still").waitFor({ state: "hidden" });
    await assertLiveOn(page, backend, "--set", "turn=1");
  });
}

test("a slow page shows drafts with sharp controls while it moves, and the native picture when it rests", async (t) => {
  const page = await tab(t, ring, { viewport: { width: 900, height: 600 } });
  await page.addInitScript(() => {
    // However quick this machine is, the page finds it slow.
    const now = performance.now.bind(performance);
    performance.now = () => 20 * now();
  });
  await page.goto(ring);
  await page.evaluate(() => window.turnery.ready);
  await rest(page);
  const inMotion = await page.evaluate(async () => {
    for (const turn of [0.1, 0.2, 0.3, 0.4, 0.5]) {
      window.turnery.set("turn", turn);
      await new Promise(requestAnimationFrame);
    }
    return document.querySelector("canvas")?.toDataURL() ?? "";
  });
  const draft = PNG.sync.read(Buffer.from(inMotion.split(",")[1], "base64"));
  const native = nativePicture("ring.toml", "--size", "900x600", "--set", "turn=0.5");
  assert.ok(difference(draft, native).plain > 0.002 && difference(draft, native).mean < 6);
  const [drafted, finished] = [draft, native].map((whole) => {
    const slider = new PNG({ width: 160, height: 50 });
    PNG.bitblt(whole, slider, 20, 20, slider.width, slider.height, 0, 0);
    return slider;
  });
  assertAlike(drafted, finished, 0.5);
  assertAlike(await picture(page), native, 0.1);
});

test("a reload that fails rejects with its cause, and leaves the scene running", async (t) => {
  const page = await open(t, ring);
  const reload = (/** @type {string} */ html) =>
    page.evaluate((html) => window.turneryHost.reload(new DOMParser().parseFromString(html, "text/html")), html);
  const nonsense = gzipSync("no scene").toString("base64");
  await assert.rejects(reload(`<script class="scene">${nonsense}</script>`), /damaged/);
  await reload(read("ring.toml.html").toString());
  await assertLiveOn(page, "cpu");
});

test("on WebGL, a change is drafted first if the browser holds each frame back for a slow device", async (t) => {
  const address = `${ring.split("?")[0]}?backend=gpu`;
  const page = await tab(t, address, { viewport: { width: 900, height: 600 } });
  await page.addInitScript(() => {
    const draw = WebGL2RenderingContext.prototype.drawElementsInstanced;
    let isDrawing = false;
    window.drawn = [];
    // By the time that the page may ask, the device is always done.
    WebGL2RenderingContext.prototype.getSyncParameter = () => WebGL2RenderingContext.SIGNALED;
    WebGL2RenderingContext.prototype.drawElementsInstanced = function (...values) {
      if (!isDrawing) {
        queueMicrotask(() => {
          window.drawn.push(this.canvas.toDataURL());
          for (const end = Date.now() + 150; Date.now() < end; );
          isDrawing = false;
        });
      }
      isDrawing = true;
      return draw.apply(this, values);
    };
  });
  await page.goto(address);
  await page.evaluate(() => window.turnery.ready);
  await rest(page);
  // The first frames are slow in any case, as they compile shaders.
  for (const turn of [0.3, 0.4, 0.5]) {
    await page.evaluate((turn) => ((window.drawn = []), window.turnery.set("turn", turn)), turn);
    await rest(page);
  }
  const drawn = (await page.evaluate(() => window.drawn)).map((it) => PNG.sync.read(Buffer.from(it.split(",")[1], "base64")));
  const { mean } = difference(drawn[0], drawn.at(-1));
  assert.ok(mean > 0 && mean < 6, `the first frame differs from the last by ${mean}`);
  assertAlike(drawn.at(-1), nativePicture("ring.toml", "--size", "900x600", "--set", "turn=0.5", "--backend", "gpu"));
});
