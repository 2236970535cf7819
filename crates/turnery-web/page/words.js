// What a screen reader is told of the picture.
/* global byId, element, setText */
/* exported showWords */

/** @param {Engine} engine */
function showWords(engine) {
  const [title, { description, labels, report }, list] = [engine.title(), engine.words(), byId("labels")];
  if (title && title !== document.querySelector("title")?.textContent) {
    document.title = title;
    document.querySelector("canvas")?.setAttribute("aria-label", title);
  }
  setText(byId("description"), description);
  setText(byId("report"), report);
  while (list.children.length > labels.length) list.lastElementChild?.remove();
  for (const [index, label] of labels.entries()) setText(list.children[index] ?? list.appendChild(element("li")), label);
}
