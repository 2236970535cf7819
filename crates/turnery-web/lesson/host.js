// Starts the one program, has it build each figure, and offers `window.turnery`.
/* global Address, Figures, Prose, compileProgram, element, followLinks, inflate, readPacked, scrubNumbers */

/** In the address, the numbers of the tasks that are done. */
const DONE = "done";

const figures = new Figures();
/** @type {Prose} */
const prose = new Prose(figures, () => isRunning && address.write());
const address = new Address({
  changes: () => [...figures.changes(), ...(prose.done.length ? [/** @type {[string, Value]} */ ([DONE, prose.done])] : [])],
  restore(changes) {
    figures.restore(changes);
    prose.done = changes.filter(([name]) => name === DONE).flatMap(([, numbers]) => [numbers].flat(2).map(Number));
  },
});
/** @type {Set<{name: string, callback: (value: Value) => void, last?: string}>} */
const listeners = new Set();
let isRunning = false;
/** @type {{scene: Uint8Array, photos: Uint8Array[]} | undefined} */
let packed;
/** @type {Engine | undefined} The engine that the program started last. */
let newest;
let showAnother = () => {};
/** @type {{resolve: () => void, reject: (error: Error) => void}} */
let outcome;
/** @type {Promise<void>} */
const ready = new Promise((resolve, reject) => (outcome = { resolve, reject }));
// The page itself says what went wrong, so nobody has to be listening.
ready.catch(() => {});

/** @param {unknown} cause */
function fail(cause) {
  const error = cause instanceof Error ? cause : new Error(String(cause));
  if (!document.querySelector("#failure")) {
    // With a direction of its own, it does not decide that of the lesson.
    const attributes = { id: "failure", class: "notice", role: "alert", lang: "en", dir: "ltr" };
    const notice = element("p", attributes, `The figures cannot move: ${error.message}.`);
    document.querySelector("main")?.prepend(notice);
  }
  for (const frame of document.querySelectorAll(".stage iframe")) frame.remove();
  outcome.reject(error);
}

/** @param {string} [figure] The one that has changed; if not given, any may have. */
function follow(figure) {
  prose.update(figure);
  for (const listener of listeners) {
    const [value, last] = [valueIfAny(listener.name), listener.last];
    listener.last = String(value);
    // Each runs by itself, so that one that throws stops nothing else.
    if (value !== undefined && last !== undefined && last !== listener.last) queueMicrotask(() => listener.callback(value));
  }
}

/** @param {string} name */
function valueIfAny(name) {
  try {
    return figures.get(name);
  } catch {
    return undefined;
  }
}

function runningFigures() {
  if (!isRunning) throw new Error("the figures are not running yet; wait for turnery.ready");
  return figures;
}

function run() {
  const read = () => {
    address.read();
    follow();
  };
  isRunning = true;
  scrubNumbers(window.turnery);
  followLinks(window.turnery, figures);
  addEventListener("hashchange", read);
  read();
}

window.turnery = {
  ready,
  get: (name) => runningFigures().get(name),
  set(name, value) {
    runningFigures().set(name, value);
    follow(name.split(".")[0]);
    address.write();
  },
  on(name, callback) {
    const listener = { name, callback, last: isRunning ? String(figures.get(name)) : undefined };
    listeners.add(listener);
    return () => void listeners.delete(listener);
  },
};

window.turneryHost = {
  async boot(init) {
    try {
      // The text is shown first.
      await new Promise((resolve) => setTimeout(resolve));
      const wasm = await compileProgram();
      const payloads = document.querySelectorAll(".payload");
      for (const [index, figure] of document.querySelectorAll("figure").entries()) {
        [packed, newest] = [await readPacked(payloads[index]), undefined];
        if (index === 0) await init({ module_or_path: wasm });
        else showAnother();
        if (!newest) throw new Error(`figure ${index + 1} could not be built`);
        figures.add(figure, newest);
      }
      packed = undefined;
      const source = new TextDecoder().decode(await inflate(document.querySelector("script.frame")));
      run();
      figures.frame(source, address, follow);
      await Promise.all([...document.querySelectorAll("iframe")].map((frame) => new Promise((loaded) => (frame.onload = loaded))));
      outcome.resolve();
    } catch (cause) {
      fail(cause);
    }
  },
  start: (started) => (newest = started),
  wake() {},
  fail,
  takeScene: () => packed?.scene ?? new Uint8Array(),
  takePhoto: () => packed?.photos.shift(),
  onReload() {},
  onAnother: (show) => (showAnother = show),
  reload: async () => location.reload(),
  notice() {},
};

if (!document.querySelector("figure")) {
  run();
  queueMicrotask(() => outcome.resolve());
}
