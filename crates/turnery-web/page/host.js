// Starts the program, and offers `window.turnery`.
/* global Address, Attention, Controls, IS_FIGURE, Input, Toolbar, View */
/* global byId, compileProgram, hint, readPacked, setText, showWords */

/** In the frame of a lesson's figure, what the lesson lends it. */
const LENT = location.href === "about:srcdoc" ? frameElement?.turneryFigure : undefined;

/** @type {Engine | undefined} */
let engine;
/** @type {{view: AnyView, controls: Controls, address: AnyAddress, toolbar: Toolbar, input: Input} | undefined} */
let running;
/** @type {{scene: Uint8Array, photos: Uint8Array[]} | undefined} */
let packed;
/** @type {(() => void) | undefined} */
let rebuild;
/** @type {Set<{name: string, callback: (value: Value) => void, last?: string}>} */
const listeners = new Set();
const attention = new Attention();
let hasFailed = false;
/** Whether the reader or a script has acted since the last frame. What changes by itself stays out of the address. */
let isChanged = false;
/** @type {{resolve: () => void, reject: (error: Error) => void}} */
let outcome;
/** @type {Promise<void>} */
const ready = new Promise((resolve, reject) => (outcome = { resolve, reject }));
// The page itself says what went wrong, so nobody has to be listening.
ready.catch(() => {});

/** @param {string | undefined} text What to say over the still picture; with `undefined`, both go. */
function cover(text) {
  setText(byId("message"), text ?? "");
  document.querySelector("#still")?.toggleAttribute("hidden", text === undefined);
}

/** @param {unknown} cause */
function fail(cause) {
  if (hasFailed) return;
  hasFailed = true;
  const error = cause instanceof Error ? cause : new Error(String(cause));
  running?.view.stop();
  byId("controls").replaceChildren();
  byId("toolbar").hidden = true;
  cover(`This scene cannot move: ${error.message}.`);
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

function followControls() {
  // The focus would take the keys that scroll an article, and on a phone it would move the view.
  if (!hasFailed) running?.controls.follow(attention.isChosen && !running.input.usesFinger);
}

/** Brings all but the canvas into line with the engine. */
function follow() {
  if (!engine || !running) return;
  followControls();
  running.toolbar.follow();
  if (isChanged) running.address.write();
  isChanged = false;
  showWords(engine);
  tellListeners();
  LENT?.followed();
  outcome.resolve();
}

function changed() {
  isChanged = true;
  running?.view.wake();
}

/** @param {Engine} engine */
function run(engine) {
  const drawn = () => {
    follow();
    cover(undefined);
  };
  const hooks = { drawn, cover, fail };
  const view = LENT?.view(document, attention, hooks, changed) ?? new View(engine, attention, hooks);
  const address = LENT?.address ?? new Address(engine);
  const controls = new Controls(engine, { step: () => view.step(), changed });
  const toolbar = new Toolbar(engine, { link: () => address.link(), changed, usesFinger: () => input.usesFinger });
  const keyed = () => {
    view.step();
    followControls();
  };
  /** @type {Input} */
  const input = new Input(engine, { attention, controls, view, changed, keyed, help: () => toolbar.showHelp() });
  running = { view, address, controls, toolbar, input };
  addEventListener("hashchange", () => address.read());
  addEventListener("hashchange", view.wake);
  // The scene begins as its program's first frame leaves it, and a link changes that.
  view.step();
  address.read();
  if (attention.isSeen) view.draw();
  else follow();
  const firstRows = engine.help(input.usesFinger).basics.slice(0, 2);
  if (!IS_FIGURE) hint(firstRows.map(([action, effect]) => `${action}: ${effect}`).join("  ·  "));
}

function runningEngine() {
  if (!engine || !running) throw new Error("the scene is not running yet; wait for turnery.ready");
  return engine;
}

/** @param {string} name */
function valueNamed(name) {
  const value = runningEngine().get(name);
  if (value === undefined) throw new Error(runningEngine().whyUnknown(name));
  return value;
}

window.turnery = {
  ready,
  get: valueNamed,
  set(name, value) {
    runningEngine().set(name, value);
    followControls();
    tellListeners();
    changed();
  },
  on(name, callback) {
    const listener = { name, callback, last: running && String(valueNamed(name)) };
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
      run(engine);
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
  onAnother() {},
  async reload(page) {
    packed = await readPacked(page);
    try {
      rebuild?.();
    } finally {
      packed = undefined;
    }
    changed();
    running?.view.draw();
  },
  notice: (text) => engine?.notice(text),
};

if (LENT) {
  cover("");
  run((engine = LENT.engine));
}
