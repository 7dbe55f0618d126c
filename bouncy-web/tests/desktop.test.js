import assert from "node:assert/strict";
import { after, test } from "node:test";
import { DESKTOP, LONE_BALL, User, builtIn, launch, runNatively, sleep, until } from "./browser.js";

const host = await launch();
after(host.close);

async function visit(context, address = "", device = DESKTOP) {
  const user = await User.arrive(context, host, device);
  await user.visit(address);
  return user;
}

test("every built-in scene opens by its name and has bouncy-run's hash", async context => {
  const user = await visit(context, "#collision");
  await user.find("v of ball 1");
  await until(async () => (await user.frame()).steps > 90);
  await user.look("desktop");
  await user.keys("Space");
  for (const name of builtIn()) {
    await user.visit(`#${name}`);
    await until(async () => (await user.page.textContent("#name")) === `${name}.toml`);
    const { steps, hash } = await user.keys("r", ...Array(12).fill("."));
    assert.deepEqual([steps, hash], [12, runNatively(await user.text(), 12).hash], name);
    assert.match(await user.page.textContent("#state"), new RegExp(`step 12, with hash ${hash}`));
  }
});

test("an edit restarts the scene, and an error shows its line while the old scene runs on", async context => {
  const user = await visit(context);
  await user.write(LONE_BALL);
  assert.equal(await user.page.title(), "Alone - bouncy");
  await user.write(LONE_BALL.replace("radius", "raduis"));
  assert.match(await user.page.textContent("#error"), /^line 8: .*did you mean `radius`/);
  const before = await user.frame();
  await until(async () => (await user.frame()).steps > before.steps);
  await user.look("error");
  await user.page.click("#error");
  await user.page.keyboard.type("radius = 40");
  await user.page.locator("#error").waitFor({ state: "hidden" });
  await user.agreesWithRunner(LONE_BALL.replace("radius = 20", "radius = 40"));
});

test("the inspector and the tools write the text, and undo brings back its comments", async context => {
  const user = await visit(context, "#untitled");
  await user.write(LONE_BALL);
  await user.click(await user.green());
  await user.click(await user.value("mass"));
  await user.page.locator("#field:focus").waitFor();
  await user.page.keyboard.type("7.5\n");
  await until(async () => assert.match(await user.text(), /mass = 7.5/));
  await user.press("Peg");
  const { x, y } = await user.green();
  await user.click({ x: x + 120, y });
  await until(async () => assert.match(await user.text(), /\[\[peg\]\]/));
  await user.keys("Control+z", "Control+z");
  await until(async () => assert.equal(await user.text(), LONE_BALL));
});

test("a reload keeps typed text, text with an error, and what the tools made", async context => {
  const user = await visit(context);
  const broken = `${LONE_BALL}radius =`;
  for (const text of [LONE_BALL, broken]) {
    await user.write(text);
    await user.reload();
    assert.deepEqual([await user.text(), await user.page.title(), await user.page.isVisible("#error")], [text, "Alone - bouncy", text === broken]);
  }
  await user.visit("#cradle");
  await until(async () => assert.match(await user.page.title(), /cradle/));
  await user.keys("3", "Enter");
  await until(async () => assert.match(await user.text(), /\[\[peg\]\]/));
  const edited = await user.text();
  await user.reload();
  assert.equal(await user.text(), edited);

  await user.page.click("#show-kept");
  await user.page.locator("#kept li").nth(1).waitFor();
  await user.look("kept");
  await user.page.locator("#kept li", { hasText: "Alone" }).getByText("Open").click();
  await until(async () => assert.deepEqual([await user.text(), await user.page.title()], [broken, "Alone - bouncy"]));
});

