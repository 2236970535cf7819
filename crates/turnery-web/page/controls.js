// A native control for each widget and movable object. They give Tab its stops and screen readers something to read
// and set; keys go to the engine, so that they do the same as in a window.
/* global byId, element, setText */
/* exported Controls */

/** The least side of a control, in pixels. */
const TOUCH_TARGET = 44;

/**
 * @param {Stop} stop
 * @param {string} label
 * @returns {HTMLElement[]}
 */
function partsFor({ key, kind, options = [], range = [0, 1], step, value }, label) {
  const input = (/** @type {string} */ type, /** @type {string} */ name, more = {}) =>
    element("input", { type, "aria-label": name, ...more });
  if (kind === "button") return [input("button", label)];
  if (kind === "toggle") return [input("checkbox", label, { role: "switch" })];
  if (kind === "choice") return options.map((option) => input("radio", option, { name: key }));
  if (kind === "object") {
    const role = { role: "application", "aria-roledescription": "movable object, for the arrow keys" };
    return [element("div", { tabindex: 0, "aria-label": label, "aria-live": "off", ...role })];
  }
  const limits = { min: Math.min(...range), max: Math.max(...range), step: step ?? "any" };
  if (!Array.isArray(value)) return [input("range", label, limits)];
  // A pad is one stop, since its arrows work both axes.
  return [input("range", `${label} x`, limits), input("range", `${label} y`, { ...limits, tabindex: -1 })];
}

/**
 * @param {Stop} stop
 * @param {HTMLInputElement[]} inputs
 * @returns {Value}
 */
function readInputs({ kind, value }, inputs) {
  if (kind === "toggle") return inputs[0].checked;
  if (kind === "choice") return inputs.findIndex((input) => input.checked);
  const numbers = inputs.map((input) => input.valueAsNumber || 0);
  return Array.isArray(value) ? numbers : numbers[0];
}

/** @typedef {{group: HTMLElement, parts: HTMLElement[], form: string, shown?: string}} Control */

/**
 * @param {Control} control
 * @param {Stop} stop
 */
function showStop(control, { kind, value, readout, isFocused, rect: [left, top, right, bottom] = [0, 0, 1, 1] }) {
  const [width, height] = [right - left, bottom - top].map((side) => Math.max(side, TOUCH_TARGET));
  const place = `left: ${(left + right - width) / 2}px; top: ${(top + bottom - height) / 2}px; width: ${width}px; height: ${height}px`;
  const shown = [place, value, readout, isFocused].join();
  if (control.shown === shown) return;
  control.shown = shown;
  control.group.style.cssText = place;
  control.parts.forEach((part, index) => {
    if (!(part instanceof HTMLInputElement)) {
      part.setAttribute("aria-live", isFocused ? "polite" : "off");
      setText(part, readout);
    } else if (kind === "numbers") {
      part.value = String(Array.isArray(value) ? value[index] : value);
      part.setAttribute("aria-valuetext", readout);
    } else {
      part.checked = value === true || value === index;
    }
  });
}

class Controls {
  /** @type {Map<string, Control>} */
  #controls = new Map();
  /** @type {Stop[]} */
  #stops = [];
  /** @type {string[]} Buttons that a screen reader pressed, which come up after a frame. */
  #tapped = [];
  #holder = byId("controls");
  #engine;
  #hooks;

  /**
   * @param {Engine} engine
   * @param {{step: () => void, changed: () => void}} hooks
   */
  constructor(engine, hooks) {
    this.#engine = engine;
    this.#hooks = hooks;
  }

  /** @param {EventTarget | null} target */
  holds(target) {
    return target instanceof Node && this.#holder.contains(target);
  }

  hasFocusedStop() {
    return this.#stops.some((stop) => stop.isFocused);
  }

  /** @param {{clientX: number, clientY: number}} point */
  hasWidgetAt({ clientX: x, clientY: y }) {
    return this.#stops.some(({ kind, rect: [left, top, right, bottom] = [0, 0, 0, 0] }) =>
      kind !== "object" && x > left && x < right && y > top && y < bottom);
  }

  /**
   * Brings the controls into line with the engine.
   * @param {boolean} takesFocus Whether the browser's focus should go to a widget that the pointer gave the engine's.
   */
  follow(takesFocus) {
    for (const key of this.#tapped.splice(0)) {
      this.#engine.operate(key, false);
      this.#hooks.changed();
    }
    const hadFocus = this.holds(document.activeElement);
    this.#stops = this.#engine.stops();
    this.#reconcile();
    const stop = this.#stops.find(({ isFocused }) => isFocused);
    const [parts, canvas] = [this.#controls.get(stop?.key ?? "")?.parts ?? [], document.querySelector("canvas")];
    const current = parts.find((part) => part === document.activeElement && stop?.kind !== "choice");
    const target = current ?? parts[stop?.kind === "choice" ? Number(stop.value) : 0] ?? canvas;
    const mayMove = hadFocus || (takesFocus && document.activeElement === canvas);
    if (mayMove && document.hasFocus() && target !== document.activeElement) target?.focus({ preventScroll: true });
  }

  /** Adds, removes and reorders controls around the one that has the focus, which moving would lose. */
  #reconcile() {
    const old = this.#controls;
    this.#controls = new Map();
    for (const [index, stop] of this.#stops.entries()) {
      const label = stop.label || `Control ${index + 1}`;
      const form = JSON.stringify([label, stop.kind, stop.options, stop.range, stop.step]);
      const known = old.get(stop.key);
      const control = known?.form === form ? known : { form, ...this.#build(stop, label) };
      this.#controls.set(stop.key, control);
      showStop(control, stop);
    }
    const groups = [...this.#controls.values()].map(({ group }) => group);
    const children = [...this.#holder.children];
    if (groups.length === children.length && groups.every((group, index) => group === children[index])) return;
    const at = groups.findIndex((group) => group.contains(document.activeElement));
    for (const child of children) if (child !== groups[at]) child.remove();
    this.#holder.prepend(...groups.slice(0, Math.max(at, 0)));
    this.#holder.append(...groups.slice(at + 1));
  }

  /**
   * @param {Stop} stop
   * @param {string} label
   */
  #build(stop, label) {
    const [parts, { key, kind }] = [partsFor(stop, label), stop];
    const role = { role: kind === "choice" ? "radiogroup" : "group", "aria-label": label };
    const group = element("div", parts.length > 1 ? role : {}, ...parts);
    /** @param {() => void} act */
    const listener = (act) => () => {
      // Keys that came first are for the stop that had the focus then.
      this.#hooks.step();
      act();
      this.#hooks.changed();
    };
    const blur = listener(() => this.#engine.focus());
    group.addEventListener("focusin", listener(() => this.#engine.focus(key)));
    group.addEventListener("focusout", ({ relatedTarget }) => relatedTarget && !this.holds(relatedTarget) && blur());
    group.addEventListener("input", listener(() => this.#engine.operate(key, readInputs(stop, [...group.querySelectorAll("input")]))));
    if (kind === "button") {
      group.addEventListener("click", listener(() => {
        this.#engine.operate(key, true);
        this.#tapped.push(key);
      }));
    }
    return { group, parts };
  }
}
