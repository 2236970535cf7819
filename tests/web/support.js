// A scratch folder, the command, and a browser that fails a test on any request or console error.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { PNG } from "pngjs";
import { LAUNCH } from "./chromium.js";

/** @typedef {import("playwright-core").Page} Page */

export const SIZE = { width: 400, height: 300 };
/** Software rendering on a busy machine is slow, and nothing here waits unless it is failing. */
const PATIENCE = 120_000;

/** @param {string} name */
export function setting(name) {
  return process.env[name] ?? assert.fail(`${name} is not set; run these tests with scripts/test-web`);
}

export const folder = fs.mkdtempSync(path.join(os.tmpdir(), "turnery-web-"));
export const browser = await chromium.launch(LAUNCH);
after(async () => {
  await browser.close();
  fs.rmSync(folder, { recursive: true });
});

/** @param {Record<string, string | Buffer>} files */
export function write(files) {
  for (const [name, contents] of Object.entries(files)) fs.writeFileSync(path.join(folder, name), contents);
}

/** @param {string} name */
export const read = (name) => fs.readFileSync(path.resolve(folder, name));

/** @param {string} name */
export const addressOf = (name) => pathToFileURL(path.resolve(folder, name)).href;

/** @param {string[]} words */
export const turnery = (...words) => execFileSync(setting("TURNERY"), words, { cwd: folder, encoding: "utf8", stdio: "pipe" });

/**
 * Exports a page, and gives its address.
 * @param {string} file
 * @param {string[]} options
 */
export function exported(file, ...options) {
  turnery("export", file, "-o", `${file}.html`, ...options);
  return addressOf(`${file}.html`);
}

/**
 * A new tab, which may ask only for addresses that start with `allowed`.
 * @param {import("node:test").TestContext} test
 * @param {string} allowed
 * @param {import("playwright-core").BrowserContextOptions} options
 */
export async function tab(test, allowed, options = {}) {
  const page = await browser.newPage({ viewport: SIZE, ...options });
  page.setDefaultTimeout(PATIENCE);
  /** @type {string[]} */
  const faults = [];
  page.on("request", (request) => request.url().startsWith(allowed) || faults.push(`request for ${request.url()}`));
  page.on("pageerror", (error) => faults.push(String(error)));
  page.on("console", (message) => {
    if (message.type() === "error" || /INVALID_/.test(message.text())) faults.push(message.text());
  });
  test.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  return page;
}

/**
 * Opens a page, and waits for its first frame.
 * @param {import("node:test").TestContext} test
 * @param {string} address
 * @param {import("playwright-core").BrowserContextOptions} options
 */
export async function open(test, address, options = {}) {
  const page = await tab(test, address.split("#")[0], options);
  await page.goto(address);
  await page.evaluate(() => window.turnery.ready);
  return page;
}

/**
 * Waits until input has been drawn and all easing has ended, and so fails if the page never sleeps.
 * @param {Page | import("playwright-core").Frame} page
 */
export async function rest(page) {
  const sleeps = await page.evaluate(async (patience) => {
    const request = requestAnimationFrame;
    let isAwake = true;
    window.requestAnimationFrame = (callback) => ((isAwake = true), request(callback));
    for (const end = Date.now() + patience; isAwake && Date.now() < end; ) {
      isAwake = false;
      for (let frame = 0; frame < 3; frame++) await new Promise(request);
    }
    window.requestAnimationFrame = request;
    return !isAwake;
  }, PATIENCE);
  assert.ok(sleeps, "the page keeps asking for frames");
}

/**
 * @param {Page} page
 * @param {string} name
 */
export async function valueOf(page, name) {
  await rest(page);
  return page.evaluate((name) => window.turnery.get(name), name);
}

/**
 * What the page shows, but for its toolbar, its hint and the ring around a focused canvas.
 * @param {Page} page
 */
export async function picture(page) {
  await rest(page);
  return PNG.sync.read(await page.screenshot({ style: "#toolbar, #hint { visibility: hidden } canvas { outline: none !important }" }));
}

/**
 * What a back end draws natively: the CPU one, unless the options say otherwise.
 * @param {string} file
 * @param {string[]} options
 */
export function nativePicture(file, ...options) {
  const size = options.includes("--size") ? [] : ["--size", `${SIZE.width}x${SIZE.height}`];
  const backend = options.includes("--backend") ? [] : ["--backend", "cpu"];
  turnery("render", file, "-o", "native.png", ...backend, ...size, ...options);
  return PNG.sync.read(read("native.png"));
}

/**
 * The mean difference in levels of 255, and the share of pixels that plainly differ.
 * @param {PNG} first
 * @param {PNG} second
 */
export function difference(first, second) {
  assert.deepEqual([first.width, first.height], [second.width, second.height]);
  const count = first.width * first.height;
  let [sum, plain] = [0, 0];
  for (let at = 0; at < 4 * count; at += 4) {
    const gap = Math.max(...[0, 1, 2].map((channel) => Math.abs(first.data[at + channel] - second.data[at + channel])));
    sum += gap;
    plain += Number(gap > 24);
  }
  return { mean: sum / count, plain: plain / count };
}

/**
 * Two drivers differ a little at edges and in how they filter textures.
 * @param {PNG} actual
 * @param {PNG} expected
 * @param {number} levels The mean difference that is allowed.
 */
export function assertAlike(actual, expected, levels = 1.5) {
  const { mean, plain } = difference(actual, expected);
  assert.ok(mean < levels && plain < 0.01, `the mean difference is ${mean}, and ${100 * plain}% of pixels plainly differ`);
}

/**
 * @param {PNG} first
 * @param {PNG} second
 */
export function assertUnlike(first, second) {
  assert.throws(() => assertAlike(first, second), "the pictures are alike");
}

/**
 * Puts fingers down, moves them and lifts them, as a touch screen would tell the browser.
 * @param {Page} page
 * @param {number[][][]} steps For each moment, the place of each finger.
 */
export async function swipe(page, ...steps) {
  const screen = await page.context().newCDPSession(page);
  for (const [index, fingers] of [...steps, []].entries()) {
    const type = index === 0 ? "touchStart" : fingers.length ? "touchMove" : "touchEnd";
    await screen.send("Input.dispatchTouchEvent", { type, touchPoints: fingers.map(([x, y], id) => ({ x, y, id })) });
  }
  await screen.detach();
}

/**
 * The moments of one finger along a line.
 * @param {number[]} from
 * @param {number[]} to
 */
export function stroke(from, to) {
  return Array.from({ length: 11 }, (_, step) => [from.map((start, axis) => start + ((to[axis] - start) * step) / 10)]);
}

export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };
