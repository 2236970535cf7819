// Keeps a served page up to date with its files.
{
  const version = document.currentScript?.dataset.version;
  const [INTERVAL, INTERVAL_WHEN_AWAY] = [200, 3000];

  /** @param {{version?: string, notice: string}} shown */
  const poll = async (shown) => {
    let wait = INTERVAL;
    try {
      /** @type {{version: string, notice: string}} */
      const latest = await (await fetch("/status")).json();
      if (latest.version !== shown.version) {
        const html = await (await fetch("/")).text();
        await window.turneryHost.reload(new DOMParser().parseFromString(html, "text/html"));
      }
      if (latest.version !== shown.version || latest.notice !== shown.notice) window.turneryHost.notice(latest.notice);
      shown = latest;
    } catch {
      wait = INTERVAL_WHEN_AWAY;
    }
    setTimeout(poll, wait, shown);
  };
  window.turnery.ready.then(() => poll({ version, notice: "" }), () => {});
}
