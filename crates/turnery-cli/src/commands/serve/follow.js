// Keeps a served page up to date with its files, and says so when it cannot.
{
  const version = document.currentScript?.dataset.version;
  const [INTERVAL, INTERVAL_WHEN_AWAY] = [200, 1000];

  const banner = document.createElement("pre");
  banner.id = "serve-banner";
  banner.role = "alert";
  banner.style.cssText = `position: fixed; inset: auto 0 0; z-index: 10; box-sizing: border-box; max-height: 100%;
    margin: 0; padding: 12px 16px; overflow: auto; font: 14px/1.4 ui-monospace, monospace; white-space: pre-wrap;
    overflow-wrap: anywhere; color: #fff; background: #8c1d18`;
  document.body.append(banner);

  /** @param {string} text */
  const say = (text) => {
    if (banner.textContent !== text) banner.textContent = text;
    banner.hidden = !text;
  };

  /** @param {string} path */
  const get = async (path) => {
    const response = await fetch(path);
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    return response.text();
  };

  /** Shows a new version in place, and gives the reason if it cannot. @param {string} html */
  const reload = async (html) => {
    try {
      await window.turneryHost.reload(new DOMParser().parseFromString(html, "text/html"));
      return "";
    } catch (cause) {
      return `The new version could not be shown: ${cause instanceof Error ? cause.message : cause}`;
    }
  };

  /** @param {boolean} isRunning Whether there is a scene to update; if not, the whole page is loaded again. */
  const follow = async (isRunning) => {
    let [shown, failure] = [{ version, notice: "" }, ""];
    for (;;) {
      let wait = INTERVAL;
      try {
        /** @type {{version: string, notice: string}} */
        const latest = JSON.parse(await get("/status"));
        const isNew = latest.version !== shown.version && latest.version !== "";
        if (isNew && !isRunning) return location.reload();
        if (isNew) failure = await reload(await get("/"));
        if (isRunning && (isNew || latest.notice !== shown.notice)) window.turneryHost.notice(latest.notice);
        say(isRunning ? failure : latest.notice);
        shown = latest;
      } catch {
        say("The server is gone, so this page no longer follows its files. Run `turnery serve` again.");
        wait = INTERVAL_WHEN_AWAY;
      }
      await new Promise((resolve) => setTimeout(resolve, wait));
    }
  };

  say("");
  // A lesson has its state in its address, and the browser keeps its place.
  if ("turnery" in window && !document.body.classList.contains("lesson")) window.turnery.ready.then(() => follow(true), () => follow(false));
  else follow(false);
}
