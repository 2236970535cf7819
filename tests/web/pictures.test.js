// What a page shows, and what it holds.
import assert from "node:assert/strict";
import { test } from "node:test";
import { PNG } from "pngjs";
import {
  addressOf, assertAlike, assertUnlike, browser, exported, folder, nativePicture, open, picture, read, rest, tab, write,
} from "./support.js";

/**
 * Coloured bands that have no symmetry, with a grain that lossless coding cannot shrink.
 * @param {string} type
 * @param {number} side
 */
async function image(type, side) {
  const page = await browser.newPage();
  const address = await page.evaluate(({ type, side }) => {
    const canvas = Object.assign(document.createElement("canvas"), { width: side, height: side });
    const pixels = new ImageData(side, side);
    for (let at = 0, seed = 1; at < side * side; at++) {
      const [u, v] = [(at % side) / side, at / side / side];
      seed = (seed * 48271) % 2147483647;
      pixels.data.set([240 * u, 240 * v, 120 + 110 * Math.sin(14 * u * v), 255].map((it) => it + (seed % 16)), 4 * at);
    }
    canvas.getContext("2d")?.putImageData(pixels, 0, 0);
    return canvas.toDataURL(type, 0.7);
  }, { type, side });
  await page.close();
  return Buffer.from(address.split(",")[1], "base64");
}

write({
  "bands.png": await image("image/png", 64),
  "photo.jpg": await image("image/jpeg", 1024),
  "wedge.mtl": "newmtl photo\nKd 1 1 1\nmap_Kd photo.jpg\n",
  "wedge.obj": `mtllib wedge.mtl\nusemtl photo\nv -1 0 1\nv 1 0 1\nv 0 1.5 0\nv 0 0 -1\nvt 0 0\nvt 1 0\nvt 0.5 1
f 1/1 2/2 3/3\nf 2/1 4/2 3/3\nf 4/1 1/2 3/3\n`,
  "room.toml": `version = 2
camera = { position = [0.5, 3, 6], look_at = [0, 0.5, 0] }
value.dark = { start = 1, rate = 0 }
[light]
spot = { kind = "spot", position = [3, 5, 2], angle = 70, color = "#ffe0b0", intensity = 0.6, shadows = "dark > 0" }
bulb = { kind = "point", position = [-3, 3, 1], color = "#90b0ff", intensity = 0.4, shadows = "dark > 0" }
sun = { kind = "directional", position = [0, 3, -4], intensity = 0.3, softness = 0, shadows = "dark > 0" }
[object]
floor = { shape = "plane", size = [9, 9], color = "#ffffff", texture = "bands.png" }
wedge = { model = "wedge.obj", position = [-1, 0, 0] }
ball = { shape = "sphere", radius = 0.7, position = [1.2, 0.7, 0], material = "pbr", metallic = 1, roughness = 0.3 }
glass = { shape = "box", size = [0.8, 0.8, 0.1], position = [0.5, 0.4, 2], color = "#ff4040", opacity = 0.5 }
`,
  "depth.toml": `version = 2
camera = { position = [1.2, 5, 4.5], look_at = [0, 3, 2] }
value.shown = { start = 1, rate = 0 }
light.spot = { kind = "spot", position = [0, 4, 3], angle = 60, near = 1.5, far = 8, show_frustum = true, show_depth = "shown > 0" }
object.floor = { shape = "plane", size = [6, 6] }
object.ring = { shape = "torus", radius = 0.8, thickness = 0.25, position = [0, 1, 0.5] }
`,
  "plain.toml": `version = 2
background = "#336699"
object.cube = { shape = "box", rotation = [20, "30 + 20 * turn", 0], color = "#e08030" }
widget.turn = { kind = "dial", position = [1.3, 0, 0] }
`,
});
const plain = exported("plain.toml");

for (const backend of ["gpu", "cpu"]) {
  const choice = ["--backend", backend];

  test(`on the ${backend}, a textured scene with three kinds of shadow matches the native picture`, async (t) => {
    // Large enough for the GPU to work out shadows more coarsely than it draws.
    const [viewport, size] = [{ width: 800, height: 600 }, ["--size", "800x600"]];
    const shown = await picture(await open(t, `${exported("room.toml")}?backend=${backend}`, { viewport }));
    assertAlike(shown, nativePicture("room.toml", ...choice, ...size));
    assertUnlike(shown, nativePicture("room.toml", ...choice, ...size, "--set", "dark=0"));
  });

  test(`on the ${backend}, the display of a depth map matches the native picture`, async (t) => {
    const shown = await picture(await open(t, `${exported("depth.toml")}?backend=${backend}`));
    assertAlike(shown, nativePicture("depth.toml", ...choice));
    assertUnlike(shown, nativePicture("depth.toml", ...choice, "--set", "shown=0"));
  });

  test(`on the ${backend}, the canvas follows the window's size and pixel ratio`, async (t) => {
    const page = await open(t, `${plain}?backend=${backend}`);
    assert.deepEqual([...(await picture(page)).data.subarray(0, 3)], [0x33, 0x66, 0x99]);
    await page.setViewportSize({ width: 240, height: 420 });
    assertAlike(await picture(page), nativePicture("plain.toml", ...choice, "--size", "240x420"));
    const screen = await page.context().newCDPSession(page);
    await screen.send("Emulation.setDeviceMetricsOverride", { width: 240, height: 400, deviceScaleFactor: 2, mobile: false });
    await page.waitForFunction(() => document.querySelector("canvas")?.width === 480);
  });
}

