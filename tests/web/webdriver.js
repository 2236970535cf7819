// Firefox and WebKitGTK, each behind the few WebDriver commands that the tests use.
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { folder } from "./support.js";

/** @typedef {import("node:test").TestContext} TestContext */
/** @typedef {Record<"open" | "run" | "act" | "screenshot", (parameters: object) => Promise<unknown>>} Driver */

/**
 * Starts a program, which ends with the test.
 * @param {TestContext} test
 * @param {string[]} command
 * @param {Record<string, string>} settings
 */
function start(test, [program, ...options], settings = {}) {
  const child = spawn(program, options, { env: { ...process.env, HOME: folder, ...settings }, stdio: ["ignore", "pipe", "ignore"], detached: true });
  const ended = once(child, "exit");
  test.after(() => (process.kill(-Number(child.pid), "SIGKILL"), ended));
  return child;
}

/**
 * @template Result
 * @param {() => Promise<Result>} attempt
 */
async function whenUp(attempt) {
  for (let tries = 0; tries < 600; tries++) {
    try {
      return await attempt();
    } catch {
      await sleep(200);
    }
  }
  return attempt();
}

/**
 * Firefox takes the commands over a socket, by its protocol Marionette: each is JSON after its length and a colon.
 * @param {TestContext} test
 * @returns {Promise<Driver>}
 */
export async function firefox(test) {
  const profile = fs.mkdtempSync(path.join(folder, "firefox-"));
  fs.writeFileSync(path.join(profile, "user.js"), 'user_pref("marionette.port", 0);');
  start(test, ["firefox-esr", "--headless", "--marionette", "--offline", "--profile", profile]);
  const port = await whenUp(() => fs.promises.readFile(path.join(profile, "MarionetteActivePort"), "utf8"));
  const socket = net.connect(Number(port), "127.0.0.1").on("error", () => {});
  let received = Buffer.alloc(0);
  const receive = async () => {
    for (;;) {
      const start = received.indexOf(":") + 1;
      const end = start + Number(received.subarray(0, start - 1));
      if (start && end <= received.length) {
        const message = JSON.parse(received.subarray(start, end).toString());
        received = received.subarray(end);
        return message;
      }
      received = Buffer.concat([received, socket.read() ?? (await once(socket, "readable"), Buffer.alloc(0))]);
    }
  };
  const command = (/** @type {string} */ name) => async (/** @type {object} */ parameters) => {
    const message = JSON.stringify([0, 1, `WebDriver:${name}`, parameters]);
    socket.write(`${Buffer.byteLength(message)}:${message}`);
    const [, , error, result] = await receive();
    if (error) throw new Error(error.message);
    return result?.value;
  };
  await receive();
  await command("NewSession")({ timeouts: { script: 120_000 } });
  const screenshot = () => command("TakeScreenshot")({ full: false });
  return { open: command("Navigate"), run: command("ExecuteScript"), act: command("PerformActions"), screenshot };
}

async function freePort() {
  const server = net.createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = /** @type {net.AddressInfo} */ (server.address());
  await new Promise((resolve) => server.close(resolve));
  return port;
}

/**
 * @param {TestContext} test
 * @returns {Promise<Driver>}
 */
export async function webkit(test) {
  const [display] = await once(start(test, ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x1024x24"]).stdout, "data");
  const port = await freePort();
  start(test, ["WebKitWebDriver", `--port=${port}`], { DISPLAY: `:${Number(display)}`, NO_AT_BRIDGE: "1" });
  const command = (/** @type {string} */ route, method = "POST") => async (/** @type {object} */ parameters) => {
    const response = await fetch(`http://127.0.0.1:${port}/${route}`, { method, body: method === "POST" ? JSON.stringify(parameters) : null });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${value.error}: ${value.message}`);
    return value;
  };
  await whenUp(() => command("status", "GET")({}));
  const { sessionId } = await command("session")({ capabilities: { alwaysMatch: { timeouts: { script: 120_000 } } } });
  const [open, run, act] = ["url", "execute/sync", "actions"].map((route) => command(`session/${sessionId}/${route}`));
  return { open, run, act, screenshot: command(`session/${sessionId}/screenshot`, "GET") };
}
