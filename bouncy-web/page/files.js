// Opening by picker or drop, and downloads.

import { $, complain } from "./dom.js";
import * as lab from "./lab.js";
import * as scene from "./scene.js";

/** In milliseconds, by when a browser has begun to save it. */
const DOWNLOAD_LIFE = 60_000;
const MOST_FILE_MIB = 64;

function open(file) {
  const refuse = why => complain(`${file.name} cannot be opened: ${why}.`);
  if (file.size > MOST_FILE_MIB << 20) return refuse(`it is over this page's limit of ${MOST_FILE_MIB} MiB`);
  const reader = new FileReader();
  reader.onerror = () => refuse("it is no file that can be read");
  reader.onload = () => {
    if (reader.result.includes("\ufffd")) return refuse("this is not UTF-8 text; save the file as UTF-8");
    scene.openText(file.name.replace(/(\.toml)?(\.txt)?$/i, ""), reader.result);
  };
  reader.readAsText(file);
}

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
  picker.onchange = () => {
    if (picker.files.length) open(picker.files[0]);
    // Else picking the same file again would be no change.
    picker.value = "";
  };
  for (const type of ["dragover", "drop"]) {
    addEventListener(type, event => {
      const { types, files } = event.dataTransfer;
      if (types.includes("Files")) event.preventDefault();
      if (type === "drop" && files.length) open(files[0]);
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
