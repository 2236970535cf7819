// The canvas: its size, its context, its input, and when to draw.
/* exported View */

/** Keys that would scroll a page around this one, and that a focused control works by itself. */
const MOVING_KEYS = /^(Arrow.*|Page.*|Home|End|Enter| )$/;

/** Names of drivers that imitate a GPU, which the CPU back end outruns many times over. */
const SOFTWARE_DRIVERS = /swiftshader|llvmpipe|softpipe|software|basic render/i;
/** Milliseconds to wait for a lost context, before the CPU takes over. */
const PATIENCE = 5000;

/** @param {WebGL2RenderingContext} context */
function isSoftware(context) {
  const names = context.getExtension("WEBGL_debug_renderer_info");
  return SOFTWARE_DRIVERS.test(context.getParameter(names?.UNMASKED_RENDERER_WEBGL ?? context.RENDERER));
}

/**
 * The context to draw with, unless the CPU is to draw.
 * @param {HTMLCanvasElement} canvas
 */
function chooseContext(canvas) {
  const backend = new URLSearchParams(location.search).get("backend");
  if (backend === "cpu") return null;
  const failIfMajorPerformanceCaveat = backend !== "gpu";
  const context = canvas.getContext("webgl2", { alpha: false, antialias: false, depth: false, failIfMajorPerformanceCaveat });
  if (backend === "gpu" && !context) throw new Error("its address asks for WebGL2, which this browser lacks or has turned off");
  return context && (backend === "gpu" || !isSoftware(context)) ? context : null;
}

class View {
  #canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
  /** None while the CPU draws. */
  #context = chooseContext(this.#canvas);
  /** The most pixels along a side. */
  #largest = 8192;
  #engine;
  #hooks;
  #request = 0;
  #isSeen = true;
  #isStopped = false;

  /**
   * @param {Engine} engine
   * @param {{drawn: () => void, say: (text: string) => void, fail: (cause: unknown) => void}} hooks
   */
  constructor(engine, hooks) {
    this.#engine = engine;
    this.#hooks = hooks;
    if (this.#context) this.#useGpu(this.#context);
    else this.#useCpu();
    this.#followSize();
    this.#takeKeys();
  }

  wake = () => {
    if (this.#isSeen) this.#request ||= requestAnimationFrame(() => this.draw());
  };

  stop() {
    this.#isStopped = true;
  }

  draw() {
    cancelAnimationFrame(this.#request);
    this.#request = 0;
    if (this.#isStopped || this.#context?.isContextLost()) return;
    const sides = [this.#canvas.clientWidth, this.#canvas.clientHeight];
    const ratio = Math.min(devicePixelRatio, this.#largest / Math.max(...sides));
    const [width, height] = sides.map((side) => Math.round(side * ratio));
    try {
      if (this.#engine.frame(width, height, ratio)) this.wake();
    } catch (cause) {
      if (!this.#context) this.#hooks.fail(cause);
      else if (!this.#context.isContextLost()) this.#giveUpGpu(cause);
      return;
    }
    this.#canvas.style.cursor = this.#engine.cursor();
    this.#hooks.drawn();
  }

  /** @param {WebGL2RenderingContext} context */
  #useGpu(context) {
    const canvas = this.#canvas;
    this.#largest = Math.min(...[context.MAX_TEXTURE_SIZE, context.MAX_RENDERBUFFER_SIZE].map((it) => context.getParameter(it)));
    const attach = () => {
      try {
        this.#engine.attach(canvas);
      } catch (cause) {
        this.#giveUpGpu(cause);
      }
    };
    let timer = 0;
    canvas.addEventListener("webglcontextlost", (event) => {
      if (!this.#context) return;
      // This asks the browser to give the context back.
      event.preventDefault();
      this.#engine.detach();
      this.#hooks.say("Waiting for the graphics device…");
      timer = setTimeout(() => this.#giveUpGpu("its context was lost"), PATIENCE);
    });
    canvas.addEventListener("webglcontextrestored", () => {
      clearTimeout(timer);
      if (this.#context) attach();
      this.wake();
    });
    this.#takePointers();
    attach();
  }

  /** @param {unknown} cause */
  #giveUpGpu(cause) {
    if (this.#isStopped) return;
    console.warn(`The CPU draws this scene, since WebGL failed: ${cause}`);
    this.#useCpu();
    this.wake();
  }

  #useCpu() {
    // A canvas that has had one kind of context can have no other.
    const [old, hadFocus] = [this.#canvas, document.activeElement === this.#canvas];
    this.#canvas = /** @type {HTMLCanvasElement} */ (old.cloneNode());
    old.replaceWith(this.#canvas);
    if (hadFocus) this.#canvas.focus({ preventScroll: true });
    this.#context = null;
    const context = this.#canvas.getContext("2d", { alpha: false, willReadFrequently: true });
    if (!context) throw new Error("this browser gives it no canvas to draw on");
    this.#engine.attachCpu(this.#canvas, context);
    this.#takePointers();
  }

  /** The body is as large as the canvas, and is never replaced. */
  #followSize() {
    new ResizeObserver(this.wake).observe(document.body);
    const followRatio = () => {
      matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", followRatio, { once: true });
      this.wake();
    };
    followRatio();
    // A hidden tab gets no frames anyway, but an iframe that is scrolled away would.
    const observer = new IntersectionObserver((entries) => {
      this.#isSeen = entries[entries.length - 1].isIntersecting;
      this.wake();
    });
    observer.observe(document.body);
  }

  /** @param {Event} event */
  #pass = (event) => {
    if (event instanceof PointerEvent) this.#engine.pointer(event, event.clientX, event.clientY);
    else this.#engine.input(event);
    this.wake();
  };

  #takePointers() {
    const [canvas, pass] = [this.#canvas, this.#pass];
    canvas.addEventListener("pointerdown", (event) => {
      canvas.focus({ preventScroll: true });
      canvas.setPointerCapture(event.pointerId);
    });
    for (const type of ["down", "move", "up", "cancel", "leave"]) canvas.addEventListener(`pointer${type}`, pass);
    for (const type of ["contextmenu", "mousedown"]) canvas.addEventListener(type, (event) => event.preventDefault());
    canvas.addEventListener("wheel", (event) => {
      // In an iframe, the wheel scrolls the article until the reader has clicked on the scene.
      if (window !== top && !document.hasFocus() && !event.ctrlKey) return;
      event.preventDefault();
      pass(event);
    }, { passive: false });
  }

  #takeKeys() {
    const pass = this.#pass;
    addEventListener("keydown", (event) => {
      const { key, target } = event;
      const isMoving = MOVING_KEYS.test(key);
      const isShortcut = (event.ctrlKey || event.metaKey) && !["Control", "Meta"].includes(key) && !event.altKey;
      const isForControl = target instanceof HTMLInputElement && target.type !== "button" && (isMoving || target.type === "number");
      // The browser keeps its shortcuts, but for undo and redo. A layout with no Latin letters goes by the key's place.
      const isUndo = isShortcut && /^(Key)?[YZ]$/i.test(/^[ -~]+$/.test(key) ? key : event.code);
      if (key === "Tab" || (isShortcut && !isUndo) || isForControl) return;
      if (isUndo || (isMoving && !event.altKey)) event.preventDefault();
      pass(event);
    });
    for (const type of ["keyup", "blur"]) addEventListener(type, pass);
  }
}

