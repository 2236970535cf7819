// Finding and making the page's elements. Text only ever goes in as text.
/* exported byId, element, setText */

/** @param {string} id */
function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/**
 * Leaves text that is right alone, or a screen reader would say it again.
 * @param {Element} holder
 * @param {string} text
 */
function setText(holder, text) {
  if (holder.textContent !== text) holder.textContent = text;
}
