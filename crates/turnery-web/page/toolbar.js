// The toolbar's buttons, and the help.
/* global IS_FIGURE, byId, element, hint */
/* exported Toolbar */

/** In a view that is smaller than this both ways, the buttons fold behind one. */
const [FOLDING_WIDTH, FOLDING_HEIGHT] = [640, 300];
const MORE_ICON = "M-6 0h.1M0 0h.1M6 0h.1";
/** A saved picture has at most this many pixels to a logical one. */
const MOST_PICTURE_RATIO = 2;

/**
 * @param {string} label
 * @param {string} icon An SVG path.
 * @param {() => void} act
 */
function toolButton(label, icon, act) {
  const [picture, path] = ["svg", "path"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
  picture.setAttribute("viewBox", "-22 -22 44 44");
  picture.setAttribute("aria-hidden", "true");
  path.setAttribute("d", icon);
  picture.append(path);
  const button = element("button", { type: "button", "aria-label": label, title: label }, picture);
  button.addEventListener("click", act);
  return button;
}

/** @param {[string, string][]} rows */
function helpList(rows) {
  return element("dl", {}, ...rows.flatMap(([action, effect]) => [element("dt", {}, action), element("dd", {}, effect)]));
}

/** @param {(Node | string)[]} contents */
function showDialog(...contents) {
  const dialog = /** @type {HTMLDialogElement} */ (byId("dialog"));
  const close = element("button", { type: "button", autofocus: "" }, "Close");
  close.addEventListener("click", () => dialog.close());
  dialog.replaceChildren(element("div", {}, ...contents, close));
  dialog.onclick = ({ target }) => target === dialog && dialog.close();
  dialog.showModal();
}

class Toolbar {
  /** @type {Map<string, HTMLButtonElement>} */
  #buttons = new Map();
  #bar = byId("toolbar");
  #more = toolButton("More tools", MORE_ICON, () => this.#unfold(!this.#isUnfolded));
  #isUnfolded = false;
  #shown = "";
  #engine;
  #hooks;

  /**
   * @param {Engine} engine
   * @param {{link: () => string, changed: () => void, usesFinger: () => boolean}} hooks
   */
  constructor(engine, hooks) {
    this.#engine = engine;
    this.#hooks = hooks;
    this.#bar.append(this.#more);
  }

  /** Brings the buttons and their place up to date. */
  follow() {
    const folds = innerWidth < FOLDING_WIDTH && innerHeight < FOLDING_HEIGHT;
    const canFillScreen = document.fullscreenEnabled || (IS_FIGURE && !["about:", "data:"].includes(location.protocol));
    const tools = this.#engine.tools().filter(({ label }) => (label === "Full screen" ? canFillScreen : !folds || this.#isUnfolded));
    const [left, top] = this.#engine.toolbarPlace(tools.length + Number(folds));
    const shown = JSON.stringify([tools, left, top, folds, this.#engine.isLight()]);
    if (shown === this.#shown) return;
    this.#shown = shown;
    document.body.classList.toggle("light", this.#engine.isLight());
    this.#bar.style.cssText = `left: ${Math.max(left, 0)}px; top: ${top}px`;
    this.#bar.hidden = false;
    this.#more.hidden = !folds;
    this.#more.setAttribute("aria-expanded", String(this.#isUnfolded));
    let next = this.#more;
    for (const { label, isOn } of tools.reverse()) {
      const button = this.#buttons.get(label) ?? toolButton(label, this.#engine.toolIcon(label), () => this.#use(label));
      if (!this.#buttons.has(label)) next.before(button);
      if (label === "Measure" || label === "Inspect") button.setAttribute("aria-pressed", String(isOn));
      this.#buttons.set(label, (next = button));
    }
    for (const [label, button] of this.#buttons) button.hidden = !tools.some((tool) => tool.label === label);
  }

  showHelp() {
    const usesFinger = this.#hooks.usesFinger();
    const [{ basics, aids }, { description }] = [this.#engine.help(usesFinger), this.#engine.words()];
    if (IS_FIGURE) basics.unshift(usesFinger ? ["Tap, then Done", "work the figure, then scroll on"] : ["Click, then Escape", "work the figure, then scroll on"]);
    const forExperts = element("details", {}, element("summary", {}, "Keys for experts"), helpList(aids));
    const about = description ? [element("p", {}, description)] : [];
    showDialog(element("h1", { id: "heading" }, document.title), ...about, helpList(basics), ...(aids.length ? [forExperts] : []));
  }

  /** @param {boolean} isUnfolded */
  #unfold(isUnfolded) {
    this.#isUnfolded = isUnfolded;
    this.follow();
  }

  /** @param {string} label */
  #use(label) {
    if (label === "Help") this.showHelp();
    else if (label === "Copy link") this.#copyLink();
    else if (label === "Save picture") this.#savePicture();
    else if (label === "Full screen") this.#fillScreen();
    else this.#engine.useTool(label);
    this.#hooks.changed();
  }

  async #copyLink() {
    const link = this.#hooks.link();
    try {
      await navigator.clipboard.writeText(link);
      hint("Link copied");
    } catch {
      // Browsers keep the clipboard from insecure pages and from other sites' frames.
      const field = element("input", { readonly: "", value: link, "aria-labelledby": "heading" });
      showDialog(element("h1", { id: "heading" }, "Copy this link"), field);
      field.focus();
      field.select();
    }
  }

  #savePicture() {
    const [width, height] = [innerWidth, innerHeight].map((side) => Math.round(side * Math.min(devicePixelRatio, MOST_PICTURE_RATIO)));
    const canvas = element("canvas", { width, height });
    canvas.getContext("2d")?.putImageData(new ImageData(new Uint8ClampedArray(this.#engine.picture(width, height)), width), 0, 0);
    element("a", { download: `${document.title || "picture"}.png`, href: canvas.toDataURL() }).click();
  }

  #fillScreen() {
    if (!document.fullscreenEnabled) open(this.#hooks.link(), "_blank", "noopener");
    else if (document.fullscreenElement) document.exitFullscreen();
    else document.documentElement.requestFullscreen().catch(() => hint("The browser refused"));
  }
}
