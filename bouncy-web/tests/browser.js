// Serves the built page, and works it in Chromium as a user would. scripts/web sets the variables.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import os from "node:os";
import path from "node:path";
import { chromium } from "playwright-core";
import { PNG } from "pngjs";

const { CHROMIUM, BOUNCY_RUN, BOUNCY_SITE, BOUNCY_SHOTS } = process.env;
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };
/** The page must work from any folder of a host. */
const FOLDER = "/lessons/bouncy/";
/** In milliseconds. It only ends a test that has already failed. */
const PATIENCE = Number(process.env.BOUNCY_PATIENCE ?? 60_000);

export const DESKTOP = { viewport: { width: 1366, height: 768 } };
export const PHONE = { viewport: { width: 390, height: 750 }, deviceScaleFactor: 2, isMobile: true, hasTouch: true };

export async function launch() {
  const server = http.createServer((request, response) => {
    const name = new URL(request.url, "http://host").pathname.replace(FOLDER, "") || "index.html";
    fs.readFile(path.join(BOUNCY_SITE, name), (error, bytes) => {
      response.writeHead(error ? 404 : 200, { "Content-Type": TYPES[path.extname(name)] ?? "text/plain", "Content-Length": bytes?.length ?? 0 });
      response.end(bytes);
    });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const browser = await chromium.launch({ executablePath: CHROMIUM, args: ["--disable-quic"] });
  const site = `http://127.0.0.1:${server.address().port}${FOLDER}`;
  return { browser, site, close: () => browser.close().then(() => server.close()) };
}

/** What `bouncy-run --json` says of a scene's text. */
export function runNatively(text, steps) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "bouncy-")), file = path.join(folder, "scene.toml");
  try {
    fs.writeFileSync(file, text);
    return JSON.parse(execFileSync(BOUNCY_RUN, [file, "--steps", steps, "--threads", 1, "--json"].map(String)));
  } finally {
    fs.rmSync(folder, { recursive: true });
  }
}

export const builtIn = () => execFileSync(BOUNCY_RUN, ["--list"], { encoding: "utf8" }).match(/^\S+/gm);

export const sleep = milliseconds => new Promise(resolve => setTimeout(resolve, milliseconds));

