// Times a step of `pit` in Chromium against bouncy-run on one thread, in rounds that take turns.

import assert from "node:assert/strict";
import { launch, runNatively } from "./browser.js";

const STEPS = 600, ROUNDS = 7, JITTER = 2.7;

/** As in benches/src/scene/everyday.rs: 5,000 balls on a jittered lattice, with y growing downward. */
function pit() {
  const [width, height, pitch, speed] = [1920, 1080, 18, 100], columns = Math.floor(width / pitch);
  let seed = 1;
  const between = (low, high) => low + ((high - low) * (seed = (seed * 48271) % 2147483647)) / 2147483647;
  const balls = Array.from({ length: 5000 }, (_, index) => {
    const x = (width - columns * pitch) / 2 + ((index % columns) + 0.5) * pitch + between(-JITTER, JITTER);
    const y = height - (Math.floor(index / columns) + 0.5) * pitch + between(-JITTER, JITTER), angle = between(0, 2 * Math.PI);
    const velocity = [speed * Math.cos(angle), speed * Math.sin(angle)];
    return `[[ball]]\nposition = [${x}, ${y}]\nvelocity = [${velocity}]\nradius = ${between(4, 6)}\nrestitution = 0.5\nfriction = 0.3\n`;
  });
  return `[world]\nsize = [${width}, ${height}]\ngravity = [0, 980]\n${balls.join("")}`;
}

const { browser, site, close } = await launch(), page = await browser.newPage(), scene = pit(), ratios = [];
await page.goto(`${site}licences.txt`);
await page.evaluate(async () => {
  window.bindings = await import("./bindings.js");
  await bindings.default({ module_or_path: await (await import("./module.js")).fetchModule(() => {}) });
});
console.log("round  native ms  Chromium ms  ratio");
for (let round = 1; round <= ROUNDS; round++) {
  const native = runNatively(scene, STEPS);
  const [milliseconds, hash] = await page.evaluate(([scene, steps]) => bindings.timeSteps(scene, steps), [scene, STEPS]);
  assert.equal(hash, native.hash);
  ratios.push(milliseconds / native.step_ms);
  console.log(String(round).padStart(5), native.step_ms.toFixed(3).padStart(10), milliseconds.toFixed(3).padStart(12), ratios.at(-1).toFixed(2).padStart(6));
}
console.log(`The median ratio is ${ratios.sort((a, b) => a - b)[ROUNDS >> 1].toFixed(2)}; the target is 2.5 or less.`);
await close();
