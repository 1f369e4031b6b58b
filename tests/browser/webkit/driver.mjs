// Debian's WebKitWebDriver on a display of its own, and the W3C WebDriver protocol.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { findProgram } from "../browser.mjs";

const POLL_MS = 40;

/** The first result of `attempt` that is not undefined. */
export async function until(attempt, patience, what) {
  for (const end = Date.now() + patience; Date.now() < end; await sleep(POLL_MS)) {
    const result = await attempt();
    if (result !== undefined) return result;
  }
  throw new Error(`Timed out waiting for ${what}`);
}

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** Gives `send(method, path, body)`, and `stop()`. A browser that is left ends with its display. */
export async function startDriver() {
  const program = findProgram("QIXEL_WEBKIT", ["WebKitWebDriver"]);
  const screen = ["-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1400x1000x24"];
  const display = spawn(findProgram("QIXEL_XVFB", ["Xvfb"]), screen, {
    stdio: ["ignore", "pipe", "ignore"],
  });
  const port = await freePort();
  const env = {
    ...process.env,
    DISPLAY: `:${parseInt(await once(display.stdout, "data"))}`,
    GDK_BACKEND: "x11",
    NO_AT_BRIDGE: "1",
    // There is no GPU, and emulating one takes more time than the page does.
    WEBKIT_DISABLE_COMPOSITING_MODE: "1",
  };
  const driver = spawn(program, [`--port=${port}`], { env, stdio: "ignore" });

  async function send(method, path, body = {}) {
    const response = await fetch(`http://127.0.0.1:${port}${path}`, {
      method,
      body: method === "POST" ? JSON.stringify(body) : undefined,
    });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${value.error}: ${value.message}`);
    return value;
  }

  await until(() => send("GET", "/status").catch(() => undefined), 60_000, "WebKitWebDriver");
  return {
    send,
    stop() {
      driver.kill();
      display.kill();
    },
  };
}
