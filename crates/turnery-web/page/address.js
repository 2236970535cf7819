// Values in the address's fragment, as in #hue=120&spin=true&aim=0.5,1. Only those that were changed are there.
/* exported Address */

/** Safari allows a hundred changes of address in ten seconds. */
const ADDRESS_DELAY = 150;

class Address {
  /** @type {Map<string, Value>} Each value that is shared, as the scene began. */
  #initial = new Map();
  #written = "";
  /** The fragment as it was last read or written. */
  #known = "";
  #timer = 0;
  #engine;

  /** @param {Engine} engine */
  constructor(engine) {
    this.#engine = engine;
  }

  /** @param {string} name A value to keep in the address from now on. */
  share(name) {
    const value = this.#engine.get(name);
    if (value !== undefined && !this.#initial.has(name)) this.#initial.set(name, value);
  }

  /** After a reload, the values that nobody changed begin as the new scene says. */
  restart() {
    const changed = new URLSearchParams(this.#written);
    for (const name of this.#initial.keys()) if (!changed.has(name)) this.#initial.delete(name);
  }

  /** Sets the values as the fragment says. A link may be older than the scene, so what does not fit is passed over. */
  read() {
    this.#known = location.hash;
    const fields = new URLSearchParams(location.hash.slice(1));
    for (const name of new Set([...this.#initial.keys(), ...fields.keys()])) {
      this.share(name);
      try {
        const parts = fields.has(name) ? JSON.parse(`[${fields.get(name)}]`) : [this.#initial.get(name)];
        this.#engine.set(name, parts.length === 1 ? parts[0] : parts);
      } catch {
        continue;
      }
    }
  }

  /** @param {Widget[]} widgets */
  write(widgets) {
    for (const { name, kind } of widgets) if (kind !== "button") this.share(name);
    const fields = [...this.#initial].flatMap(([name, initial]) => {
      const value = String(this.#engine.get(name) ?? initial);
      return value === String(initial) ? [] : [`${encodeURIComponent(name)}=${value.replaceAll("+", "")}`];
    });
    if (fields.join("&") === this.#written) return;
    this.#written = fields.join("&");
    if (this.#timer) return;
    this.#timer = window.setTimeout(() => {
      this.#timer = 0;
      // A page that is given as an iframe's text has no address to change.
      if (["about:", "data:"].includes(location.protocol)) return;
      // An edit shows in the address before its event arrives, and must stay there to be read.
      if (location.hash !== this.#known) return;
      history.replaceState(history.state, "", location.href.split("#")[0] + (this.#written && `#${this.#written}`));
      this.#known = location.hash;
    }, ADDRESS_DELAY);
  }
}

