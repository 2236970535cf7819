// A page in the other two browser engines.
import assert from "node:assert/strict";
import { test } from "node:test";
import { PNG } from "pngjs";
import { exported, write } from "./support.js";
import { firefox, webkit } from "./webdriver.js";

write({
  "wall.toml": `version = 2
camera.position = [0, 0, 5]
object.wall = { shape = "box", size = 2, material = "unlit", paint = "[level, 0, 1 - level]" }
widget.level = { kind = "slider", anchor = "bottom" }
`,
});
const url = exported("wall.toml");

for (const start of [firefox, webkit]) {
  test(`in ${start.name}, dragging a slider changes the picture and the address`, async (t) => {
    const { open, run, act, screenshot } = await start(t);
    const evaluate = (/** @type {string} */ code) => run({ script: `return ${code}`, args: [], sandbox: null });
    const middle = async () => {
      await evaluate("new Promise((resolve) => setTimeout(() => requestAnimationFrame(resolve), 1000))");
      const { width, height, data } = PNG.sync.read(Buffer.from(String(await screenshot({})), "base64"));
      return [...data.subarray(4 * (width * (height >> 1) + (width >> 1))).subarray(0, 3)];
    };
    await open({ url });
    await evaluate("window.turnery.ready");
    assert.deepEqual(await middle(), [0, 0, 255]);
    const rail = /** @type {DOMRect} */ (await evaluate("document.querySelector('#controls > *').getBoundingClientRect().toJSON()"));
    const moveTo = (/** @type {number} */ share) =>
      ({ type: "pointerMove", x: Math.round(rail.x + share * rail.width), y: Math.round(rail.y + 0.65 * rail.height), duration: 100 });
    const actions = [moveTo(0.3), { type: "pointerDown", button: 0 }, moveTo(0.6), moveTo(1.1), { type: "pointerUp", button: 0 }];
    await act({ actions: [{ type: "pointer", id: "mouse", parameters: { pointerType: "mouse" }, actions }] });
    assert.deepEqual(await middle(), [255, 0, 0]);
    assert.equal(await evaluate("location.hash"), "#level=1");
  });
}
