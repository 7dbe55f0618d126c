// The scene in hand: its text in the editor, in storage and in the lab, and the address that a
// reload finds it by.

import { $, complain, forgetSceneComplaint, giveUp, isEmbedded } from "./dom.js";
import * as editor from "./editor.js";
import * as kept from "./kept.js";
import * as lab from "./lab.js";

const KEPT = "mine/";
const DEFAULT_SCENE = "ball-pit";
const BLANK_SCENE = "untitled";

/** A record of kept.js. An untouched built-in scene has no key. */
let scene = { name: DEFAULT_SCENE, text: "" };
/** The keys that built-in scenes were given when they were edited, by name. */
const copies = new Map();
/** The link that was last followed, which needs no keeping until it is changed. */
let followed;
/** Whether the lab was started afresh to be rid of the scene, and has yet to say what it runs now. */
let isAbandoning = false;

export const current = () => scene;

function setAddress(fragment) {
  if (!isEmbedded && location.hash !== `#${fragment}`) history.replaceState(null, "", `#${fragment}`);
}

async function keep() {
  if (isEmbedded) return;
  setAddress(KEPT + scene.key);
  try {
    await kept.put({ ...scene, title: scene.lastGood === "" ? "" : $("title").textContent });
    onbeforeunload = null;
  } catch {
    if (!onbeforeunload) complain("This browser will not keep your work, so download it before you leave.");
    onbeforeunload = event => event.preventDefault();
  }
}

function keyOfCopy(name) {
  if (!copies.has(name)) copies.set(name, kept.newKey());
  return copies.get(name);
}

function adopt(next) {
  scene = next;
  editor.show(scene.name, scene.text);
  editor.showError();
}

function run(errand) {
  if (lab.isStalled()) lab.start();
  lab.tell({ scene: errand }, last => errand.edit && last.scene?.edit);
}

function type(text) {
  const { key = keyOfCopy(scene.name), name, lastGood = scene.text } = scene;
  scene = { key, name, text, lastGood };
  followed = undefined;
  keep();
  run({ edit: { key, name, text } });
}

/** The lab says what it runs. */
function hear({ key, name, text, isEdited, wasTyped }) {
  if (isAbandoning) return (isAbandoning = false);
  forgetSceneComplaint();
  if (!key && !isEdited) {
    copies.delete(name);
    adopt({ name, text });
    return setAddress(name);
  }
  key ??= keyOfCopy(name);
  const hasOtherText = key === scene.key && text !== scene.text;
  if (wasTyped && !hasOtherText && key === scene.key) {
    scene = { key, name, text };
    editor.showError();
  } else if (hasOtherText && scene.lastGood !== undefined) {
    // What is being typed stays, though it is ahead of the lab or does not run.
    scene.lastGood = text;
  } else {
    adopt({ key, name, text });
  }
  if (key === followed?.key && text === (followed.text ??= text)) setAddress(followed.fragment);
  else keep();
}

function refuse({ key, name, text, line, why }) {
  if (isEmbedded) return giveUp(`This scene cannot be opened: ${why}`);
  if (key !== scene.key) {
    adopt({ key, name, text, lastGood: "" });
    editor.setOpen(true);
    keep();
  }
  editor.showError({ line, why });
  if (document.activeElement !== $("text")) {
    editor.setOpen(true);
    editor.scrollToError();
  }
}

export function open(record) {
  const { key, name, text, lastGood } = record;
  complain();
  adopt(record);
  setAddress(KEPT + key);
  run({ open: { key, name, text: lastGood || text } });
  if (lastGood) run({ edit: { key, name, text } });
}

export function openText(name, text) {
  open({ key: kept.newKey(), name, text, lastGood: "" });
  keep();
}

/** Gives what opens the scene in the address, once the lab has started. */
export async function readAddress() {
  const fragment = new URLSearchParams(`f=${location.hash.slice(1)}`).get("f") || DEFAULT_SCENE;
  const record = fragment.startsWith(KEPT) && await kept.get(fragment.slice(KEPT.length));
  return () => {
    complain();
    if (record) return open(record);
    if (fragment.startsWith(KEPT)) {
      return complain("This address names a scene that is kept in another browser, or was deleted. To send a scene, use Share.");
    }
    followed = { key: kept.newKey(), fragment };
    run({ follow: followed });
  };
}

/** Leaves the lab an empty box. The text stays, to be made lighter. */
export function abandon(why) {
  if (isAbandoning) return giveUp("The lab could not start. Reload the page to try again.");
  if (isEmbedded) return giveUp(why);
  lab.start();
  isAbandoning = true;
  copies.clear();
  lab.tell({ scene: { follow: { key: "", fragment: BLANK_SCENE } } });
  editor.showError({ why: "This text is not running. An edit starts it again." });
  complain(why, { isAboutScene: true });
}

export function listen() {
  editor.listen(type);
  lab.on("scene", hear);
  lab.on("refused", refuse);
  addEventListener("hashchange", async () => (await readAddress())());
}