/** Tries until `check` neither throws nor gives false. */
export async function until(check) {
  for (const deadline = Date.now() + PATIENCE; ; await sleep(30)) {
    try {
      const outcome = await check();
      assert.notEqual(outcome, false, `never true: ${check}`);
      return outcome;
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

export class User {
  /** One with a browser of their own, which is closed after the test. */
  static async arrive(test, { browser, site }, device) {
    const context = await browser.newContext(device), page = await context.newPage(), faults = [];
    context.setDefaultTimeout(PATIENCE);
    page.on("pageerror", error => faults.push(error.message));
    context.on("request", request => request.url().includes(new URL(site).host) || faults.push(request.url()));
    const user = Object.assign(new User(), { page, site, faults, devtools: await context.newCDPSession(page) });
    test.after(async () => {
      await context.close();
      assert.deepEqual(faults, []);
    });
    return user;
  }

  async visit(address) {
    await this.page.goto(new URL(address, this.site).href);
    await this.frame();
  }

  async reload() {
    await this.page.reload();
    await this.frame();
  }

  /** The figures of the lab's next frame, and the words on its panels with the middle of each. */
  async frame() {
    await this.page.locator("#cover").waitFor({ state: "hidden" });
    return this.page.evaluate(async patience => {
      const lab = await import("./lab.js"), { left, top } = document.getElementById("canvas").getBoundingClientRect();
      return new Promise((resolve, reject) => {
        setTimeout(reject, patience, new Error("no frame came"));
        const stop = new AbortController();
        lab.events.addEventListener("frame", ({ detail: { news, steps, hash, isPaused, title } }) => {
          const words = news.find(it => it.kind === "words")?.words.map(([text, [x, y, width, height]]) => ({ text, x: left + x + width / 2, y: top + y + height / 2 }));
          if (words) stop.abort(resolve({ steps, hash, isPaused, title, words }));
        }, { signal: stop.signal });
        lab.tell("read");
      });
    }, PATIENCE);
  }

  /** The frontmost text whose first line is `label`. */
  find(label) {
    return until(async () => {
      await this.frame();
      const { words } = await this.frame();
      return words.findLast(({ text }) => text.split("\n")[0] === label) ?? assert.fail(`no ${label} in ${words.map(it => it.text)}`);
    });
  }

  /** What is at the end of the row that `label` names. */
  async value(label) {
    const name = await this.find(label);
    return (await this.frame()).words.filter(it => Math.abs(it.y - name.y) < 8).sort((a, b) => a.x - b.x).at(-1);
  }

  async click({ x, y }) {
    if (this.page.viewportSize().width === PHONE.viewport.width) await this.page.touchscreen.tap(x, y);
    else await this.page.mouse.click(x, y);
    await this.frame();
  }

  async press(label) {
    await this.click(await this.find(label));
  }

  async keys(...keys) {
    await this.page.focus("#canvas");
    for (const key of keys) await this.page.keyboard.press(key);
    return this.frame();
  }

  /** Puts fingers down on the first of some places, and moves them through the rest. */
  async swipe(...moments) {
    const send = (type, fingers) => this.devtools.send("Input.dispatchTouchEvent", { type, touchPoints: fingers.map(({ x, y }, id) => ({ x, y, id })) });
    for (const count of moments[0].keys()) await send("touchStart", moments[0].slice(0, count + 1));
    for (const fingers of moments.slice(1)) await send("touchMove", fingers);
    await send("touchEnd", []);
    await this.frame();
  }

  text() {
    return this.page.inputValue("#text");
  }

  async write(text) {
    if (await this.page.isHidden("#text")) await this.page.click("#show-text");
    await this.page.fill("#text", text);
    await this.frame();
  }

  async download(act) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), act()]);
    return { name: download.suggestedFilename(), text: fs.readFileSync(await download.path(), "utf8") };
  }

  async share() {
    await this.page.click("#share");
    await this.page.locator("#sharing").waitFor();
    const [link, embed] = await Promise.all(["#link", "#embed"].map(id => this.page.inputValue(id)));
    await this.page.keyboard.press("Escape");
    return { link, embed };
  }

  /** Lets it run a little and pauses it. It must then be just where `bouncy-run` takes `text`. */
  async agreesWithRunner(text, pause = () => this.keys("Space")) {
    await until(async () => (await this.frame()).steps >= 20);
    await pause();
    const { steps, hash } = await until(async () => { const frame = await this.frame(); return frame.isPaused && frame; });
    assert.equal(hash, runNatively(text, steps).hash, `after ${steps} steps`);
  }

  /** Keeps a screenshot to be looked at, if it is given a name. */
  async look(name) {
    await this.frame();
    return PNG.sync.read(await this.page.screenshot({ scale: "css", path: name && path.join(BOUNCY_SHOTS, `${name}.png`) }));
  }

  /** The middle and the width of all that is drawn in pure green. */
  async green() {
    const { data, width } = await this.look(), spots = [];
    for (let at = 0; at < data.length; at += 4) {
      if (data[at] < 30 && data[at + 1] > 225 && data[at + 2] < 30) spots.push([(at / 4) % width, Math.floor(at / 4 / width)]);
    }
    assert.ok(spots.length, "nothing is green");
    const [[left, right], [top, bottom]] = [0, 1].map(axis => [Math.min, Math.max].map(end => spots.reduce((far, spot) => end(far, spot[axis]), spots[0][axis])));
    return { x: (left + right) / 2, y: (top + bottom) / 2, width: right - left + 1 };
  }
}

/** One green ball at rest in the middle of an empty box. */
export const LONE_BALL = `# A comment.
title = "Alone"
[world]
size = [400, 400]
gravity = [0, 0]
[[ball]]
position = [200, 200]
radius = 20
mass = 2
color = "#00ff00"
`;
