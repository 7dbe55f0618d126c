// The page's elements by id, and the two ways in which it says that something is wrong.

export const $ = id => document.getElementById(id);

export const isEmbedded = new URLSearchParams(location.search).has("embed");

let endsWithScene = false;

/** Over the lab, which goes on. With no text, it takes the last one away. */
export function complain(why = "", { isAboutScene = false } = {}) {
  endsWithScene = isAboutScene;
  $("why").textContent = why;
  $("problem").hidden = !why;
}

export function forgetSceneComplaint() {
  if (endsWithScene) complain();
}

/** In place of the lab. */
export function giveUp(why) {
  $("cover-text").textContent = why;
  $("progress").hidden = true;
  $("cover").hidden = false;
}
