// Text that the built-in fonts lack: a page carries it ready shaped.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAlike, assertUnlike, exported, nativePicture, open, picture, read, write } from "./support.js";

process.env.TURNERY_FONT_PATH = "/usr/share/fonts/truetype/noto:/usr/share/fonts/truetype/wqy";

/** @param {string} text */
const scene = (text) => `background = "#fff"
camera = { position = [0, 0, 5], look_at = [0, 0, 0], projection = "orthographic", height = 1 }
value.n.start = 1
object.a = { shape = "label", text = "${text}", values = ["n"], height = 0.08, wrap = 1.2, color = "#000" }`;

test("a page shows every script as a picture does, also as a number changes its lines", async (t) => {
  write({
    "scripts.toml": scene("אורך {} מטר, مرحبا بالعالم\\n向量的长度是，हिन्दी Việt n̂ ⌀ ℝ 🚀"),
    "plain.toml": scene("{}"),
  });
  const page = await open(t, exported("scripts.toml"));
  /** @type {string[]} */
  const warnings = [];
  page.on("console", (message) => message.text().includes("no font") && warnings.push(message.text()));
  const first = await picture(page);
  assertAlike(first, nativePicture("scripts.toml", "--backend", "gpu"));

  await page.evaluate(() => window.turnery.set("n", -1234567));
  const second = await picture(page);
  assertUnlike(first, second);
  assertAlike(second, nativePicture("scripts.toml", "--backend", "gpu", "--set", "n=-1234567"));
  assert.deepEqual(warnings, []);

  // The fonts come to 16 MB.
  exported("plain.toml");
  assert.ok(read("scripts.toml.html").length - read("plain.toml.html").length < 80_000);
});
