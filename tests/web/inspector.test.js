// A model's panel in a page: posing, cutting and scrubbing, held to the native picture of the same state.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { PHONE, assertAlike, assertUnlike, exported, nativePicture, open, picture, rest, stroke, swipe, valueOf, write } from "./support.js";

for (const name of ["arm.urdf", "slide.gltf", "heat.vtk", "inspecting.toml"]) {
  write({ [name]: fs.readFileSync(new URL(`../../compat/files/${name}`, import.meta.url)) });
}
// A page adapts its camera to any other shape, which a picture of a model does not.
const DESK = { viewport: { width: 960, height: 540 } };

/** The picture with the panel closed, beside the native one with these options. */
async function assertShows(page, file, ...options) {
  await page.evaluate(() => window.turnery.set("inspector.open", false));
  await page.mouse.move(0, 0);
  const { width, height } = page.viewportSize();
  const native = (...more) => nativePicture(file, "--size", `${width}x${height}`, ...more);
  const shown = await picture(page);
  assertAlike(shown, native(...options), 2.5);
  assertUnlike(shown, native());
}

/** The place that is a share of the way across a widget. */
async function across(page, role, name, share) {
  await rest(page);
  const { x, y, width, height } = await page.getByRole(role, { name, exact: true }).boundingBox();
  return [x + width * share, y + height / 2];
}

test("a finger poses a robot on a phone, and a link has the pose", async (t) => {
  const page = await open(t, exported("arm.urdf"), PHONE);
  const start = await picture(page);
  await swipe(page, ...stroke(await across(page, "slider", "shoulder (°)", 0.5), await across(page, "slider", "shoulder (°)", 1.1)));
  assert.equal(await valueOf(page, "shoulder"), 90);
  assertUnlike(await picture(page), start);
  await page.waitForURL(/shoulder=90/);
  await assertShows(await open(t, page.url(), DESK), "arm.urdf", "--set", "shoulder=90");
});

for (const backend of ["gpu", "cpu"]) {
  test(`on the ${backend}, the mouse cuts a part`, async (t) => {
    const page = await open(t, `${exported("arm.urdf")}?backend=${backend}#inspector.tab=3&inspector.cut=3`, DESK);
    await page.mouse.move(...(await across(page, "slider", "z", 0.5)));
    await page.mouse.down();
    await page.mouse.move(...(await across(page, "slider", "z", 0.25)), { steps: 4 });
    await page.mouse.up();
    const at = await valueOf(page, "inspector.z");
    assert.ok(at > 0.1 && at < 0.6, `${at}`);
    // A picture is framed on what is left, but a page keeps its view while the reader cuts.
    const camera = [];
    for (const name of ["camera.position", "camera.look_at"]) camera.push("--set", `${name}=[${await valueOf(page, name)}]`);
    await assertShows(page, "arm.urdf", "--section", `z=${at}`, ...camera);
  });
}

test("the toolbar opens the panel, and keys scrub a clip", async (t) => {
  const page = await open(t, exported("slide.gltf"), DESK);
  await page.getByRole("button", { name: "Inspect" }).click();
  await page.evaluate(() => window.turnery.set("inspector.tab", 2));
  await page.getByRole("slider", { name: "Time (s)" }).focus();
  for (const key of ["End", "PageDown"]) await page.keyboard.press(key);
  const time = await valueOf(page, "inspector.time");
  assert.ok(time > 1.5 && time < 2, `${time}`);
  await assertShows(page, "slide.gltf", "--time", `${time}`);
});

test("data, its legend and a model's parts look as they do natively", async (t) => {
  const options = ["--color-by", "heat", "--colormap", "magma"];
  await assertShows(await open(t, exported("heat.vtk", ...options), DESK), "heat.vtk", ...options);
  const page = await open(t, exported("inspecting.toml", "--set", "lift=1"), DESK);
  assertAlike(await picture(page), nativePicture("inspecting.toml", "--size", "960x540", "--set", "lift=1"), 2.5);
});
