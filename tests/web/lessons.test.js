// Lessons, opened from a file.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { createInterface } from "node:readline";
import { after, test } from "node:test";
import axe from "axe-core";
import { PNG } from "pngjs";
import { PHONE, addressOf, exported, folder, open, read, setting, stroke, swipe, tab, turnery, write } from "./support.js";

const DESK = { viewport: { width: 1000, height: 800 } };
const wall = (name) => `\`\`\`turnery ${name} The ${name}.
version = 2
camera.position = [0, 0, 5]
object.wall = { shape = "box", size = 2, material = "unlit", color = "[level, 0, 1 - level]" }
widget.level = { kind = "slider", step = 0.05, anchor = "bottom" }
\`\`\`
`;
const lesson = `# Walls <b>raw</b>

It is {{wall.level}}, so $\\frac{{{4 * wall.level + far.level:.1}}}{2}$ follows. [Redden it](set:wall.level=1).

${wall("wall")}
- [ ] Pass a half. {{wall.level > 0.5}}

<script>console.error("ran")</script>

${"Words.\n\n".repeat(60)}${wall("far")}`;
write({ "walls.md": lesson, "thirty.md": Array.from({ length: 30 }, (_, index) => wall(`wall${index}`)).join("\n") });
const url = exported("walls.md");

const level = (page, name = "wall") => page.evaluate((name) => window.turnery.get(`${name}.level`), name);

/** Waits until the middle of a figure has this colour. */
async function shows(page, name, colour) {
  let found;
  for (let tries = 0; tries < 100 && String(found) !== String(colour); tries++) {
    const { width, height, data } = PNG.sync.read(await page.locator(`#figure-${name} .stage`).screenshot());
    found = [...data.subarray(4 * (width * Math.round(0.4 * height) + (width >> 1))).subarray(0, 3)];
  }
  assert.deepEqual(found, colour);
}

