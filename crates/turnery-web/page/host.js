// Starts the program, and offers `window.turnery`.
/* global Address, Controls, View, compileProgram, readPacked */

/** @type {Engine | undefined} */
let engine;
/** @type {{view: View, controls: Controls, address: Address} | undefined} */
let running;
/** @type {{scene: Uint8Array, photos: Uint8Array[]} | undefined} */
let packed;
/** @type {(() => void) | undefined} */
let rebuild;
/** @type {Set<{name: string, callback: (value: Value) => void, last?: string}>} */
const listeners = new Set();
let hasFailed = false;
/** @type {{resolve: () => void, reject: (error: Error) => void}} */
let outcome;
/** @type {Promise<void>} */
const ready = new Promise((resolve, reject) => (outcome = { resolve, reject }));
// The page itself says what went wrong, so nobody has to be listening.
ready.catch(() => {});

/** @param {string} text What to say over the still picture. With nothing to say, both go. */
function say(text) {
  const message = document.querySelector("#message");
  if (!message || message.textContent === text) return;
  message.textContent = text;
  document.querySelector("#still")?.toggleAttribute("hidden", !text);
}

/** @param {unknown} cause */
function fail(cause) {
  if (hasFailed) return;
  hasFailed = true;
  const error = cause instanceof Error ? cause : new Error(String(cause));
  running?.view.stop();
  document.querySelector("#controls")?.replaceChildren();
  say(`This scene cannot move: ${error.message}.`);
  outcome.reject(error);
}

function tellListeners() {
  for (const listener of listeners) {
    const value = engine?.get(listener.name);
    const last = listener.last;
    if (value === undefined) continue;
    listener.last = String(value);
    // Each runs by itself, so that one that throws stops nothing else.
    if (last !== undefined && last !== listener.last) queueMicrotask(() => listener.callback(value));
  }
}

function drawn() {
  if (!engine || !running) return;
  const widgets = engine.widgets();
  running.controls.follow(widgets);
  running.address.write(widgets);
  const title = engine.title();
  if (title && title !== document.querySelector("title")?.textContent) document.title = title;
  tellListeners();
  say("");
  outcome.resolve();
}

/** @param {string} name */
function engineWith(name) {
  if (!engine || !running) throw new Error("the scene is not running yet; wait for turnery.ready");
  const value = engine.get(name);
  if (value === undefined) throw new Error(`there is no value named "${name}"; there are: ${engine.names().join(", ")}`);
  return { ...running, engine, value };
}

window.turnery = {
  ready,
  get: (name) => engineWith(name).value,
  set(name, value) {
    const { engine, controls, address, view } = engineWith(name);
    address.share(name);
    engine.set(name, value);
    controls.follow(engine.widgets());
    tellListeners();
    view.wake();
  },
  on(name, callback) {
    const listener = { name, callback, last: running && String(engineWith(name).value) };
    listeners.add(listener);
    return () => void listeners.delete(listener);
  },
};

window.turneryHost = {
  async boot(init) {
    try {
      const [data, wasm] = await Promise.all([readPacked(document), compileProgram()]);
      packed = data;
      await init({ module_or_path: wasm });
      packed = undefined;
      if (!engine) throw new Error("the program ended before it showed a scene");
      const view = new View(engine, { drawn, say, fail });
      const address = new Address(engine);
      running = { view, address, controls: new Controls(engine, view.wake) };
      addEventListener("hashchange", () => address.read());
      addEventListener("hashchange", view.wake);
      address.read();
      view.draw();
    } catch (cause) {
      fail(cause);
    }
  },
  start: (started) => (engine = started),
  wake: () => running?.view.wake(),
  fail,
  takeScene: () => packed?.scene ?? new Uint8Array(),
  takePhoto: () => packed?.photos.shift(),
  onReload: (callback) => (rebuild = callback),
  async reload(page) {
    packed = await readPacked(page);
    try {
      rebuild?.();
    } finally {
      packed = undefined;
    }
    running?.address.restart();
    running?.view.draw();
  },
  notice: (text) => engine?.notice(text),
};
