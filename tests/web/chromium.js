// How the tests and the benchmark start Chromium.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";

function findChromium() {
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  const places = ["chromium", "chromium-browser", "google-chrome"].flatMap((name) => folders.map((it) => path.join(it, name)));
  return process.env.CHROMIUM ?? places.find(fs.existsSync) ?? assert.fail("no Chromium: run scripts/setup or set CHROMIUM");
}

export const LAUNCH = {
  executablePath: findChromium(),
  chromiumSandbox: process.getuid?.() !== 0,
  args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic"],
};
