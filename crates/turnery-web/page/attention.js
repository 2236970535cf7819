// Whether the reader has chosen the figure. Until then, an article around it scrolls as if it were a picture.
/* global byId, setText */
/* exported Attention, IS_FIGURE, hint */

const IS_FIGURE = window !== top;
/** When this much more of the figure has left the view than had when it was chosen, the reader has scrolled away. */
const SCROLLED_AWAY = 0.2;
const HINT_MILLISECONDS = 3500;

let hintTimer = 0;

/** @param {string} text A line that shows for a moment. */
function hint(text) {
  setText(byId("hint"), text);
  clearTimeout(hintTimer);
  hintTimer = setTimeout(() => setText(byId("hint"), ""), HINT_MILLISECONDS);
}

class Attention {
  /** A page that stands alone is always chosen, and always seen. */
  isChosen = !IS_FIGURE;
  isSeen = !IS_FIGURE;
  /** Is called when it comes into view or leaves. */
  onSight = () => {};
  #share = 0;
  #shareWhenChosen = 0;

  constructor() {
    if (!IS_FIGURE) return;
    document.body.classList.add("figure");
    const threshold = Array.from({ length: 11 }, (_, step) => step / 10);
    new IntersectionObserver((entries) => this.#see(entries[entries.length - 1]), { threshold }).observe(document.body);
    addEventListener("blur", () => this.release());
    addEventListener("keyup", ({ key }) => key === "Tab" && this.choose());
    addEventListener("keydown", ({ key }) => key === "Escape" && this.release());
    document.addEventListener("fullscreenchange", () => (document.fullscreenElement ? this.choose() : this.release()));
    byId("done").addEventListener("click", () => this.release());
  }

  /** @param {boolean} byFinger A finger has no Escape, and so gets a button. */
  choose(byFinger = false) {
    if (this.isChosen) return;
    this.#shareWhenChosen = this.#share;
    this.#show(true);
    byId("done").hidden = !byFinger;
  }

  release() {
    if (IS_FIGURE && !document.fullscreenElement) this.#show(false);
  }

  /** @param {boolean} isChosen */
  #show(isChosen) {
    this.isChosen = isChosen;
    document.body.classList.toggle("chosen", isChosen);
    byId("done").hidden = true;
    hint("");
  }

  /** @param {IntersectionObserverEntry} entry */
  #see({ isIntersecting, intersectionRatio }) {
    this.#share = intersectionRatio;
    this.#shareWhenChosen = Math.max(this.#shareWhenChosen, intersectionRatio);
    if (this.isChosen && intersectionRatio < (1 - SCROLLED_AWAY) * this.#shareWhenChosen) this.release();
    if (this.isSeen === isIntersecting) return;
    this.isSeen = isIntersecting;
    this.onSight();
  }
}
