// The scene's text, with its line numbers and the line that is wrong.

import { $ } from "./dom.js";

/** In characters. A browser takes seconds to lay out a text that is much longer. */
const MOST_SHOWN = 300_000;

const area = $("text");
let lineCount = 0, badLine;

function number() {
  const count = area.value.split("\n").length;
  if (count !== lineCount) $("numbers").textContent = Array.from({ length: count }, (_, index) => index + 1).join("\n");
  lineCount = count;
  align();
}

function align() {
  $("numbers").style.transform = `translateY(${-area.scrollTop}px)`;
  $("bad-line").style.transform = `translateY(calc(${badLine - 1} * var(--line) - ${area.scrollTop}px))`;
}

export function show(name, text) {
  $("name").textContent = `${name}.toml`;
  area.readOnly = text.length > MOST_SHOWN;
  area.placeholder = area.readOnly ? "Too long to show here.\nDownload it to edit it." : "";
  area.value = area.readOnly ? "" : text;
  number();
}

/** With nothing, it takes the last error away. */
export function showError({ line, why = "" } = {}) {
  badLine = line;
  $("error").textContent = why;
  $("error").hidden = !why;
  $("bad-line").hidden = !line || area.readOnly;
  area.ariaInvalid = Boolean(why);
  align();
}

export function scrollToError() {
  if (badLine) area.scrollTop = badLine * $("bad-line").offsetHeight - area.clientHeight / 2;
}

export function setOpen(isOpen) {
  $("pane").hidden = !isOpen;
  $("show-text").ariaPressed = isOpen;
}

export function listen(onEdit) {
  area.addEventListener("input", () => { number(); onEdit(area.value); });
  area.addEventListener("scroll", align);
  $("show-text").onclick = () => setOpen($("pane").hidden);
  $("error").onclick = () => {
    const lines = area.value.split("\n", badLine ?? 1), end = lines.join("\n").length;
    area.focus();
    area.setSelectionRange(end - lines.at(-1).length, end);
    scrollToError();
  };
}
