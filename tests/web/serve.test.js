// `turnery serve`.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import http from "node:http";
import { createInterface } from "node:readline";
import { after, test } from "node:test";
import { assertAlike, assertUnlike, browser, exported, folder, open, picture, setting, SIZE, tab, turnery, valueOf, write } from "./support.js";

/** @param {number} edition */
const scene = (edition) => `version = 2
object.cube = { shape = "box", color = "#e08030" }
widget.size = { kind = "slider", position = [0, -1, 0] }
value.edition = { formula = "${edition}" }
`;

/** @type {import("node:child_process").ChildProcess[]} They outlive the tabs, which would report their going. */
const servers = [];
after(() => servers.forEach((server) => server.kill()));

/**
 * Serves a new file of this name and content.
 * @param {string} name
 * @param {string} text
 * @param {string} port
 */
async function serve(name, text, port = "0") {
  write({ [name]: text });
  const server = spawn(setting("TURNERY"), ["serve", name, "--port", port], { cwd: folder });
  servers.push(server);
  const [address] = await Promise.race([once(createInterface(server.stdout), "line"), once(server, "exit")]);
  assert.match(String(address), /^http:\/\/127\.0\.0\.1:\d+\/$/);
  return { address, server };
}

test("an edit reloads the scene and keeps the camera and values; a bad one shows its error", async (t) => {
  const page = await open(t, (await serve("live.toml", scene(1))).address);
  await page.evaluate(() => window.turnery.set("size", 0.8));
  const home = await picture(page);
  await page.mouse.move(30, 100);
  await page.mouse.down();
  await page.mouse.move(120, 130);
  await page.mouse.up();
  const turned = await picture(page);
  assertUnlike(turned, home);

  write({ "live.toml": `${scene(1)}colour = 1` });
  await page.waitForResponse(async (response) => /live.toml:5/.test(await response.text()));
  await page.waitForResponse("**/status");
  assertUnlike(await picture(page), turned);

  write({ "live.toml": scene(2) });
  await page.waitForFunction(() => window.turnery.get("edition") === 2);
  assert.equal(await valueOf(page, "size"), 0.8);
  assertAlike(await picture(page), turned);
});

test("a file that is broken at the start is served as its error, until it is mended", async (t) => {
  const { address } = await serve("broken.toml", `${scene(1)}"<b>colour" = 1`);
  const page = await tab(t, address);
  await page.goto(address);
  await page.getByRole("alert").getByText(/<b>colour[^]*broken.toml:5/).waitFor();
  write({ "broken.toml": scene(2) });
  await page.waitForSelector("canvas");
  await page.evaluate(() => window.turnery.ready);
  assert.equal(await valueOf(page, "edition"), 2);
  assert.throws(() => turnery("serve", "mistyped.toml"), /mistyped.toml/);
});

test("a replaced model is framed again", async (t) => {
  /** @param {number} size */
  const wedge = (size) => `v ${size} 0 0\nv ${2 * size} 0 0\nv ${size} ${size * size} 0\nf 1 2 3\n`;
  const page = await open(t, (await serve("wedge.obj", wedge(1))).address);
  const reloaded = page.waitForResponse((response) => response.url().endsWith("/"));
  write({ "wedge.obj": wedge(3) });
  await reloaded;
  await page.waitForResponse("**/status");
  assertAlike(await picture(page), await picture(await open(t, exported("wedge.obj"))));
});

test("the page says when a reload fails and when the server is gone", async (t) => {
  const { address, server } = await serve("gone.toml", scene(1));
  // The browser itself reports the failed requests, so this tab is not one that forbids errors.
  const page = await browser.newPage({ viewport: SIZE });
  t.after(() => page.close());
  await page.goto(address);
  await page.evaluate(() => window.turnery.ready);
  const banner = page.locator("#serve-banner");

  await page.route(address, (route) => route.fulfill({ body: '<script class="scene">AAAA</script>' }), { times: 1 });
  write({ "gone.toml": scene(2) });
  await banner.getByText("could not be shown").waitFor();

  server.kill();
  await banner.getByText("The server is gone").waitFor();
  await serve("gone.toml", scene(3), new URL(address).port);
  await page.waitForFunction(() => window.turnery.get("edition") === 3);
  await banner.waitFor({ state: "hidden" });
});

test("only the page is served, only under a local name, and a port in use is an error", async () => {
  const { hostname, port } = new URL((await serve("live.toml", scene(1))).address);
  /** @param {http.RequestOptions} options */
  const status = async (options) => {
    const [response] = await once(http.request({ hostname, port, agent: false, ...options }).end(), "response");
    await once(response.resume(), "end");
    return response.statusCode;
  };
  const requests = [{}, { path: "/live.toml" }, { path: "/../live.toml" }, { method: "DELETE" }, { headers: { host: "scene.test" } }];
  assert.deepEqual(await Promise.all(requests.map(status)), [200, 404, 404, 405, 403]);
  assert.throws(() => turnery("serve", "live.toml", "--port", port), /cannot listen on port/);
});
