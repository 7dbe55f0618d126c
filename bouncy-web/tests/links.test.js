import assert from "node:assert/strict";
import { after, test } from "node:test";
import { deflateSync } from "node:zlib";
import { DESKTOP, LONE_BALL, PHONE, User, launch, until } from "./browser.js";

const host = await launch();
after(host.close);

/** As the manual says to make one. */
const linkTo = text => `#v1.${deflateSync(text).toString("base64url")}`;

test("a built-in scene's link is its name, and an edited one opens to the sender's run", async context => {
  const sender = await User.arrive(context, host, DESKTOP);
  await sender.visit("#hourglass");
  assert.equal((await sender.share()).link, `${host.site}#hourglass`);
  await sender.visit("#galton");
  await until(async () => (await sender.frame()).steps > 30 && /Galton/.test(await sender.page.title()));
  await sender.keys("3", "Enter");
  const { link } = await sender.share(), text = await sender.text();
  assert.match(link, /#v1\.[\w-]+$/);
  await sender.agreesWithRunner(text);
  await sender.page.click("#share");
  await sender.look("share");

  const receiver = await User.arrive(context, host, PHONE);
  await receiver.visit(link);
  assert.deepEqual([await receiver.text(), receiver.page.url()], [text, link]);
  await receiver.agreesWithRunner(text);
});

test("the embedded form has only the picture, and waits for Play", async context => {
  const user = await User.arrive(context, host, DESKTOP), { page } = user;
  await user.visit("#cradle");
  const { embed } = await user.share(), text = await user.text();
  await page.setViewportSize({ width: 640, height: 400 });
  await user.visit(embed.match(/src="(.*?)"/)[1]);
  assert.deepEqual(await user.frame().then(it => [it.steps, it.words]), [0, []]);
  assert.deepEqual(await page.locator("button:visible").allTextContents(), ["Play"]);
  await user.look("embedded");
  await page.click("#play");
  await user.agreesWithRunner(text, () => page.click("#play"));
  await page.goto(`${host.site}?embed${linkTo(text).slice(0, -9)}`);
  await page.locator("#cover", { hasText: "cut short" }).waitFor();
});

test("a bad link is told why, and the lab goes on", async context => {
  const user = await User.arrive(context, host, DESKTOP), good = linkTo(LONE_BALL);
  const cases = [
    [good.slice(0, -20), /cut short/],
    [`${good.slice(0, -6)}AAAAAA`, /damaged/],
    [`#v1.${"A".repeat(1_000_000)}`, /limit of 1000000 characters/],
    [linkTo(" ".repeat(100 << 20)), /limit of 8 MiB/],
    [good.replace("v1", "v2"), /later release/],
    ["#galtn", /Did you mean #galton/],
    ["#%E0%A4%A", /no built-in scene/],
    ["#mine/none", /another browser/],
  ];
  for (const [link, why] of cases) {
    await user.visit(link);
    await until(async () => assert.match(await user.page.locator("#problem:visible").textContent(), why));
  }
  await user.look("bad-link");
  await user.visit(linkTo("[[ball]]\nradius = -1"));
  await until(async () => assert.match(await user.page.textContent("#error"), /^line \d: ball/));
});

test("a title stays text", async context => {
  const user = await User.arrive(context, host, DESKTOP), title = `"><img src=x onerror=alert(1)></title>&amp;`;
  await user.visit(linkTo(`title = '${title}'`));
  assert.deepEqual([await user.page.title(), await user.page.textContent("#title")], [`${title} - bouncy`, title]);
  const { embed } = await user.share();
  const parsed = await user.page.evaluate(html => [...new DOMParser().parseFromString(html, "text/html").body.children].map(it => it.title), embed);
  assert.deepEqual(parsed, [title]);
});

test("the page shows progress, and says what a browser or a host lacks", async context => {
  const cases = [
    [page => page.addInitScript("delete window.WebAssembly"), "lacks WebAssembly"],
    [page => page.addInitScript("WebAssembly.validate = () => false"), "lacks WebAssembly with SIMD"],
    [page => page.addInitScript("HTMLCanvasElement.prototype.getContext = () => null"), "lacks WebGL"],
    [page => page.route("**/*.gzip", route => route.fulfill({ status: 404 })), "answered 404"],
    [page => page.route("**/*.gzip", route => route.fulfill({ body: "a login page" })), "did not load"],
    [page => page.route("**/editor.js", route => route.abort()), "did not load"],
    [page => page.route("**/bindings.js", route => route.abort()), "could not start"],
    [page => page.route("**/*.gzip", () => {}), "Loading", "#progress"],
    [() => {}, "bouncy", "noscript p", { javaScriptEnabled: false }],
  ];
  for (const [spoil, words, shown = "#cover-text", options] of cases) {
    const { page } = await User.arrive(context, host, { ...DESKTOP, ...options });
    await spoil(page);
    await page.goto(host.site, { waitUntil: "commit" });
    await page.locator("#cover", { hasText: words }).locator(shown).waitFor();
  }
});
