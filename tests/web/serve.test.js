// `turnery serve`.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import http from "node:http";
import { createInterface } from "node:readline";
import { after, test } from "node:test";
import { assertAlike, assertUnlike, folder, open, picture, setting, turnery, valueOf, write } from "./support.js";

/** @param {number} edition */
const scene = (edition) => `version = 1
object.cube = { shape = "box", color = "#e08030" }
widget.size = { kind = "slider", position = [0, -1, 0] }
value.edition = { formula = "${edition}" }
`;

/** @type {import("node:child_process").ChildProcess[]} They outlive the tabs, which would report their going. */
const servers = [];
after(() => servers.forEach((server) => server.kill()));

async function serve() {
  write({ "live.toml": scene(1) });
  const server = spawn(setting("TURNERY"), ["serve", "live.toml", "--port", "0"], { cwd: folder });
  servers.push(server);
  const [address] = await Promise.race([once(createInterface(server.stdout), "line"), once(server, "exit")]);
  assert.match(String(address), /^http:\/\/127\.0\.0\.1:\d+\/$/);
  return address;
}

test("an edit reloads the scene and keeps the camera and values; a bad one shows its error", async (t) => {
  const page = await open(t, await serve());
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

test("only the page is served, only under a local name, and a port in use is an error", async () => {
  const { hostname, port } = new URL(await serve());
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
