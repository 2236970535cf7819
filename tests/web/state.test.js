// The toolbar, the state in the address, and what a screen reader is told.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { PNG } from "pngjs";
import { PHONE, assertAlike, assertUnlike, exported, nativePicture, open, picture, rest, stroke, swipe, valueOf, write } from "./support.js";

// A unit is 100 pixels.
write({
  "lamp.toml": `version = 2
description = "A lamp over a painted rod."
camera = { position = [0, 0, 5], projection = "orthographic", height = 3 }
value = { clock = { rate = "hold" }, M = [[1, 0], [0, 1]], word = { start = "'a'" } }
points.dots = { start = [[1, 0]] }
object.lamp = { shape = "sphere", radius = 0.2, position = [-1, 0.5, 0], draggable = true }
object.rods = { scene = "rod.toml", count = "len(dots)", set.hue = "100 * i", position = "dots[i]" }
object.sign = { shape = "label", text = "On the wall", position = [0, 1, 0] }
widget.friction = { kind = "slider", position = [-0.5, -1, 0] }
widget.hold = { kind = "button", position = [1, -1, 0] }
`,
  "rod.toml": 'value.hue = 0\nobject.bar = { shape = "cylinder", radius = 0.3, paint = "hsv(hue + 90 * noise(4 * [x, y, z]), 0.8, lit)" }',
  "tile.obj": "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n",
});
const lamp = exported("lamp.toml");

test("dragged objects, points and the camera go into the address, come back from it, and are reset", async (t) => {
  const page = await open(t, lamp);
  const home = await picture(page);
  await page.mouse.move(100, 100);
  await page.mouse.down();
  await page.mouse.move(150, 100, { steps: 2 });
  await page.mouse.up();
  await page.mouse.click(200, 170);
  await page.keyboard.press("Escape");
  await page.mouse.move(20, 180);
  await page.mouse.wheel(0, -100);
  await page.waitForURL(/#lamp.position=-0.5,0.5,0&camera.position=.*&dots=\[\[1,0,0\],\[0,-0.2,0\]\]$/);
  const changed = await picture(page);
  assertUnlike(changed, home);
  const shared = await open(t, page.url());
  assertAlike(await picture(shared), changed);
  await shared.getByRole("button", { name: "Reset" }).click();
  await shared.waitForURL(lamp);
  assertAlike(await picture(shared), home);
});

test("a link may be typed by hand, cannot hold a button down, and carries matrices and text", async (t) => {
  const page = await open(t, `${lamp}#friction=.5&hold=true&M=[[1,2],[3,4]]&word='b%26c'&dots=[]`);
  assert.deepEqual(await page.evaluate(() => ["friction", "hold", "M", "word", "dots"].map(window.turnery.get)), [0.5, false, [[1, 2], [3, 4]], "b&c", []]);
  await page.getByRole("button", { name: "hold" }).press("Space", { delay: 200 });
  assert.ok(Number(await valueOf(page, "clock")) > 0);
  await page.getByRole("slider", { name: "friction" }).press("End");
  await page.waitForURL(/#friction=1&M=\[\[1,2\],\[3,4\]\]&word='b%26c'&dots=\[\]$/);
});

for (const backend of ["gpu", "cpu"]) {
  test(`on the ${backend}, parts and paints match the native picture`, async (t) => {
    const page = await open(t, `${lamp}?backend=${backend}`);
    await page.evaluate(() => window.turnery.set("dots", [[1, 0], [0.2, 0], [-0.5, 0]]));
    assertAlike(await picture(page), nativePicture("lamp.toml", "--backend", backend, "--set", "dots=[[1,0],[0.2,0],[-0.5,0]]"));
  });
}

test("every Tab stop changes the picture, and a screen reader gets the words", async (t) => {
  const page = await open(t, lamp);
  const seen = [(await picture(page)).data];
  for (const stop of ["lamp", "friction", "hold", "lamp", "dots", "Reset"]) {
    await page.keyboard.press("Tab");
    await rest(page);
    assert.equal(await page.locator(":focus").getAttribute("aria-label"), stop);
    const shown = PNG.sync.read(await page.screenshot({ style: "#hint { visibility: hidden }" })).data;
    assert.ok(!seen.some((other) => other.equals(shown)), stop);
    seen.push(shown);
  }
  assert.match(await page.locator("#words").ariaSnapshot(), /A lamp over a painted rod[^]*On the wall/);
});

test("on a phone the tools are large buttons, the help is for fingers, and the picture is saved", async (t) => {
  const page = await open(t, exported("tile.obj"), PHONE);
  for (const name of ["Reset", "Help", "Full screen", "Copy link", "Save picture", "Measure"]) {
    const box = await page.getByRole("button", { name }).boundingBox();
    assert.ok(box && box.width >= 44 && box.height >= 44 && box.x >= 0 && box.x + box.width <= 390, name);
  }
  const [download] = await Promise.all([page.waitForEvent("download"), page.getByRole("button", { name: "Save picture" }).tap()]);
  assertAlike(PNG.sync.read(fs.readFileSync(await download.path())), await picture(page));
  await page.getByRole("button", { name: "Help" }).tap();
  const help = await page.getByRole("dialog").innerText();
  assert.ok(/Two fingers/.test(help) && !/Wheel|Ctrl/.test(help), help);
});

test("the demos that edit points work by finger", async (t) => {
  const necklace = await open(t, exported("demo:necklace"), PHONE);
  const before = await valueOf(necklace, "line");
  await swipe(necklace, ...stroke([60, 170], [330, 200]));
  assert.notDeepEqual(await valueOf(necklace, "line"), before);
  const blocks = await open(t, exported("demo:blocks"), PHONE);
  await blocks.touchscreen.tap(195, 470);
  assert.deepEqual(await valueOf(blocks, "spots.hue"), [10, 140, 215, 45]);
});
