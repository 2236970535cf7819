// Pages as figures in an article.
import assert from "node:assert/strict";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { PHONE, addressOf, exported, read, rest, stroke, swipe, tab, write } from "./support.js";

/** @typedef {import("playwright-core").Page} Page */

const POLICY = "default-src 'none'; script-src 'unsafe-inline' 'wasm-unsafe-eval'; style-src 'unsafe-inline'; img-src data:";

/** @param {string} source */
const figure = (source) => `<iframe src="${source}" style="display: block; width: 100%; height: 400px; border: 0"></iframe>`;
/** @param {string} body */
const article = (body) => `<meta name="viewport" content="width=device-width"><body style="margin: 0">${body}<p style="height: 5000px">`;

write({
  "cube.toml": 'version = 2\nobject.cube.shape = "box"\nwidget.size = { kind = "slider", label = "Size", anchor = "bottom" }',
  "one.html": article(`<div style="height: 200px"></div>${figure("cube.toml.html")}`),
  "many.html": article(figure("cube.toml.html?backend=gpu").repeat(18)),
});
exported("cube.toml");

/**
 * @param {import("node:test").TestContext} test
 * @param {import("playwright-core").BrowserContextOptions} options
 */
async function openArticle(test, options) {
  const page = await tab(test, addressOf("."), options);
  await page.goto(addressOf("one.html"));
  const frame = page.frames()[1];
  await frame.evaluate(() => window.turnery.ready);
  await rest(frame);
  const eye = () => rest(frame).then(() => frame.evaluate(() => String(window.turnery.get("camera.position"))));
  return { page, frame, eye };
}

/**
 * Waits until the article has scrolled and come to rest, and takes it back to the top.
 * @param {Page} page
 */
async function assertScrolls(page) {
  await page.waitForFunction(() => scrollY > 20, null, { timeout: 20_000 });
  for (let last = -1; last !== (last = await page.evaluate(() => scrollY)); ) await page.waitForTimeout(300);
  await page.evaluate(() => scrollTo(0, 0));
  await rest(page);
}

test("a finger scrolls the article over a figure, until the reader has chosen that, and again after Done", async (t) => {
  const { page, frame, eye } = await openArticle(t, PHONE);
  const home = await eye();
  await swipe(page, ...stroke([195, 420], [195, 300]));
  await assertScrolls(page);
  assert.equal(await eye(), home);

  const rail = (await frame.getByRole("slider").boundingBox()) ?? assert.fail("the slider has no place");
  await swipe(page, ...stroke([rail.x + 0.3 * rail.width, rail.y + 0.7 * rail.height], [389, rail.y + 0.7 * rail.height]));
  await frame.waitForFunction(() => window.turnery.get("size") === 1);

  await page.touchscreen.tap(195, 380);
  await frame.getByRole("button", { name: "Done" }).waitFor();
  await rest(frame);
  await swipe(page, ...stroke([195, 420], [195, 300]));
  assert.notEqual(await eye(), home);
  assert.equal(await page.evaluate(() => scrollY), 0);
  await frame.getByRole("button", { name: "Done" }).tap();
  await rest(frame);
  await swipe(page, ...stroke([195, 420], [195, 300]));
  await assertScrolls(page);
});

test("the wheel and Page Down scroll the article, but for the wheel between a click and Escape", async (t) => {
  const { page, eye } = await openArticle(t, { viewport: { width: 700, height: 700 } });
  const home = await eye();
  await page.mouse.move(350, 350);
  await page.mouse.wheel(0, 100);
  await assertScrolls(page);
  await page.mouse.click(350, 350);
  await page.waitForTimeout(1000);
  await page.mouse.wheel(0, 100);
  assert.notEqual(await eye(), home);
  await page.keyboard.press("Escape");
  await page.waitForTimeout(1000);
  await page.mouse.wheel(0, 100);
  await assertScrolls(page);
  await page.mouse.click(350, 350);
  await page.keyboard.press("PageDown");
  await assertScrolls(page);
});

test("among 18 figures, each has a graphics context while it is seen", async (t) => {
  const page = await tab(t, addressOf("."), { viewport: { width: 160, height: 380 } });
  await page.goto(addressOf("many.html"));
  for (const index of [...Array(18).keys(), 0]) {
    await page.evaluate((top) => scrollTo(0, top), 400 * index + 10);
    const frame = page.frameLocator("iframe").nth(index);
    await frame.locator("#still").waitFor({ state: "hidden" });
    assert.ok(await frame.locator("canvas").evaluate((it) => /** @type {HTMLCanvasElement} */ (it).getContext("webgl2")?.isContextLost() === false));
  }
});

test("a page runs under the manual's Content-Security-Policy", async (t) => {
  const manual = read(fileURLToPath(new URL("../../docs/web.md", import.meta.url))).toString();
  assert.ok(manual.includes(POLICY));
  write({ "strict.html": read("cube.toml.html").toString().replace("<head>", `<head><meta http-equiv="Content-Security-Policy" content="${POLICY}">`) });
  const page = await tab(t, addressOf("strict.html"));
  await page.goto(addressOf("strict.html"));
  await page.evaluate(() => window.turnery.ready);
  await page.getByRole("button", { name: "Help" }).click();
  await page.getByRole("dialog").waitFor();
});
