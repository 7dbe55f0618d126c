// Puts the page together.

import { $, complain, giveUp, isEmbedded } from "./dom.js";
import * as editor from "./editor.js";
import * as files from "./files.js";
import * as input from "./input.js";
import * as kept from "./kept.js";
import * as lab from "./lab.js";
import { fetchModule } from "./module.js";
import { paint } from "./painter.js";
import * as scene from "./scene.js";
import * as share from "./share.js";

/** With room for the text beside the whole lab. */
const WIDE = "(min-width: 1180px) and (pointer: fine)";

function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

function showFrame({ title, isPaused, steps, hash }) {
  write($("title"), title);
  write(document.querySelector("title"), `${title} - bouncy`);
  write($("state"), isPaused ? `Paused at step ${steps}, with hash ${hash}` : "An edit restarts the scene.");
  write($("play"), isPaused ? "Play" : "Pause");
  $("restart").hidden = steps === 0;
}

function listen() {
  lab.on("frame", showFrame);
  lab.on("problem", ({ why }) => (isEmbedded ? giveUp : complain)(why));
  lab.on("tooHeavy", () => complain("This scene is too heavy for this device to run smoothly, so it is paused. Play goes on slowly.", { isAboutScene: true }));
  lab.on("crash", () => scene.abandon("The scene has stopped, most likely because this device has too little memory for it."));
  $("stop").onclick = () => scene.abandon("The scene was stopped. Try fewer balls, or another scene.");
  $("dismiss").onclick = () => complain();
  $("play").onclick = () => { complain(); lab.tell("playOrPause"); };
  $("restart").onclick = () => lab.tell("restart");
  $("show-kept").onclick = () => kept.list(scene.open);
  scene.listen();
  if (!isEmbedded) [input, files, share].forEach(part => part.listen());
}

document.body.classList.toggle("embedded", isEmbedded);
editor.setOpen(!isEmbedded && matchMedia(WIDE).matches);
$("progress").hidden = false;
try {
  const module = await fetchModule(share => ($("progress").value = share));
  const openScene = await scene.readAddress();
  paint();
  listen();
  lab.start(module);
  openScene();
  $("cover").hidden = true;
  if (isEmbedded) $("canvas").tabIndex = -1;
  else $("canvas").focus();
} catch (error) {
  giveUp(`The lab did not load (${error.message}). Reload the page to try again.`);
}
