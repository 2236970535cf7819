// What in the text sets a figure: numbers that can be scrubbed, and links.
/* global element */
/* exported followLinks, scrubNumbers */

/** Dragging a number this many pixels takes it over its whole range. */
const SCRUB_PIXELS = 240;
const EASE_MILLISECONDS = 700;

/**
 * What takes the keys for a number. A screen reader finds no control within a formula, so there it stands after it.
 * @param {HTMLElement} number
 */
function controlOf(number) {
  const formula = number.closest("math");
  if (!formula) return number;
  const control = element("span", { class: "unseen" });
  for (const type of ["focus", "blur"]) control.addEventListener(type, () => number.classList.toggle("focused", type === "focus"));
  formula.after(control);
  return control;
}

/** @param {Pick<Turnery, "get" | "set" | "on">} state */
function scrubNumbers(state) {
  for (const number of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-range]"))) {
    const [least, most, step] = /** @type {number[]} */ (JSON.parse(number.dataset.range ?? ""));
    const name = `${number.dataset.figures}.${number.dataset.expression}`;
    const fine = step || 10 ** Math.floor(Math.log10((most - least) / 100));
    /** @param {number} value */
    const set = (value) => state.set(name, step ? value : Number((Math.round(value / fine) * fine).toPrecision(12)));
    const attributes = { role: "slider", tabindex: 0, "aria-label": number.dataset.label, "aria-valuemin": least, "aria-valuemax": most };
    const control = controlOf(number);
    for (const [key, value] of Object.entries({ ...attributes, "aria-valuenow": state.get(name) })) control.setAttribute(key, String(value));
    state.on(name, (value) => control.setAttribute("aria-valuenow", String(value)));
    number.classList.add("scrubbed");

    /** @type {{x: number, value: number} | undefined} */
    let press;
    number.addEventListener("pointerdown", (event) => {
      number.setPointerCapture(event.pointerId);
      press = { x: event.clientX, value: Number(state.get(name)) };
    });
    number.addEventListener("pointermove", ({ clientX }) => {
      if (press && clientX !== press.x) set(press.value + ((clientX - press.x) / SCRUB_PIXELS) * (most - least));
      else if (press && state.get(name) !== press.value) set(press.value);
    });
    // The browser has taken the finger to scroll with.
    number.addEventListener("pointercancel", () => press && state.get(name) !== press.value && state.set(name, press.value));
    number.addEventListener("lostpointercapture", () => (press = undefined));
    control.addEventListener("keydown", (event) => {
      const [now, stride] = [Number(state.get(name)), step || (most - least) / 100];
      /** @type {Record<string, number>} */
      const strides = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1, PageDown: -10, PageUp: 10 };
      const value = { Home: least, End: most }[event.key] ?? now + strides[event.key] * stride;
      if (Number.isNaN(value) || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      state.set(name, Number(value.toPrecision(12)));
    });
  }
}

/**
 * A share of the way between two values. What has no numbers, or another length, changes at once.
 * @param {unknown} from
 * @param {unknown} to
 * @param {number} share
 * @returns {unknown}
 */
function mixed(from, to, share) {
  if (typeof from === "number" && typeof to === "number") return share < 1 ? from + (to - from) * share : to;
  const isAlike = Array.isArray(from) && Array.isArray(to) && from.length === to.length;
  return isAlike ? to.map((part, index) => mixed(from[index], part, share)) : to;
}

/**
 * @param {Pick<Turnery, "get" | "set">} state
 * @param {Figures} figures
 */
function followLinks(state, figures) {
  /** @type {Map<string, object>} The last journey of each value, which takes the place of any earlier. */
  const journeys = new Map();
  /** @param {[string, Value][]} settings */
  const ease = (settings) => {
    const isStill = matchMedia("(prefers-reduced-motion: reduce)").matches;
    const journey = { start: performance.now(), origins: settings.map(([name]) => state.get(name)) };
    for (const [name] of settings) journeys.set(name, journey);
    figures.reveal(settings[0][0], isStill ? "instant" : "smooth");
    const step = () => {
      const time = isStill ? 1 : Math.min((performance.now() - journey.start) / EASE_MILLISECONDS, 1);
      settings.forEach(([name, goal], index) => {
        const value = /** @type {Value} */ (mixed(journey.origins[index], goal, time * time * (3 - 2 * time)));
        if (journeys.get(name) === journey) state.set(name, value);
      });
      if (time < 1) requestAnimationFrame(step);
    };
    step();
  };
  for (const link of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("a[data-set]"))) {
    link.addEventListener("click", (event) => {
      event.preventDefault();
      ease(JSON.parse(link.dataset.set ?? ""));
    });
  }
}
