// For bench/run: opens the page at an address in Chromium, drags it with real mouse events, and prints its times
// in milliseconds. The second argument is the number of moves.
import { chromium } from "playwright-core";
import { LAUNCH } from "./chromium.js";

/** @typedef {{start: number, end: number}} Frame */
/** @typedef {{frames: Frame[], after: (count: number) => Promise<void>}} Log */

const RESTS = 3;
/** Where the drag runs: near the middle, but above the desk's controls. */
const HEIGHT = 300;

/** Runs in the page before its own scripts. It notes each frame, from its first call until the device has drawn it. */
function watchFrames() {
  /** @type {Log} */
  const log = {
    frames: [],
    async after(count) {
      while (log.frames.length <= count) await new Promise((wake) => setTimeout(wake));
    },
  };
  Object.assign(window, { log });
  let isDrawing = false;
  /** @type {[object, string[]][]} */
  const drawingCalls = [
    [CanvasRenderingContext2D.prototype, ["putImageData"]],
    [WebGL2RenderingContext.prototype, ["drawArrays", "drawElements", "drawArraysInstanced", "drawElementsInstanced"]],
  ];
  /** @param {unknown} context */
  const noteFrame = (context) => {
    const start = performance.now();
    isDrawing = true;
    queueMicrotask(() => {
      if (context instanceof WebGL2RenderingContext) {
        const bound = context.getParameter(context.READ_FRAMEBUFFER_BINDING);
        context.bindFramebuffer(context.READ_FRAMEBUFFER, null);
        context.readPixels(0, 0, 1, 1, context.RGBA, context.UNSIGNED_BYTE, new Uint8Array(4));
        context.bindFramebuffer(context.READ_FRAMEBUFFER, bound);
      }
      log.frames.push({ start, end: performance.now() });
      isDrawing = false;
    });
  };
  for (const [prototype, names] of drawingCalls) {
    for (const name of names) {
      const watched = new Proxy(Reflect.get(prototype, name), {
        apply(call, context, values) {
          if (!isDrawing) noteFrame(context);
          return Reflect.apply(call, context, values);
        },
      });
      Reflect.set(prototype, name, watched);
    }
  }
}

/** @param {number[]} times */
const median = (times) => times.sort((a, b) => a - b)[times.length >> 1];

const [address, moves] = process.argv.slice(2);
const browser = await chromium.launch({ ...LAUNCH, args: [...LAUNCH.args, "--allow-file-access-from-files"] });
const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
page.on("pageerror", (error) => {
  throw error;
});
await page.addInitScript(watchFrames);
await page.goto(address);
const log = await page.evaluateHandle(() => /** @type {Log} */ (Reflect.get(window, "log")));

/** Waits for a frame after this many, and gives the latest with its number. */
const frameAfter = (count = 0) =>
  log.evaluate(async (log, count) => {
    await log.after(count);
    return { ...log.frames[log.frames.length - 1], count: log.frames.length };
  }, count);

/** Waits until the page asks for no more frames, and gives its last. */
async function rest() {
  await page.evaluate(async () => {
    const request = requestAnimationFrame;
    let isAwake = true;
    window.requestAnimationFrame = (callback) => ((isAwake = true), request(callback));
    while (isAwake) {
      isAwake = false;
      for (let frame = 0; frame < 3; frame++) await new Promise(request);
    }
    window.requestAnimationFrame = request;
  });
  return frameAfter();
}

await rest();
const first = await log.evaluate((log) => log.frames[0].end);
let x = 940;
await page.mouse.move(x, HEIGHT);
await page.mouse.down();
let last = await rest();
/** Moves the mouse, waits for the frame that shows it, and gives the time since the frame before. */
async function move() {
  const before = last;
  await page.mouse.move((x -= 4), HEIGHT);
  last = await frameAfter(before.count);
  return last.end - before.end;
}

const [moving, finished, settling] = /** @type {number[][]} */ ([[], [], []]);
for (let step = 0; step < Number(moves); step++) moving.push(await move());
for (let step = 0; step < RESTS; step++) {
  await move();
  const moved = last;
  last = await rest();
  finished.push(last.end - last.start);
  settling.push(last.end - moved.end);
}
await browser.close();
console.log(JSON.stringify({ first, drag: median(moving), finished: median(finished), settling: median(settling) }));
