import assert from "node:assert/strict";
import { after, test } from "node:test";
import { LONE_BALL, PHONE, User, launch, until } from "./browser.js";

const host = await launch();
after(host.close);

async function withLoneBall(context) {
  const user = await User.arrive(context, host, PHONE);
  await user.visit("#untitled");
  await user.write(LONE_BALL);
  await user.look("phone-text");
  await user.page.tap("#show-text");
  await user.frame();
  return user;
}

const line = (from, [x, y]) => [0, 0.25, 0.5, 0.75, 1].map(share => ({ x: from.x + share * x, y: from.y + share * y }));

test("upright, nothing lies off the screen, and the hash is bouncy-run's", async context => {
  const user = await User.arrive(context, host, PHONE);
  await user.visit("#sticky-floor");
  await user.agreesWithRunner(await user.text());
  await user.visit("#galton");
  await user.keys("Space");
  await until(async () => (await user.frame()).steps > 240);
  await user.look("phone");
  assert.ok((await user.find("Help")).x < PHONE.viewport.width - 15);
  assert.deepEqual(await user.page.evaluate("[document.documentElement.scrollWidth, canvas.width]"), [390, 780]);
});

test("a finger drags a ball, and throws it", async context => {
  const user = await withLoneBall(context), ball = await user.green();
  await user.swipe(...line(ball, [-100, 0]).map(finger => [finger]));
  await until(async () => assert.notEqual(await user.text(), LONE_BALL));
  assert.ok(Math.abs((await user.green()).x - ball.x + 100) <= 1);
  await user.keys("Space");
  await user.swipe(...line({ ...ball, x: ball.x - 100 }, [120, 0]).map(finger => [finger]));
  await user.keys("Space");
  const { text } = await user.download(() => user.keys("Control+s"));
  const [, x, y] = text.match(/\[\[ball\]\][^]*?velocity = \[(.*), (.*)\]/).map(Number);
  assert.ok(Math.abs(x) > 20 && Math.abs(y) < 1, `${x}, ${y}`);
});

test("two fingers zoom and pan, and add no ball", async context => {
  const user = await withLoneBall(context), ball = await user.green();
  const [left, right] = [[-50, -20], [50, 80]].map(([x, by]) => line({ x: ball.x + x, y: ball.y }, [by, 40]));
  await user.swipe(...left.map((finger, index) => [finger, right[index]]));
  const after = await user.green();
  const misses = [after.width - 2 * ball.width, after.x - ball.x - 30, after.y - ball.y - 40];
  assert.ok(misses.every(miss => Math.abs(miss) <= 3), `${misses}`);
  assert.equal(await user.text(), LONE_BALL);
});

test("a tap on a value gives a real field, for the phone's keyboard", async context => {
  const user = await withLoneBall(context);
  await user.keys("Shift+I");
  if (!(await user.frame()).words.some(it => it.text === "World")) await user.keys("Shift+I");
  await user.click(await user.green());
  await user.click(await user.value("mass"));
  await user.page.locator("#field:focus").waitFor();
  await user.page.keyboard.insertText("12");
  await user.look("phone-field");
  await user.page.keyboard.press("Enter");
  await until(async () => assert.match(await user.text(), /mass = 12/));
});
