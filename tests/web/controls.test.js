// Working a page: pointer, touch, keys, native controls, the script interface and the address.
import assert from "node:assert/strict";
import { test } from "node:test";
import { addressOf, assertAlike, assertUnlike, exported, open, picture, rest, setting, swipe, valueOf, write } from "./support.js";

// A unit is 100 pixels, so the slider's knob runs from x = 100 to x = 300 at y = 150.
write({
  "desk.toml": `version = 1
camera = { position = [0, 0, 5], look_at = [0, 0, 0], projection = "orthographic", height = 3 }
object.lamp = { shape = "box", size = [1, 0.6, 0.2], position = [1.2, 0.8, 0], color = ["level / 10", 0.3, "power"] }
value.double = { formula = "2 * level" }
value.held = { start = 0, rate = "horn" }
[widget]
level = { kind = "slider", label = "Level", length = 2, range = [0, 10], step = 0.5, value = 0 }
power = { kind = "toggle", label = "Power", position = [-1.2, 0.8, 0] }
horn = { kind = "button", label = "Horn", position = [-0.4, 0.8, 0] }
gear = { kind = "choice", label = "Gear", options = ["Low", "High"], position = [-0.9, -0.9, 0] }
aim = { kind = "pad", label = "Aim", range = [-1, 1], position = [1.2, -0.9, 0], scale = 0.7 }
`,
});
const desk = exported("desk.toml");

test("a mouse drags a slider, even beyond the window, and the control and the address follow", async (t) => {
  const page = await open(t, desk);
  await page.mouse.move(100, 150);
  await page.mouse.down();
  await page.mouse.move(250, 150, { steps: 3 });
  assert.equal(await valueOf(page, "level"), 7.5);
  assert.equal(await page.locator("canvas").evaluate((canvas) => canvas.style.cursor), "grabbing");
  await page.mouse.move(900, 150);
  await page.mouse.up();
  await page.mouse.move(200, 150);
  assert.equal(await valueOf(page, "level"), 10);
  assert.equal(await page.getByRole("slider", { name: "Level" }).inputValue(), "10");
  await page.waitForURL(`${desk}#level=10`);
});

test("the shortcuts for undo and redo reach the scene on any layout, and the browser keeps the rest", async (t) => {
  const page = await open(t, desk);
  await page.mouse.move(100, 150);
  await page.mouse.down();
  await page.mouse.move(250, 150, { steps: 3 });
  await page.mouse.up();
  for (const [keys, level] of Object.entries({ "Control+z": 0, "Control+Shift+Z": 7.5, "Meta+z": 0, "Control+y": 7.5 })) {
    await page.keyboard.press(keys);
    assert.equal(await valueOf(page, "level"), level, keys);
  }
  const isLeftToBrowser = (/** @type {{key: string, code: string}} */ stroke) =>
    page.evaluate((stroke) => dispatchEvent(new KeyboardEvent("keydown", { ...stroke, ctrlKey: true, cancelable: true })), stroke);
  assert.ok(await isLeftToBrowser({ key: "f", code: "KeyF" }));
  assert.ok(!(await isLeftToBrowser({ key: "я", code: "KeyZ" })));
  assert.equal(await valueOf(page, "level"), 0);
});

test("a finger drags a slider on a dense screen, and two fingers zoom", async (t) => {
  const page = await open(t, desk, { hasTouch: true, isMobile: true, deviceScaleFactor: 2 });
  await swipe(page, [[100, 150]], [[140, 150]], [[180, 150]]);
  assert.equal(await valueOf(page, "level"), 4);
  const before = await picture(page);
  await swipe(page, [[20, 110], [60, 110]], [[10, 110], [80, 110]]);
  assertUnlike(await picture(page), before);
});

test("the keyboard reaches every widget through its native control, and can leave", async (t) => {
  const page = await open(t, desk);
  /** @param {string[]} keys */
  const type = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await type("Tab", "Tab", "Enter", "Tab");
  await page.keyboard.down("Space");
  await page.waitForFunction(() => window.turnery.get("horn") === true);
  await page.keyboard.up("Space");
  await type("Tab", "ArrowRight", "ArrowRight", "Tab", "End", "Tab", "End", "PageDown", "Tab");
  await rest(page);
  const values = await page.evaluate(() => ["level", "power", "horn", "gear", "aim"].map(window.turnery.get));
  assert.deepEqual(values, [1, true, false, 1, [1, 0.8]]);
  assert.equal(await page.locator("#controls :focus").count(), 0);
});

