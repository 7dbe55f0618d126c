// The user's scenes, in the browser's own storage: { key, name, text, lastGood, title, time }.
// `lastGood` is the text that last ran, while `text` does not.

import { $ } from "./dom.js";

/** A release that changes the records must migrate those of every earlier version. */
const VERSION = 1;
const STORE = "scenes";

let database;

const settled = request => new Promise((resolve, reject) => {
  request.onsuccess = request.oncomplete = () => resolve(request.result);
  request.onerror = request.onabort = () => reject(request.error);
});

async function connect() {
  const request = indexedDB.open("bouncy", VERSION);
  request.onupgradeneeded = () => request.result.createObjectStore(STORE, { keyPath: "key" });
  return settled(request);
}

async function transact(mode, ask) {
  const transaction = (await (database ??= connect())).transaction(STORE, mode);
  const request = ask(transaction.objectStore(STORE));
  // Else it would wait for an answer that a page on its way out never reads.
  transaction.commit();
  await settled(transaction);
  return request.result;
}

export const newKey = () => crypto.getRandomValues(new Uint32Array(2)).reduce((key, part) => key + part.toString(36), "");
export const put = scene => transact("readwrite", store => store.put({ ...scene, time: Date.now() }));
export const get = key => transact("readonly", store => store.get(key)).catch(() => undefined);

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function row(scene, onOpen) {
  const remove = async () => {
    if (!confirm(`Delete ${scene.title || scene.name} for good?`)) return;
    await transact("readwrite", store => store.delete(scene.key));
    item.remove();
  };
  const time = new Date(scene.time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const item = element("li", { className: "row" },
    element("span", {}, scene.title || scene.name, element("small", {}, `${scene.name}.toml, ${time}`)),
    element("button", { onclick: () => { $("keeping").close(); onOpen(scene); } }, "Open"),
    element("button", { onclick: remove }, "Delete"));
  return item;
}

export async function list(onOpen) {
  const scenes = await transact("readonly", store => store.getAll()).catch(() => []);
  $("kept").replaceChildren(...scenes.sort((a, b) => b.time - a.time).map(scene => row(scene, onOpen)));
  $("keeping").showModal();
}
