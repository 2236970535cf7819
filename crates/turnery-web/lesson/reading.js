// What helps with reading, whether or not there are figures.
/* global element */

// The fragment holds the state, so a link within the page leaves it alone.
addEventListener("click", (event) => {
  const link = event.target instanceof Element ? event.target.closest('a[href^="#"]:not([data-set])') : null;
  const name = link?.getAttribute("href")?.slice(1) ?? "";
  const target = document.getElementById(name) ?? document.getElementById(new URLSearchParams(`id=${name}`).get("id") ?? "");
  if (!target) return;
  event.preventDefault();
  target.tabIndex = -1;
  target.focus({ preventScroll: true });
  target.scrollIntoView();
});

for (const source of document.querySelectorAll("figcaption pre")) {
  const button = element("button", { type: "button" }, "Copy");
  button.addEventListener("click", async () => {
    getSelection()?.selectAllChildren(source);
    // Where the browser keeps the clipboard from the page, the source is at least selected.
    button.textContent = await navigator.clipboard?.writeText(source.textContent).then(() => "Copied", () => "") || "Selected";
  });
  source.after(button);
}

// What scrolls sideways must be in reach of the keyboard.
const widths = new ResizeObserver((entries) => {
  for (const { target } of entries) {
    if (target.scrollWidth > target.clientWidth) target.setAttribute("tabindex", "0");
    else target.removeAttribute("tabindex");
  }
});
for (const wide of document.querySelectorAll(".wide")) widths.observe(wide);
