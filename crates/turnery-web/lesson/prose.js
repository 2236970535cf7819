// The live numbers in the text, and the tasks.
/* global byId, setText */
/* exported Prose */

/**
 * A value as an expression.
 * @param {Value} value
 * @returns {string}
 */
function literal(value) {
  if (Array.isArray(value)) return `[${value.map(literal).join(", ")}]`;
  if (typeof value === "string") return value.includes("'") ? `"${value}"` : `'${value}'`;
  return typeof value === "boolean" || Number.isFinite(value) ? `(${value})` : `(${Math.sign(Number(value)) || 0} / 0)`;
}

class Prose {
  #numbers = /** @type {HTMLElement[]} */ ([...document.querySelectorAll("[data-expression]:not(input)")]);
  #tasks = /** @type {HTMLInputElement[]} */ ([...document.querySelectorAll("li.task input")]);
  #figures;
  #ticked;

  /**
   * @param {Figures} figures
   * @param {() => void} ticked
   */
  constructor(figures, ticked) {
    this.#figures = figures;
    this.#ticked = ticked;
    for (const task of this.#tasks) task.addEventListener("change", ticked);
  }

  /**
   * What an element's expression comes to. If it reads several figures, each thing that it reads is in braces.
   * @param {HTMLElement} holder
   */
  #evaluate({ dataset: { figures = "", expression = "" } }) {
    const names = figures.split(" ");
    /** @type {(whole: string, figure: string, path: string) => string} */
    const read = (_, figure, path) => literal(this.#figures.engine(figure).evaluate(path));
    const engine = this.#figures.engine(names[0]);
    return { engine, value: engine.evaluate(names.length > 1 ? expression.replace(/\{([^.{}]+)\.([^{}]+)\}/g, read) : expression) };
  }

  /** @param {string} [figure] The one that has changed; if not given, any may have. */
  update(figure) {
    /** @param {HTMLElement} holder */
    const isStale = ({ dataset: { figures } }) => figures && (!figure || figures.split(" ").includes(figure));
    for (const holder of this.#numbers.filter(isStale)) {
      const { engine, value } = this.#evaluate(holder);
      const decimals = holder.dataset.decimals ? Number(holder.dataset.decimals) : undefined;
      const texts = [value].flat(2).map((part) => (typeof part === "number" ? engine.spell(part, decimals) : String(part)));
      const cells = Array.isArray(value) ? holder.querySelectorAll("mn") : [holder];
      texts.forEach((text, index) => setText(cells[index], text));
    }
    for (const task of this.#tasks.filter((task) => !task.checked && isStale(task))) {
      if (this.#evaluate(task).value !== true) continue;
      task.checked = true;
      setText(byId("news"), `Done: ${task.getAttribute("aria-label")}`);
      this.#ticked();
    }
  }

  /** The numbers of the tasks that are done, from 1. */
  get done() {
    return this.#tasks.flatMap((task, index) => (task.checked ? [index + 1] : []));
  }

  set done(numbers) {
    this.#tasks.forEach((task, index) => (task.checked = numbers.includes(index + 1)));
  }
}