test("a screen reader's click presses a button and lets it go", async (t) => {
  const page = await open(t, desk);
  const heard = page.evaluate(() => new Promise((resolve) => {
    window.turnery.on("held", resolve);
    /** @type {HTMLElement} */ (document.querySelector("[aria-label=Horn]")).click();
  }));
  assert.ok(Number(await heard) > 0);
  assert.equal(await valueOf(page, "horn"), false);
});

test("scripts get, set and hear values, and are told of their mistakes", async (t) => {
  const page = await open(t, desk);
  const { heard, errors } = await page.evaluate(async () => {
    const { on, set, get } = window.turnery;
    /** @type {Value[]} */
    const heard = [];
    const stop = on("double", (value) => heard.push(value));
    on("level", () => set("power", true));
    set("level", 99);
    heard.push(get("double"));
    await Promise.resolve();
    stop();
    set("level", 3.2);
    set("gear", 1);
    const mistakes = [() => get("levle"), () => set("double", 1), () => set("level", true), () => set("level", NaN)];
    const errors = await Promise.all(mistakes.map((mistake) => Promise.resolve().then(mistake).catch(String)));
    return { heard, errors };
  });
  assert.deepEqual(heard, [20, 20]);
  [/`levle`.*level/, /formula/, /takes a number/, /finite/].forEach((text, index) => assert.match(String(errors[index]), text));
  assert.equal(await valueOf(page, "level"), 3);
  assert.ok(await page.getByRole("switch", { name: "Power" }).isChecked());
  assert.ok(await page.getByRole("radio", { name: "High" }).isChecked());
});

test("the address sets values, whatever else it holds, and can be edited", async (t) => {
  const page = await open(t, `${desk}#level=4&aim=0.5,-1&gone=1&gear=[&double=7`);
  assert.deepEqual(await page.evaluate(() => ["double", "aim", "gear"].map(window.turnery.get)), [8, [0.5, -1], 0]);
  await page.evaluate(() => (location.hash = "power=true"));
  await page.waitForFunction(() => window.turnery.get("power"));
  assert.equal(await valueOf(page, "level"), 0);
});

test("an edit of the address outlasts a write that was waiting", async (t) => {
  const page = await open(t, desk);
  await page.evaluate(async () => {
    const { setTimeout } = window;
    const writeAddress = await new Promise((resolve) => {
      Object.assign(window, { setTimeout: resolve });
      window.turnery.set("level", 4);
    });
    window.setTimeout = setTimeout;
    location.hash = "power=true";
    writeAddress();
    await new Promise((resolve) => addEventListener("hashchange", resolve));
  });
  assert.equal(await valueOf(page, "power"), true);
  assert.equal(await valueOf(page, "level"), 0);
});

test("a drag turns the view, the wheel zooms, and the viewer's keys work", async (t) => {
  const page = await open(t, desk);
  await page.mouse.move(20, 110);
  const home = await picture(page);
  await page.mouse.wheel(0, -300);
  const near = await picture(page);
  assertUnlike(near, home);
  await page.mouse.wheel(0, 300);
  assertAlike(await picture(page), home);
  await page.mouse.down();
  await page.mouse.move(90, 110);
  await page.mouse.up();
  const turned = await picture(page);
  assertUnlike(turned, home);
  await page.keyboard.press("r");
  assertAlike(await picture(page), home);
});

test("a Rust program runs unchanged", async (t) => {
  const page = await open(t, addressOf(setting("TURNERY_EXAMPLE")));
  assert.equal(await page.title(), "Vase");
  const hue = page.getByRole("slider", { name: "Hue" });
  const middle = async () => (await picture(page)).data.subarray(4 * (130 * 400 + 200));
  const [red, , blue] = await middle();
  assert.ok(blue > red + 40, `${red} red and ${blue} blue`);
  await hue.press("Home");
  const [newRed, , newBlue] = await middle();
  assert.ok(newRed > newBlue + 40, `${newRed} red and ${newBlue} blue`);
});
