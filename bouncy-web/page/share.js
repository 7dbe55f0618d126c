// The dialog that gives a link to the scene.

import { $, complain } from "./dom.js";
import * as editor from "./editor.js";
import * as lab from "./lab.js";
import * as scene from "./scene.js";

/** In characters. Chat and mail programs often cut a link that is longer. */
const LONG_LINK = 2000;

function show({ fragment, hasRestarted }) {
  const address = search => Object.assign(new URL(location), { search, hash: fragment }).href;
  const frame = document.createElement("iframe");
  Object.assign(frame, { title: $("title").textContent, width: 640, height: 400, loading: "lazy", src: address("embed") });
  frame.style.cssText = "border: 0; max-width: 100%";
  $("link").value = address("");
  $("embed").value = frame.outerHTML;
  const { length } = $("link").value;
  $("link-note").textContent = [
    "The link holds the scene itself, and nothing is uploaded.",
    hasRestarted && "Your changes are in it, and the scene has restarted just as it will open.",
    length > LONG_LINK && `It has ${length.toLocaleString()} characters, and some chat and mail programs cut long links. A downloaded file is safe from that.`,
  ].filter(Boolean).join(" ");
  document.querySelectorAll("[data-copies]").forEach(button => (button.textContent = "Copy"));
  if (!$("sharing").open) $("sharing").showModal();
}

function ask() {
  if (!$("error").hidden) {
    editor.setOpen(true);
    return complain("The scene's text is not running. Mend it, and then share.", { isAboutScene: true });
  }
  complain();
  lab.tell({ scene: { share: { key: scene.current().key ?? "" } } });
}

export function listen() {
  $("share").onclick = ask;
  lab.on("link", show);
  for (const button of document.querySelectorAll("[data-copies]")) {
    const input = $(button.dataset.copies);
    input.onfocus = () => { input.select(); requestAnimationFrame(() => (input.scrollLeft = 0)); };
    button.onclick = () => {
      input.focus();
      // The newer clipboard is missing where a school serves the page over plain HTTP.
      if (document.execCommand("copy")) button.textContent = "Copied";
    };
  }
}
