// Which of the reader's pointer events and keys go to the engine, and which to the browser.
/* global IS_FIGURE, hint */
/* exported Input */

/** Keys that would scroll an article, or work a native control. */
const MOVING_KEYS = /^(Arrow.*|Page.*|Home|End|Enter| )$/;
/** Those of them for which the canvas has no use. */
const PAGING_KEYS = /^(Page.*|Home|End)$/;
/** A pointer that goes further than this many pixels is not tapping or clicking. */
const SLOP = 10;
/** A finger that rests this many milliseconds is holding something, and not about to scroll. */
const HOLD = 300;

class Input {
  /** Whether the last press was a finger's, or before any, whether this is a touch screen. */
  usesFinger = matchMedia("(pointer: coarse)").matches;
  /** @type {PointerEvent | undefined} A press that may still be a tap or a click. */
  #press;
  /** @type {{press: PointerEvent, timer: number} | undefined} A finger that may still be scrolling the article. */
  #waiting;
  #engine;
  #parts;

  /**
   * @param {Engine} engine
   * @param {{attention: Attention, controls: Controls, view: AnyView, changed: () => void, keyed: () => void, help: () => void}} parts
   */
  constructor(engine, parts) {
    this.#engine = engine;
    this.#parts = parts;
    // The canvas is replaced from time to time, so its events are heard further up.
    /** @type {<Type extends keyof WindowEventMap>(type: Type, take: (event: WindowEventMap[Type]) => void) => void} */
    const onCanvas = (type, take) =>
      addEventListener(type, (event) => event.target instanceof HTMLCanvasElement && take(event), { passive: false });
    for (const type of /** @type {const} */ (["pointerdown", "pointermove", "pointerup", "pointercancel", "pointerout"])) {
      onCanvas(type, (event) => this.#takePointer(event));
    }
    for (const type of /** @type {const} */ (["contextmenu", "mousedown"])) onCanvas(type, (event) => event.preventDefault());
    onCanvas("wheel", (event) => this.#takeWheel(event));
    addEventListener("keydown", (event) => this.#takeKey(event));
    addEventListener("keyup", (event) => {
      // Firefox clicks a control when the space bar comes up.
      if (event.key === " " && parts.controls.holds(event.target)) event.preventDefault();
      this.#pass(event);
    });
    addEventListener("blur", (event) => this.#pass(event));
  }

  /** @param {Event} event */
  #pass(event) {
    if (event instanceof PointerEvent) this.#engine.pointer(event, event.clientX, event.clientY);
    else this.#engine.input(event);
    if (event instanceof KeyboardEvent) this.#parts.keyed();
    const isHover = event instanceof PointerEvent && event.type === "pointermove" && !event.buttons;
    if (isHover) this.#parts.view.wake();
    else this.#parts.changed();
  }

  /** @param {PointerEvent} event */
  #takePointer(event) {
    const { attention, controls } = this.#parts;
    const [press, isFinger] = [this.#press, event.pointerType !== "mouse"];
    const [across, along] = press ? [event.clientX - press.clientX, event.clientY - press.clientY].map(Math.abs) : [0, 0];
    if (event.type === "pointerdown") {
      const canvas = /** @type {HTMLCanvasElement} */ (event.target);
      canvas.focus({ preventScroll: true });
      canvas.setPointerCapture(event.pointerId);
      [this.#press, this.usesFinger] = [event.isPrimary ? event : undefined, event.pointerType === "touch"];
      hint("");
      if (isFinger && event.isPrimary && !attention.isChosen) {
        this.#waiting = { press: event, timer: setTimeout(() => this.#stopWaiting(), HOLD) };
        return;
      }
    } else if (event.type === "pointercancel" && this.#waiting) {
      // The browser has taken the finger to scroll with.
      clearTimeout(this.#waiting.timer);
      this.#waiting = this.#press = undefined;
      return hint("Tap the figure to work it");
    } else if (event.type === "pointermove" && this.#waiting && (across < SLOP || across < along)) {
      return;
    }
    this.#stopWaiting();
    if (event.type === "pointerup" && press && !controls.hasWidgetAt(event)) attention.choose(isFinger);
    if (event.type !== "pointerdown" && (event.type !== "pointermove" || Math.hypot(across, along) > SLOP)) this.#press = undefined;
    this.#pass(event);
  }

  #stopWaiting() {
    if (!this.#waiting) return;
    clearTimeout(this.#waiting.timer);
    this.#pass(this.#waiting.press);
    this.#waiting = undefined;
  }

  /** @param {WheelEvent} event */
  #takeWheel(event) {
    // A touchpad's pinch comes with Control, and scrolls nothing.
    if (!this.#parts.attention.isChosen && !event.ctrlKey) return hint("Click the figure to zoom it");
    event.preventDefault();
    this.#pass(event);
  }

  /** @param {KeyboardEvent} event */
  #takeKey(event) {
    const [{ key, target }, { attention, controls, help }] = [event, this.#parts];
    const isMoving = MOVING_KEYS.test(key) && !event.altKey;
    const isShortcut = (event.ctrlKey || event.metaKey) && !["Control", "Meta"].includes(key) && !event.altKey;
    // The browser keeps its shortcuts, but for undo and redo. A layout with no Latin letters goes by the key's place.
    const isUndo = isShortcut && /^(Key)?[YZ]$/i.test(/^[ -~]+$/.test(key) ? key : event.code);
    const isForPage = target instanceof Element && (target.closest("dialog") || (isMoving && target.closest("button")));
    if (key === "Tab" || (isShortcut && !isUndo) || isForPage) return;
    if ((key === "?" || key === "F1") && !this.#engine.readsKey(key)) {
      event.preventDefault();
      return help();
    }
    if (isMoving && IS_FIGURE && !controls.holds(target)) {
      const isForStop = key.startsWith("Arrow") && controls.hasFocusedStop();
      const isForScene = attention.isChosen && (!PAGING_KEYS.test(key) || this.#engine.readsKey(key));
      if (!isForStop && !isForScene) return;
    }
    if (isUndo || isMoving) event.preventDefault();
    this.#pass(event);
  }
}
