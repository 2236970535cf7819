// Where figures are drawn. They all share one WebGL context, and each copies its frames from there; or else the CPU draws.
/* global chooseContext, element, giveBack */
/* exported FigureView */

/** A figure has at most this many pixels to a logical one, and along a side. */
const [MOST_RATIO, LARGEST_SIDE] = [2, 4096];

class SharedGpu {
  canvas = element("canvas");
  /** @type {WebGL2RenderingContext | null | undefined} `undefined` until it is first wanted, and null if the CPU draws. */
  #context;
  /** @type {FigureView | undefined} The view whose engine has the context. */
  holder;

  isUsable() {
    if (this.#context === undefined) {
      this.#context = chooseContext(this.canvas, { preserveDrawingBuffer: true });
      this.canvas.addEventListener("webglcontextlost", () => this.giveUp("its context was lost"));
    }
    return this.#context !== null;
  }

  /**
   * Gives a view the context, unless another is still finishing a picture with it.
   * @param {FigureView} view
   */
  lendTo(view) {
    const holder = this.holder;
    if (holder === view) return true;
    if (holder?.isFinishing()) return false;
    if (holder) view.engine.takeScreenOf(holder.engine);
    else view.engine.attach(this.canvas);
    this.holder = view;
    return true;
  }

  /**
   * Leaves all drawing to the CPU, and tells whether that is a change.
   * @param {unknown} cause
   */
  giveUp(cause) {
    if (!this.#context) return false;
    console.warn(`The CPU draws the figures, since WebGL failed: ${cause}`);
    this.holder?.engine.detach();
    this.holder?.wake();
    giveBack(this.#context);
    [this.#context, this.holder] = [null, undefined];
    return true;
  }
}

const sharedGpu = new SharedGpu();

class FigureView {
  engine;
  #canvas;
  #sight;
  #hooks;
  #request = 0;
  #usesCpu = false;
  #wantsFrame = false;
  #isStopped = false;

  /**
   * @param {Engine} engine
   * @param {Document} frame
   * @param {Sight} sight
   * @param {ViewHooks} hooks
   */
  constructor(engine, frame, sight, hooks) {
    this.engine = engine;
    this.#canvas = /** @type {HTMLCanvasElement} */ (frame.querySelector("canvas"));
    this.#sight = sight;
    this.#hooks = hooks;
    sight.onSight = () => (sight.isSeen ? this.wake() : this.#leaveSight());
    frame.defaultView?.addEventListener("resize", this.wake);
    this.#leaveSight();
  }

  wake = () => {
    if (this.#sight.isSeen) this.#request ||= requestAnimationFrame(() => this.draw());
  };

  stop() {
    this.#isStopped = true;
  }

  /** Whether it has a picture under way that would have to start again. An animation starts again in each frame. */
  isFinishing() {
    return this.#sight.isSeen && !this.#isStopped && this.#wantsFrame && !(this.engine.isAnimating() && this.engine.hasShown());
  }

  step() {
    if (!this.#isStopped && this.#canvas.clientWidth) this.engine.step(this.#canvas.clientWidth, this.#canvas.clientHeight);
  }

  draw() {
    cancelAnimationFrame(this.#request);
    this.#request = 0;
    if (this.#isStopped || !this.#sight.isSeen || !this.#canvas.clientWidth) return;
    try {
      if (this.#drawFrame()) this.wake();
    } catch (cause) {
      return sharedGpu.giveUp(cause) ? this.wake() : this.#hooks.fail(cause);
    }
    this.#canvas.style.cursor = this.engine.cursor();
    this.#hooks.drawn();
  }

  /** Tells whether another frame is due. */
  #drawFrame() {
    const canvas = this.#canvas;
    const ratio = Math.min(devicePixelRatio, MOST_RATIO, LARGEST_SIDE / Math.max(canvas.clientWidth, canvas.clientHeight));
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) => Math.round(side * ratio));
    const hasGpu = sharedGpu.isUsable();
    const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { alpha: false, willReadFrequently: !hasGpu }));
    if (hasGpu && !sharedGpu.lendTo(this)) return true;
    if (!hasGpu && !this.#usesCpu) {
      this.#usesCpu = true;
      this.engine.attachCpu(canvas, context);
    }
    this.#wantsFrame = this.engine.frame(width, height, ratio);
    if (!this.engine.hasShown()) return true;
    if (hasGpu) {
      if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
      context.drawImage(sharedGpu.canvas, 0, 0);
    }
    canvas.style.opacity = "";
    return this.#wantsFrame;
  }

  /** Thirty canvases would be more than a phone allows. The still picture shows through until the next frame. */
  #leaveSight() {
    if (this.#usesCpu) this.engine.detach();
    this.#usesCpu = false;
    Object.assign(this.#canvas, { width: 1, height: 1 }).style.opacity = "0";
  }
}
