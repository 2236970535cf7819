// A native control for each widget, for screen readers and the keyboard.
/* exported Controls */

/**
 * @param {string} type
 * @param {string} label
 */
function labelledInput(type, label) {
  const input = Object.assign(document.createElement("input"), { type });
  input.setAttribute("aria-label", label);
  return input;
}

/**
 * @param {Widget} widget
 * @param {number} index
 * @returns {HTMLInputElement[]}
 */
function inputsFor({ name, label, kind, options, range, step, value }, index) {
  const title = label || name || `Control ${index + 1}`;
  if (kind === "button") return [labelledInput("button", title)];
  if (kind === "toggle") return [Object.assign(labelledInput("checkbox", title), { role: "switch" })];
  if (kind === "choice") return options.map((option) => Object.assign(labelledInput("radio", option), { name: index }));
  const limits = { ...(range && { min: Math.min(...range), max: Math.max(...range) }), step: step ?? "any" };
  const titles = Array.isArray(value) ? value.map((_, axis) => `${title} ${"xyz"[axis]}`) : [title];
  return titles.map((each) => Object.assign(labelledInput(range ? "range" : "number", each), limits));
}

/**
 * @param {Widget} widget
 * @param {HTMLInputElement[]} inputs
 * @returns {Value}
 */
function readInputs({ kind, value }, inputs) {
  if (kind === "toggle") return inputs[0].checked;
  if (kind === "choice") return inputs.findIndex((input) => input.checked);
  const numbers = inputs.map((input) => input.valueAsNumber || 0);
  return Array.isArray(value) ? numbers : numbers[0];
}

class Controls {
  /** @type {{group: HTMLElement, inputs: HTMLInputElement[], shown?: string}[]} */
  #controls = [];
  #layout = "";
  /** @type {number[]} Buttons that a screen reader pressed, which come up after a frame. */
  #tapped = [];
  #engine;
  #wake;

  /**
   * @param {Engine} engine
   * @param {() => void} wake
   */
  constructor(engine, wake) {
    this.#engine = engine;
    this.#wake = wake;
  }

  /**
   * @param {Widget} widget
   * @param {number} index
   */
  #build(widget, index) {
    const inputs = inputsFor(widget, index);
    const group = document.createElement("div");
    if (inputs.length > 1) {
      group.setAttribute("role", widget.kind === "choice" ? "radiogroup" : "group");
      group.setAttribute("aria-label", widget.label);
    }
    group.append(...inputs);
    /** @type {Record<string, () => void>} */
    const actions = {
      focusin: () => this.#engine.focus(index),
      focusout: () => this.#engine.focus(),
      input: () => this.#engine.operate(index, readInputs(widget, inputs)),
      click: () => {
        if (widget.kind !== "button") return;
        this.#engine.operate(index, true);
        this.#tapped.push(index);
      },
    };
    for (const [type, act] of Object.entries(actions)) {
      group.addEventListener(type, act);
      group.addEventListener(type, this.#wake);
    }
    return { group, inputs };
  }

  /** @param {Widget[]} widgets */
  follow(widgets) {
    for (const index of this.#tapped.splice(0)) {
      this.#engine.operate(index, false);
      this.#wake();
    }
    const layout = JSON.stringify(widgets.map((widget) => ({ ...widget, value: 0, rect: 0 })));
    if (layout !== this.#layout) this.#rebuild(widgets);
    this.#layout = layout;
    widgets.forEach(({ kind, value, rect: [left, top, right, bottom] = [0, 0, 1, 1] }, index) => {
      const control = this.#controls[index];
      const place = `left: ${left}px; top: ${top}px; width: ${right - left}px; height: ${bottom - top}px`;
      if (control.shown === place + value) return;
      control.shown = place + value;
      control.group.style.cssText = place;
      control.inputs.forEach((input, part) => {
        if (kind === "numbers") input.value = String(Array.isArray(value) ? value[part] : value);
        else input.checked = value === true || value === part;
      });
    });
  }

  /** @param {Widget[]} widgets */
  #rebuild(widgets) {
    const focused = document.querySelector("#controls :focus")?.getAttribute("aria-label");
    this.#controls = widgets.map((widget, index) => this.#build(widget, index));
    document.querySelector("#controls")?.replaceChildren(...this.#controls.map(({ group }) => group));
    // A toggle that shows other widgets should not lose the keyboard by it.
    this.#controls.flatMap(({ inputs }) => inputs).find((input) => input.getAttribute("aria-label") === focused)?.focus();
  }
}