for (const backend of ["gpu", "cpu"]) {
  test(`on the ${backend}, words, formulas, figures, tasks and the address follow one another`, async (t) => {
    const page = await open(t, `${url}?backend=${backend}`, DESK);
    assert.equal(await page.title(), "Walls <b>raw</b>");
    assert.ok(await page.getByText('<script>console.error("ran")</script>').isVisible());
    const number = page.locator("p [role=slider]");
    const { x, y } = await number.boundingBox();
    await page.mouse.move(x + 4, y + 8);
    await page.mouse.down();
    await page.mouse.move(x + 4 + 60, y + 8, { steps: 3 });
    await page.mouse.up();
    assert.deepEqual([await number.textContent(), await page.locator("mfrac > :first-child").textContent()], ["0.25", "1.0"]);
    await number.press("ArrowRight");
    assert.ok(Math.abs((await level(page)) - 0.3) < 1e-6);
    assert.equal(await page.getByRole("checkbox").isChecked(), false);

    await page.getByRole("link", { name: "Redden it" }).click();
    await page.waitForURL(/#wall.level=1&done=/);
    await shows(page, "wall", [255, 0, 0]);
    const rail = await page.frameLocator("#figure-wall iframe").getByRole("slider").boundingBox();
    await page.mouse.move(rail.x + 0.5 * rail.width, rail.y + 0.65 * rail.height);
    await page.mouse.down();
    await page.mouse.move(rail.x - 20, rail.y + 0.65 * rail.height, { steps: 3 });
    await page.mouse.up();
    await shows(page, "wall", [0, 0, 255]);
    assert.deepEqual([await number.textContent(), await page.getByRole("checkbox").isChecked()], ["0", true]);

    await page.evaluate(() => window.turnery.set("far.level", 1));
    await shows(page, "far", [255, 0, 0]);
    await page.waitForURL(/#far.level=1&done=/);
    const shared = await open(t, page.url(), DESK);
    assert.deepEqual([await level(shared, "far"), await shared.getByRole("checkbox").isChecked()], [1, true]);
  });
}

test("a finger scrubs a number, and neither it nor the wheel is trapped by a figure", async (t) => {
  const page = await open(t, url, PHONE);
  const { x, y } = await page.locator("p [role=slider]").boundingBox();
  await swipe(page, ...stroke([x + 4, y + 8], [x + 124, y + 8]));
  assert.equal(await level(page), 0.5);
  const stage = await page.locator("#figure-wall .stage").boundingBox();
  await swipe(page, ...stroke([60, stage.y + 150], [60, stage.y + 20]));
  await page.waitForFunction(() => scrollY > 50);

  const desk = await open(t, url, DESK);
  await desk.locator("#figure-wall .stage").hover();
  await desk.mouse.wheel(0, 300);
  await desk.waitForFunction(() => scrollY > 200);
});

test("a number within a formula takes a finger and the keys", async (t) => {
  write({ "formula.md": `So $x = {{wall.level}}$.\n\n${wall("wall")}` });
  const page = await open(t, exported("formula.md"), PHONE);
  const { x, y } = await page.locator("mn").boundingBox();
  await swipe(page, ...stroke([x + 3, y + 6], [x + 123, y + 6]));
  assert.equal(await level(page), 0.5);
  await page.getByRole("slider").press("End");
  assert.deepEqual([await page.locator("mn").textContent(), await page.getByRole("slider").getAttribute("aria-valuenow")], ["1", "1"]);
});

test("with no script, and in print, the numbers and the still pictures are there", async (t) => {
  const page = await tab(t, url, { ...DESK, javaScriptEnabled: false });
  await page.goto(url);
  assert.equal(await page.locator("mfrac > :first-child").textContent(), "0.0");
  assert.ok(await page.getByRole("img", { name: "Figure 1. The wall." }).isVisible());
  const printed = await open(t, url, DESK);
  await printed.emulateMedia({ media: "print" });
  assert.deepEqual([await printed.locator("iframe:visible").count(), await printed.locator(".stage img:visible").count()], [0, 2]);
});

test("thirty figures come to under 4 MB, share one context, and are drawn only in view", async (t) => {
  const address = exported("thirty.md");
  assert.ok(read("thirty.md.html").length < 4e6, `${read("thirty.md.html").length} bytes`);
  const page = await tab(t, address, DESK);
  await page.addInitScript(() => {
    const { getContext } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
      if (kind === "webgl2") (top.contexts ??= new Set()).add(this);
      return getContext.call(this, kind, ...rest);
    };
  });
  await page.goto(`${address}?backend=gpu#wall29.level=1`);
  await page.evaluate(() => window.turnery.ready);
  await shows(page, "wall29", [255, 0, 0]);
  const isDrawn = () => [...document.querySelectorAll("iframe")].filter((it) => it.contentDocument.querySelector("canvas").width > 1);
  assert.ok((await page.evaluate(`(${isDrawn})().length`)) <= 4);
  assert.equal(await page.evaluate(() => top.contexts.size), 1);
});

test("the course exports with its links whole, fits a phone, and passes an accessibility check in both themes", async (t) => {
  turnery("export", "demo:course", "--out-dir", "course");
  const names = fs.readdirSync(`${folder}/course`);
  assert.equal(names.length, 6);
  for (const [index, name] of names.entries()) {
    await t.test(name, async (t) => {
      const page = await open(t, addressOf(`course/${name}`), { ...PHONE, colorScheme: index % 2 ? "dark" : "light" });
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
      const targets = await page.locator("a").evaluateAll((links) => links.map((link) => link.getAttribute("href")));
      for (const target of targets) assert.ok(target.startsWith("#") ? await page.locator(target).count() : names.includes(target), target);
      for (const frame of page.frames()) await frame.evaluate(axe.source);
      const { violations } = await page.evaluate(() => window.axe.run());
      assert.deepEqual(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`), []);
    });
  }
});

test("a lesson with every kind of figure and picture opens", async (t) => {
  const file = new URL("../../compat/files/lesson.md", import.meta.url).pathname;
  turnery("export", file, "-o", "kinds.html", "--set", "ball.size=0.25");
  const page = await open(t, `${addressOf("kinds.html")}#controls.level=2`, DESK);
  assert.equal(await page.getByRole("cell").first().textContent(), "2.25");
  assert.ok(await page.getByRole("img", { name: "A picture" }).evaluate((picture) => picture.naturalWidth));
  assert.equal(await page.getByRole("link", { name: "the next" }).getAttribute("href"), "next.html#part");
});

test("served, an edit keeps the scroll position and the state", async (t) => {
  write({ "served.md": lesson });
  const server = spawn(setting("TURNERY"), ["serve", "served.md", "--port", "0"], { cwd: folder });
  after(() => server.kill());
  const [address] = await once(createInterface(server.stdout), "line");
  const page = await open(t, address, DESK);
  await page.evaluate(() => (window.turnery.set("wall.level", 0.25), scrollTo(0, 900)));
  await page.waitForURL(/#wall.level=0.25/);
  write({ "served.md": lesson.replace("Walls", "Edited") });
  await page.getByRole("heading", { name: "Edited" }).waitFor();
  await page.evaluate(() => window.turnery.ready);
  await page.waitForFunction(() => scrollY === 900);
  assert.equal(await level(page), 0.25);
});

test("a caption has mathematics and live numbers, and an arrow stands over its letter", async (t) => {
  const caption = "It is *now* {{wall.level}} on $\\vec o$, not $\\widetilde o$. <i>";
  write({ "caption.md": wall("wall").replace("The wall.", () => caption) });
  const page = await open(t, exported("caption.md"), { ...DESK, deviceScaleFactor: 4 });
  await page.evaluate(() => window.turnery.set("wall.level", 1));
  await page.waitForFunction(() => /It is now 1(\.00)? on .*<i>/s.test(document.querySelector("figcaption").textContent));
  const letter = page.locator("figcaption mover mi").first();
  await letter.scrollIntoViewIfNeeded();
  const box = await letter.boundingBox();
  const clip = { x: box.x - box.width / 2, y: box.y - box.height, width: 2 * box.width, height: 0.9 * box.height };
  const { width, data } = PNG.sync.read(await page.screenshot({ clip }));
  const inked = [...Array(data.length / 4).keys()].filter((pixel) => data[4 * pixel] < 180).map((pixel) => (pixel % width) / width);
  const middle = (Math.min(...inked) + Math.max(...inked)) / 2;
  assert.ok(Math.abs(middle - 0.5) < 0.08, `the arrow's middle is at ${middle}`);
});

test("front matter gives the title and the language, and Arabic runs from the right", async (t) => {
  const text = `---\ntitle: "جدار: <i>"\nlang: ar\ncategory: masonry\n---\n\nالقيمة {{wall.level - 1}}\n\n${wall("wall")}\n- [ ] ارفعه {{wall.level > 0.5}}\n`;
  write({ "arabic.md": text });
  for (const device of [DESK, PHONE]) {
    const page = await open(t, exported("arabic.md"), device);
    assert.deepEqual([await page.title(), await page.locator("h1").textContent()], ["جدار: <i>", "جدار: <i>"]);
    assert.equal(await page.locator("html").getAttribute("lang"), "ar");
    assert.equal(await page.getByText("masonry").count(), 0);
    const { width } = device.viewport;
    const [box, figure] = [await page.getByRole("checkbox").boundingBox(), await page.locator("figure").boundingBox()];
    assert.ok(box.x > width / 2, `the task's box is at ${box.x}`);
    assert.ok(Math.abs(figure.x + figure.width / 2 - width / 2) < 1, "the figure is in the middle");
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
  }
});
