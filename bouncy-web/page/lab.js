// Takes turns with the worker: one at a time, at most one for each refresh of the screen, and none
// while the lab is idle or the tab is hidden. `events` gives "frame", "crash", and each kind of news.

import { $, isEmbedded } from "./dom.js";

/** In milliseconds: a turn that takes longer brings up the offer to stop it. */
const STALL = 1500;

export const events = new EventTarget();

let module, worker, timer;
let queue = [];
/** "idle", "due" at the next refresh, or "busy" in the worker. */
let state = "busy";

export function on(kind, listener) {
  events.addEventListener(kind, event => listener(event.detail));
}

function announce(kind, detail) {
  events.dispatchEvent(new CustomEvent(kind, { detail }));
}

/** Starts afresh, and drops whatever the last worker was doing. */
export function start(compiled = module) {
  module = compiled;
  worker?.terminate();
  worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  worker.onmessage = ({ data }) => finishTurn(data);
  worker.onerror = () => announce("crash");
  worker.postMessage({ module, isEmbedded });
  queue = [];
  becomeIdle();
  announce("start");
}

export const isStalled = () => !$("busy").hidden;

/** A message that `replaces` makes the one before it needless, if that is of its kind and still waits. */
export function tell(message, replaces = () => false) {
  if (queue.length && replaces(queue.at(-1))) queue.pop();
  queue.push(message);
  wake();
}

function becomeIdle() {
  state = "idle";
  clearTimeout(timer);
  $("busy").hidden = true;
}

function wake() {
  if (state !== "idle" || document.hidden) return;
  state = "due";
  requestAnimationFrame(beginTurn);
}

function beginTurn() {
  if (state !== "due") return;
  state = "busy";
  clearTimeout(timer);
  timer = setTimeout(() => ($("busy").hidden = false), STALL);
  worker.postMessage(queue.splice(0));
}

function finishTurn(frame) {
  becomeIdle();
  if (queue.length || frame.patience <= 0) wake();
  else if (frame.patience < 60) timer = setTimeout(wake, 1000 * frame.patience);
  announce("frame", frame);
  frame.news.forEach(news => announce(news.kind, news));
}

document.addEventListener("visibilitychange", () => tell("rested"));
