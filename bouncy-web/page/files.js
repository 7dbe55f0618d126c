// Opening by picker or drop, and downloads.

import { $ } from "./dom.js";
import * as lab from "./lab.js";
import * as scene from "./scene.js";

/** In milliseconds, by when a browser has begun to save it. */
const DOWNLOAD_LIFE = 60_000;

function download({ name, text }) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_LIFE);
}

function downloadText() {
  const { name, text } = scene.current();
  download({ name: `${name}.toml`, text });
}

export function listen() {
  const picker = $("picker"), pick = () => picker.click();
  $("open").onclick = pick;
  lab.on("pickFile", pick);
  picker.onchange = async () => {
    if (picker.files.length) await scene.openFile(picker.files[0]);
    // Else picking the same file again would be no change.
    picker.value = "";
  };
  for (const type of ["dragover", "drop"]) {
    addEventListener(type, event => {
      const { types, files } = event.dataTransfer;
      if (types.includes("Files")) event.preventDefault();
      if (type === "drop" && files.length) scene.openFile(files[0]);
    });
  }

  lab.on("download", download);
  $("download").onclick = downloadText;
  $("text").addEventListener("keydown", event => {
    if (event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    downloadText();
  });
}
