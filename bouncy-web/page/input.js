// Passes on the mouse, fingers and keys, and lays a real field over the one that is typed in.

import { $ } from "./dom.js";
import * as lab from "./lab.js";

/** By a wheel event's `deltaMode`: how many of its pixels, lines or pages make a notch. */
const NOTCH = [100, 3, 1];
/** A pinch on a trackpad is a wheel with Ctrl, in far smaller steps. */
const PINCH_NOTCH = 22;
/** With Ctrl or Command, every other key is the browser's. */
const COMMANDS = ["s", "o", "z", "y"];
const LEAVING_A_FIELD = ["Enter", "Escape", "Tab"];

const canvas = $("canvas"), field = $("field");
/** The buttons that the lab takes to be down. */
const down = new Set();
let fieldId;

function place(event) {
  const { left, top } = canvas.getBoundingClientRect();
  return [event.clientX - left, event.clientY - top];
}

function point(event, phase) {
  const at = place(event), { button, pointerId: id } = event;
  if (event.pointerType === "touch") return lab.tell({ finger: { id, phase, at } });
  lab.tell({ move: at }, last => last.move && !down.size);
  // A second button comes and goes in a move.
  const changed = phase === "cancel" ? [...down] : button >= 0 ? [button] : [];
  for (const button of changed) {
    const pressed = !down.delete(button) && phase !== "up";
    if (pressed) down.add(button);
    lab.tell({ button: { at, button, pressed } });
  }
}

function key(event) {
  const { key = "", code = "", repeat, shiftKey: shift } = event;
  const pressed = event.type === "keydown";
  const command = (event.ctrlKey && !event.altKey) || event.metaKey;
  const letter = /^[a-z]$/i.test(key) ? key : code.replace("Key", "");
  const isOurs = command ? COMMANDS.includes(letter.toLowerCase()) : !/^F\d/.test(key) && !(event.altKey && key.length > 1);
  if (pressed && !isOurs) return;
  event.preventDefault();
  lab.tell({ key: { key, code, pressed, repeat, shift, command } });
}

function layField({ id, name, text, area }) {
  const [left, top, width, height] = area.map(length => `${length}px`);
  Object.assign(field.style, { left, top, width, height });
  if (id === fieldId) return;
  fieldId = id;
  Object.assign(field, { value: text, ariaLabel: name, hidden: false });
  field.focus();
  field.select();
}

function removeField() {
  if (document.activeElement === field) canvas.focus();
  fieldId = undefined;
  field.hidden = true;
}

export function listen() {
  for (const phase of ["down", "move", "up", "cancel"]) {
    canvas.addEventListener(`pointer${phase}`, event => point(event, phase));
  }
  canvas.addEventListener("pointerdown", event => {
    canvas.setPointerCapture(event.pointerId);
    canvas.focus();
  });
  canvas.addEventListener("pointerleave", event => event.pointerType === "touch" || lab.tell("mouseLeft"));
  // The mouse events that follow a tap would take the focus from the field that it has brought up.
  for (const type of ["contextmenu", "mousedown"]) canvas.addEventListener(type, event => event.preventDefault());
  canvas.addEventListener("wheel", event => {
    event.preventDefault();
    const notch = event.ctrlKey && Math.abs(event.deltaY) < 50 ? PINCH_NOTCH : NOTCH[event.deltaMode];
    lab.tell({ wheel: [event.deltaX / notch, event.deltaY / notch] });
  }, { passive: false });

  for (const type of ["keydown", "keyup"]) {
    canvas.addEventListener(type, key);
    field.addEventListener(type, event => LEAVING_A_FIELD.includes(event.key) && !event.isComposing && key(event));
  }
  canvas.addEventListener("blur", event => event.relatedTarget === field || lab.tell("blur"));
  field.addEventListener("input", () => lab.tell({ fill: field.value }));
  field.addEventListener("blur", event => event.relatedTarget === canvas || lab.tell("blur"));

  lab.on("frame", frame => {
    canvas.style.cursor = frame.cursor;
    if (frame.field) layField(frame.field);
    else if (fieldId) removeField();
  });
  lab.on("giveUpKeyboard", () => $("show-text").focus());
  lab.on("fullscreen", () => document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen?.());
}
