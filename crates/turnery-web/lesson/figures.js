// The figures: an engine for each, and a frame in which it is worked as a page of its own would be.
/* global FigureView, element */
/* exported Figures */

class Figures {
  /** @type {Map<string, {engine: Engine, element: HTMLElement, changed?: () => void}>} */
  #byName = new Map();

  /**
   * @param {HTMLElement} figure
   * @param {Engine} engine
   */
  add(figure, engine) {
    const stage = /** @type {HTMLElement} */ (figure.querySelector(".stage"));
    // A scene begins as its first frame leaves it, and a link changes that.
    engine.step(stage.clientWidth, stage.clientHeight);
    this.#byName.set(figure.dataset.name ?? "", { engine, element: stage });
  }

  /**
   * Gives each figure its frame.
   * @param {string} source The document of a frame.
   * @param {AnyAddress} address
   * @param {(name: string) => void} followed
   */
  frame(source, address, followed) {
    for (const [name, figure] of this.#byName) {
      const still = figure.element.querySelector("img");
      const frame = element("iframe", { title: still?.alt ?? name, allow: "fullscreen", srcdoc: source });
      frame.turneryFigure = {
        engine: figure.engine,
        address: { read() {}, write: () => address.write(), link: () => address.link() },
        view(page, sight, hooks, changed) {
          figure.changed = changed;
          return new FigureView(figure.engine, page, sight, hooks);
        },
        followed: () => followed(name),
      };
      still?.setAttribute("aria-hidden", "true");
      figure.element.append(frame);
    }
  }

  /** @param {string} name A figure's. */
  #named(name) {
    const figure = this.#byName.get(name);
    if (!figure) throw new Error(`there is no figure named \`${name}\`; the lesson has ${[...this.#byName.keys()].join(", ") || "none"}`);
    return figure;
  }

  /** @param {string} name */
  engine(name) {
    return this.#named(name).engine;
  }

  /** @param {string} name As `FIGURE.NAME`. */
  #split(name) {
    const [figure, ...rest] = name.split(".");
    return { figure: this.#named(figure), own: rest.join(".") };
  }

  /** @param {string} name As `FIGURE.NAME`. */
  get(name) {
    const { figure, own } = this.#split(name);
    const value = figure.engine.get(own);
    if (value === undefined) throw new Error(figure.engine.whyUnknown(own));
    return value;
  }

  /**
   * @param {string} name As `FIGURE.NAME`.
   * @param {Value} value
   */
  set(name, value) {
    const { figure, own } = this.#split(name);
    figure.engine.set(own, value);
    figure.changed?.();
  }

  /**
   * Scrolls to a figure, if less than half of it is in view.
   * @param {string} name As `FIGURE.NAME`.
   * @param {ScrollBehavior} behavior
   */
  reveal(name, behavior) {
    const stage = this.#split(name).figure.element;
    const { top, bottom } = stage.getBoundingClientRect();
    if ((top + bottom) / 2 < 0 || (top + bottom) / 2 > innerHeight) stage.scrollIntoView({ block: "nearest", behavior });
  }

  /** @returns {[string, Value][]} */
  changes() {
    return [...this.#byName].flatMap(([figure, { engine }]) =>
      engine.changes().map(([name, value]) => /** @type {[string, Value]} */ ([`${figure}.${name}`, value])));
  }

  /** @param {[string, Value][]} changes */
  restore(changes) {
    for (const [figure, { engine, changed }] of this.#byName) {
      const own = changes.filter(([name]) => name.startsWith(`${figure}.`));
      engine.restore(own.map(([name, value]) => [name.slice(figure.length + 1), value]));
      changed?.();
    }
  }
}
