// The canvas: its size, its context, its input, and when to draw.
/* exported View */

/** Keys that would scroll a page around this one, and that a focused control works by itself. */
const MOVING_KEYS = /^(Arrow.*|Page.*|Home|End|Enter| )$/;

class View {
  #canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
  #context;
  #largest;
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
    const context = this.#canvas.getContext("webgl2", { alpha: false, antialias: false, depth: false });
    if (!context) throw new Error("it needs WebGL2, which this browser lacks or has turned off");
    this.#context = context;
    this.#largest = Math.min(...[context.MAX_TEXTURE_SIZE, context.MAX_RENDERBUFFER_SIZE].map((it) => context.getParameter(it)));
    this.#engine = engine;
    this.#hooks = hooks;
    engine.attach(this.#canvas);
    this.#followContext();
    this.#followSize();
    this.#takeInput();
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
    if (this.#isStopped || this.#context.isContextLost()) return;
    const sides = [this.#canvas.clientWidth, this.#canvas.clientHeight];
    const ratio = Math.min(devicePixelRatio, this.#largest / Math.max(...sides));
    const [width, height] = sides.map((side) => Math.round(side * ratio));
    try {
      if (this.#engine.frame(width, height, ratio)) this.wake();
    } catch (cause) {
      return this.#context.isContextLost() ? undefined : this.#hooks.fail(cause);
    }
    this.#canvas.style.cursor = this.#engine.cursor();
    this.#hooks.drawn();
  }

  #followContext() {
    this.#canvas.addEventListener("webglcontextlost", (event) => {
      // This asks the browser to give the context back.
      event.preventDefault();
      this.#engine.detach();
      this.#hooks.say("Waiting for the graphics device…");
    });
    this.#canvas.addEventListener("webglcontextrestored", () => {
      this.#engine.attach(this.#canvas);
      this.wake();
    });
  }

  #followSize() {
    new ResizeObserver(this.wake).observe(this.#canvas);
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
    observer.observe(this.#canvas);
  }

  #takeInput() {
    const canvas = this.#canvas;
    /** @param {Event} event */
    const pass = (event) => {
      if (event instanceof PointerEvent) this.#engine.pointer(event, event.clientX, event.clientY);
      else this.#engine.input(event);
      this.wake();
    };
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
    addEventListener("keydown", (event) => {
      const { key, target } = event;
      const isMoving = MOVING_KEYS.test(key);
      const isShortcut = (event.ctrlKey || event.metaKey) && !["Control", "Meta"].includes(key) && !event.altKey;
      const isForControl = target instanceof HTMLInputElement && target.type !== "button" && (isMoving || target.type === "number");
      if (key === "Tab" || isShortcut || isForControl) return;
      if (isMoving && !event.altKey) event.preventDefault();
      pass(event);
    });
    for (const type of ["keyup", "blur"]) addEventListener(type, pass);
  }
}

