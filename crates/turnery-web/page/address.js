// The state in the address's fragment, as in #hue=120&spin=true&lamp.position=1,2.5,0. Only what was changed is there.
/* exported Address */

/** Safari allows a hundred changes of address in ten seconds. */
const ADDRESS_DELAY = 150;

/**
 * A value as a person might type it. The engine refuses whatever is no value.
 * @param {string} text
 * @returns {Value}
 */
function parseValue(text) {
  const word = text.trim().toLowerCase();
  if (word === "true" || word === "false") return word === "true";
  if (/^'.*'$/s.test(text)) return text.slice(1, -1);
  const inside = word.replace(/^\[(.*)\]$/, "$1");
  /** @param {string} list */
  const numbersOf = (list) => list.split(",").map((part) => (part.trim() ? Number(part) : NaN));
  if (word === "[]" || inside.includes("[")) return [...inside.matchAll(/\[([^[\]]*)\]/g)].map(([, row]) => numbersOf(row));
  const numbers = numbersOf(inside);
  return numbers.length === 1 ? numbers[0] : numbers;
}

/** @param {Value} value */
function spellValue(value) {
  if (typeof value === "string") return `'${encodeURIComponent(value)}'`;
  const hasRows = Array.isArray(value) && value.every((row) => Array.isArray(row));
  // In a fragment, the plus of an exponent would be read as a space.
  return (hasRows ? JSON.stringify(value) : String(value)).replaceAll("+", "");
}

class Address {
  /** The fragment that the state calls for. */
  #wanted = "";
  /** The fragment as it was last read or written. */
  #known = "";
  #timer = 0;
  #engine;

  /** @param {Pick<Engine, "changes" | "restore">} engine */
  constructor(engine) {
    this.#engine = engine;
  }

  /** Makes the state what the fragment says. */
  read() {
    this.#known = location.hash;
    const fields = [...new URLSearchParams(location.hash.slice(1))];
    this.#engine.restore(fields.map(([name, text]) => [name, parseValue(text)]));
    this.#wanted = this.#fragment();
  }

  /** The address of the page with its state as it is now. */
  link() {
    return location.href.split("#")[0] + this.#fragment();
  }

  /** Soon brings the fragment up to date. */
  write() {
    const wanted = this.#fragment();
    if (wanted === this.#wanted) return;
    this.#wanted = wanted;
    if (this.#timer) return;
    this.#timer = window.setTimeout(() => {
      this.#timer = 0;
      // A page that is given as an iframe's text has no address to change.
      if (["about:", "data:"].includes(location.protocol)) return;
      // An edit shows in the address before its event arrives, and must stay there to be read.
      if (location.hash !== this.#known) return;
      history.replaceState(history.state, "", location.href.split("#")[0] + this.#wanted);
      this.#known = location.hash;
    }, ADDRESS_DELAY);
  }

  #fragment() {
    const fields = this.#engine.changes().map(([name, value]) => `${encodeURIComponent(name)}=${spellValue(value)}`);
    return fields.length ? `#${fields.join("&")}` : "";
  }
}
