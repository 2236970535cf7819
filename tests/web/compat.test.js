// Scripts that were written against released pages.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { exported, open, write } from "./support.js";

const compat = new URL("../../compat/", import.meta.url);
write({ "controls.toml": fs.readFileSync(new URL("files/controls.toml", compat)) });
const names = fs.readdirSync(new URL("pages", compat));
assert.ok(names.length);

for (const name of names) {
  test(`compat/pages/${name} still runs`, async (t) => {
    const page = await open(t, `${exported("controls.toml")}#level=2`);
    const source = fs.readFileSync(new URL(`pages/${name}`, compat), "utf8");
    await page.evaluate(async (source) => void (await import(`data:text/javascript,${encodeURIComponent(source)}`)), source);
  });
}
