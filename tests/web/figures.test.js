// Formulas, labels and slides in a page, which has no typesetter.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { PHONE, assertAlike, exported, nativePicture, open, picture, write } from "./support.js";

write({
  "sum.toml": String.raw`version = 2
axes = { x = [-2, 2], y = [-1, 1] }
value = { a = 1, b = 2 }
object.p = { shape = "sphere", radius = 0.1, position = [1, 0.5, 0], label = '$\hat{p}_{{{a}}}$' }
object.l = { shape = "lines", points = [[0, 0, 0], [1, 0.5, 0]], dash = 6 }
note.n.text = '$\frac{{{a}}}{{{b}}} = {{a / b:.2}} {{[[a, 0], [1, b]]}}$'
`,
  "figures.toml": fs.readFileSync(new URL("../../compat/files/figures.toml", import.meta.url), "utf8"),
});

for (const backend of ["gpu", "cpu"]) {
  test(`on the ${backend}, formulas match the native picture as their numbers grow and cease to be finite`, async (t) => {
    const page = await open(t, `${exported("sum.toml")}?backend=${backend}#a=-125&b=0`);
    assertAlike(await picture(page), nativePicture("sum.toml", "--backend", backend, "--set", "a=-125", "--set", "b=0"));
    assert.match(await page.locator("#words").ariaSnapshot(), /−∞/);
  });
}

test("on a phone a finger pauses a slider and turns the slides, and so do keys; a link has the slide", async (t) => {
  const page = await open(t, exported("figures.toml"), PHONE);
  const tap = async (role, name) => {
    const { x, y, width, height } = await page.getByRole(role, { name }).boundingBox();
    assert.ok(width >= 44 && height >= 44, name);
    await page.touchscreen.tap(x + width / 2, y + height / 2);
  };
  await tap("switch", "Play tilt");
  await page.waitForFunction(() => window.turnery.get("tilt.playing") === false);
  await tap("button", "Next");
  await page.waitForFunction(() => window.turnery.get("lid") === 0);
  await page.waitForURL(/#slide=1&tilt=.*&tilt.playing=false$/);
  const shared = await open(t, page.url());
  // A slider still plays, so this page never comes to rest.
  assert.deepEqual(await shared.evaluate(() => ["lid", "turn.playing"].map((name) => window.turnery.get(name))), [0, true]);
  await shared.keyboard.press("ArrowRight");
  await shared.waitForFunction(() => window.turnery.get("slide") === 2);
});