test("a model exports with its options, and its photograph stays as small as it was", async (t) => {
  const options = ["--up", "z", "--background", "#203040"];
  assertAlike(await picture(await open(t, exported("wedge.obj", ...options))), nativePicture("wedge.obj", ...options));
  assert.ok(read("wedge.obj.html").length < read("plain.toml.html").length + 1.4 * read("photo.jpg").length + 40_000);
});

test("a model's page leaves the scene language out", () => {
  write({ "corner.obj": "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n" });
  exported("corner.obj");
  assert.ok(read("corner.obj.html").length < read("plain.toml.html").length - 100_000);
});

test("a scene with no assets makes a small page, with notices and without the author's paths", () => {
  const html = read("plain.toml.html").toString();
  assert.ok(html.length < 2_500_000, `${html.length} bytes`);
  for (const notice of [/^wgpu \d/m, /Permission is hereby granted/, /Bitstream/]) assert.match(html, notice);
  assert.ok(!html.includes(folder));
});

test("--set and --time carry over, and an animation runs on", async (t) => {
  write({ "clock.toml": `${read("plain.toml")}value.now = { formula = "time" }\nobject.hand = { shape = "box", rotation = [0, "now", 0] }` });
  const page = await open(t, exported("clock.toml", "--set", "turn=0.25", "--time", "5000"));
  const [turn, now] = await page.evaluate(() => ["turn", "now"].map(window.turnery.get));
  assert.ok(turn === 0.25 && Number(now) >= 5000, `${turn} and ${now}`);
  await page.waitForFunction((then) => Number(window.turnery.get("now")) > then + 0.2, Number(now));
});

test("it fills an iframe, and its animation sleeps while that is scrolled away", async (t) => {
  write({
    "spin.toml": 'version = 2\nvalue.angle = { start = 0, rate = 1 }\nobject.a = { shape = "box", rotation = [0, "angle", 0] }',
    "article.html": '<iframe src="spin.toml.html" width="160" height="120"></iframe><div style="height: 9000px"></div>',
  });
  exported("spin.toml");
  const page = await tab(t, addressOf("."));
  await page.goto(addressOf("article.html"));
  const frame = page.frames()[1];
  await frame.evaluate(() => window.turnery.ready);
  assert.equal(await frame.locator("canvas[width='160'][height='120']").count(), 1);
  const angle = () => frame.evaluate(() => Number(window.turnery.get("angle")));
  await page.evaluate(() => scrollTo(0, 5000));
  let last = -1;
  for (let tries = 0; last !== (last = await angle()); tries++) {
    assert.ok(tries < 100, "the scene runs on unseen");
    await rest(page);
  }
  await page.evaluate(() => scrollTo(0, 0));
  await frame.waitForFunction((last) => Number(window.turnery.get("angle")) > last, last);
});

test("without JavaScript the still picture stays", async (t) => {
  const page = await tab(t, plain, { viewport: { width: 960, height: 540 }, javaScriptEnabled: false });
  await page.goto(plain);
  const above = { x: 0, y: 0, width: 960, height: 460 };
  const [shown, expected] = [PNG.sync.read(await page.screenshot({ clip: above })), new PNG(above)];
  PNG.bitblt(nativePicture("plain.toml", "--size", "960x540"), expected, 0, 0, above.width, above.height, 0, 0);
  assertAlike(shown, expected, 4);
});

test("titles, labels and file names stay text", async (t) => {
  const text = `</title></script><!--<script>document.title = "ran"</script>"><img src=x> &amp; é`;
  const name = "<img src=x>'é#.toml";
  write({
    "titled.toml": `version = 2\ntitle = '${text}'\nwidget.a = { kind = "slider", label = '${text}' }`,
    [name]: 'version = 2\nobject.a = { shape = "box" }',
  });
  const page = await open(t, exported("titled.toml"));
  assert.equal(await page.title(), text);
  assert.equal(await page.getByRole("slider").getAttribute("aria-label"), text);
  assert.equal(await page.locator("img").count(), 1);
  assert.equal(await (await open(t, exported(name))).title(), "<img src=x>'é#");
});
