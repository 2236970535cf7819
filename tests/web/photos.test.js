// JPEG textures, which a page carries as files for the browser to decode.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAlike, exported, nativePicture, open, picture, read, tab, write } from "./support.js";

/** A JPEG file from the browser's own encoder. @param {import("node:test").TestContext} t */
async function photograph(t) {
  const address = await (await tab(t, "about:")).evaluate(() => {
    const canvas = Object.assign(document.createElement("canvas"), { width: 64, height: 64 });
    const context = canvas.getContext("2d");
    for (let row = 0; context && row < 64; row++) {
      context.fillStyle = `hsl(${4 * row} 70% 50%)`;
      context.fillRect(0, row, 64, 1);
    }
    return canvas.toDataURL("image/jpeg");
  });
  return Buffer.from(address.split(",")[1], "base64");
}

test("a motion photo leaves its video behind, and a file that was cut short still shows", async (t) => {
  const whole = await photograph(t);
  const files = { motion: Buffer.concat([whole, Buffer.from("ftypmp42 +48.85+002.29")]), cut: whole.subarray(0, -2) };
  for (const [name, bytes] of Object.entries(files)) {
    write({ [`${name}.jpg`]: bytes, [`${name}.toml`]: `object.a = { shape = "box", texture = "${name}.jpg" }` });
    const page = await open(t, exported(`${name}.toml`));
    assertAlike(await picture(page), nativePicture(`${name}.toml`));
    const [, packed] = /class="photo"[^>]*>([^<]*)/.exec(read(`${name}.toml.html`).toString()) ?? assert.fail("no photo");
    assert.equal(Buffer.from(packed, "base64").subarray(-2).toString("hex"), "ffd9");
    assert.ok(!Buffer.from(packed, "base64").includes("+48.85"));
  }
});
