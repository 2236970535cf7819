// The canvas: its size, its context, and when to draw.
/* global chooseContext, giveBack */
/* exported View */

/** Milliseconds to wait for a lost context, before the CPU takes over. */
const PATIENCE = 5000;

class View {
  #canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
  /** @type {WebGL2RenderingContext | null} None while the CPU draws, or nothing does. */
  #context = null;
  #usesCpu = false;
  /** The most pixels along a side. */
  #largest = 8192;
  #engine;
  #attention;
  #hooks;
  #request = 0;
  #timer = 0;
  #isStopped = false;

  /**
   * @param {Engine} engine
   * @param {Attention} attention
   * @param {ViewHooks} hooks
   */
  constructor(engine, attention, hooks) {
    this.#engine = engine;
    this.#attention = attention;
    this.#hooks = hooks;
    attention.onSight = () => (attention.isSeen ? this.wake() : this.#leaveSight());
    this.#followSize();
  }

  wake = () => {
    // A hidden tab gets no frames anyway, but an iframe that is scrolled away would.
    if (this.#attention.isSeen) this.#request ||= requestAnimationFrame(() => this.draw());
  };

  stop() {
    this.#isStopped = true;
  }

  /** Acts at once on the input that has come, and draws nothing. */
  step() {
    if (!this.#isStopped) this.#engine.step(this.#canvas.clientWidth, this.#canvas.clientHeight);
  }

  draw() {
    cancelAnimationFrame(this.#request);
    this.#request = 0;
    if (this.#isStopped || !this.#attention.isSeen || this.#context?.isContextLost()) return;
    try {
      if (!this.#context && !this.#usesCpu) this.#attach();
      const sides = [this.#canvas.clientWidth, this.#canvas.clientHeight];
      const ratio = Math.min(devicePixelRatio, this.#largest / Math.max(...sides));
      const [width, height] = sides.map((side) => Math.round(side * ratio));
      if (this.#engine.frame(width, height, ratio)) this.wake();
    } catch (cause) {
      if (!this.#context) this.#hooks.fail(cause);
      else if (!this.#context.isContextLost()) this.#giveUpGpu(cause);
      return;
    }
    this.#canvas.style.cursor = this.#engine.cursor();
    this.#hooks.drawn();
  }

  #attach() {
    const [canvas, context] = [this.#canvas, chooseContext(this.#canvas)];
    if (!context) return this.#useCpu();
    this.#context = context;
    this.#largest = Math.min(...[context.MAX_TEXTURE_SIZE, context.MAX_RENDERBUFFER_SIZE].map((it) => context.getParameter(it)));
    canvas.addEventListener("webglcontextlost", (event) => {
      if (this.#context !== context) return;
      // This asks the browser to give the context back.
      event.preventDefault();
      this.#engine.detach();
      this.#hooks.cover("Waiting for the graphics device…");
      this.#timer = setTimeout(() => this.#giveUpGpu("its context was lost"), PATIENCE);
    });
    canvas.addEventListener("webglcontextrestored", () => {
      if (this.#context !== context) return giveBack(context);
      clearTimeout(this.#timer);
      try {
        this.#engine.attach(canvas);
      } catch (cause) {
        this.#giveUpGpu(cause);
      }
      this.wake();
    });
    this.#engine.attach(canvas);
  }

  #leaveSight() {
    if (!this.#context) return;
    this.#dropContext();
    this.#hooks.cover("");
  }

  /** A canvas that has had one context can have no other, so it goes too. */
  #dropContext() {
    const [old, context, hadFocus] = [this.#canvas, this.#context, document.activeElement === this.#canvas];
    clearTimeout(this.#timer);
    this.#engine.detach();
    this.#context = null;
    giveBack(context);
    this.#canvas = /** @type {HTMLCanvasElement} */ (old.cloneNode());
    old.replaceWith(this.#canvas);
    if (hadFocus && document.hasFocus()) this.#canvas.focus({ preventScroll: true });
  }

  /** @param {unknown} cause */
  #giveUpGpu(cause) {
    if (this.#isStopped) return;
    console.warn(`The CPU draws this scene, since WebGL failed: ${cause}`);
    this.#useCpu();
    this.wake();
  }

  #useCpu() {
    this.#dropContext();
    const context = this.#canvas.getContext("2d", { alpha: false, willReadFrequently: true });
    if (!context) throw new Error("this browser gives it no canvas to draw on");
    this.#engine.attachCpu(this.#canvas, context);
    this.#usesCpu = true;
  }

  /** The body is as large as the canvas, and is never replaced. */
  #followSize() {
    new ResizeObserver(this.wake).observe(document.body);
    const followRatio = () => {
      matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", followRatio, { once: true });
      this.wake();
    };
    followRatio();
  }
}