test("files open by picker and by drop as Windows saves them, and scenes and plots download", async context => {
  const user = await visit(context), { page } = user;
  const windows = `\ufeff${LONE_BALL.replaceAll("\n", "\r\n")}`;
  const [picker] = await Promise.all([page.waitForEvent("filechooser"), user.press("Open")]);
  await picker.setFiles({ name: "mine.toml", mimeType: "text/plain", buffer: Buffer.from(windows, "utf16le") });
  await until(async () => assert.equal(await user.text(), LONE_BALL));
  assert.deepEqual(await user.download(() => page.click("#download")), { name: "mine.toml", text: windows.slice(1) });

  const drop = async (name, bytes) => {
    const dataTransfer = await page.evaluateHandle(([name, bytes]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(bytes)], name));
      return transfer;
    }, [name, [...bytes]]);
    await page.dispatchEvent("#canvas", "drop", { dataTransfer });
  };
  await drop("photo.png", [0x89, 0x50, 0xff]);
  await until(async () => assert.match(await page.textContent("#why"), /photo.png cannot be opened.*not UTF-8/));
  await drop("dropped.toml", Buffer.from(LONE_BALL.replace("Alone", "Dropped")));
  await until(async () => assert.equal(await page.title(), "Dropped - bouncy"));

  await user.press("Measure");
  await user.press("Energy");
  await user.keys("Escape");
  const plot = await user.download(() => user.press("CSV"));
  assert.equal(plot.name, "dropped-energy.csv");
  assert.match(plot.text, /^time.*\r?\n[\d.]+,/);
  assert.equal((await user.download(() => user.keys("Shift+E"))).name, plot.name);
  assert.equal(runNatively((await user.download(() => user.keys("Control+s"))).text, 1).balls, 1);
});

test("it rests while hidden or paused, and does not make up the time", async context => {
  const user = await visit(context, "#cradle"), { page } = user;
  // Headless Chromium shows every tab.
  const hide = hidden => page.evaluate(value => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  }, hidden);
  await page.evaluate(async () => {
    window.seen = [];
    (await import("./lab.js")).on("frame", frame => seen.push(frame.steps));
  });
  const restingFrames = () => until(async () => {
    const before = await page.evaluate("seen.length");
    await sleep(600);
    return (await page.evaluate("seen.length")) === before && before;
  });
  await user.frame();
  await hide(true);
  const count = await restingFrames();
  await hide(false);
  await user.frame();
  const seen = await page.evaluate("seen");
  assert.equal(seen[count], seen[count - 1]);
  await user.keys("Space");
  await restingFrames();
});

test("it follows the pixel density, and draws again after losing its context", async context => {
  const user = await visit(context, "#untitled", { ...DESKTOP, deviceScaleFactor: 1.5 }), { page } = user;
  await user.write(LONE_BALL);
  const ball = await user.green();
  const density = () => page.evaluate("canvas.height / canvas.getBoundingClientRect().height");
  assert.ok(Math.abs((await density()) - 1.5) < 0.01);
  await page.evaluate(() => new Promise(resolve => {
    const canvas = document.getElementById("canvas"), loss = canvas.getContext("webgl").getExtension("WEBGL_lose_context");
    canvas.addEventListener("webglcontextlost", () => setTimeout(() => loss.restoreContext()));
    canvas.addEventListener("webglcontextrestored", () => resolve());
    loss.loseContext();
  }));
  await until(async () => assert.deepEqual(await user.green(), ball));
  await user.devtools.send("Emulation.setDeviceMetricsOverride", { width: 1300, height: 700, deviceScaleFactor: 1, mobile: false });
  await until(async () => Math.abs((await density()) - 1) < 0.01);
});

test("a scene that is too heavy can be stopped, and its text stays", async context => {
  const user = await visit(context, "#untitled"), { page } = user;
  const heavy = "[world]\nsize = [4000, 4000]\n[[spawn]]\ncount = 2000000\nradius = 0.9\n";
  await page.fill("#text", heavy);
  await page.click("#stop");
  await user.look("stopped");
  assert.equal(await user.text(), heavy);
  await user.press("Scenes");
  await user.press("Newton's cradle");
  await until(async () => assert.match(await page.title(), /cradle/));
});
