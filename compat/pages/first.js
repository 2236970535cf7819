// Runs in the page of files/controls.toml, opened with #level=2.
const { ready, get, set, on } = window.turnery;
await ready;
/** @type {Promise<Value>} */
const heard = new Promise((resolve) => on("aim", resolve));
const stop = on("power", () => set("level", 0));
stop();
set("aim", [0.5, -0.5]);
set("power", true);
const found = JSON.stringify([await heard, get("level"), get("power"), get("gear")]);
if (found !== "[[0.5,-0.5],2,true,0]") throw new Error(found);

export {};
