// Runs first, in the oldest JavaScript, so that any browser can say what it lacks.
(function () {
  // A module with one function, which uses one SIMD instruction.
  var SIMD = [0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123, 3, 2, 1, 0, 10, 8, 1, 6, 0, 65, 0, 253, 15, 11];
  var needs = {
    "WebAssembly with SIMD": function () { return WebAssembly.validate(new Uint8Array(SIMD)); },
    "WebGL": function () { return document.createElement("canvas").getContext("webgl").getExtension("OES_element_index_uint"); },
    "workers": function () { return Worker; },
    "decompression": function () { return DecompressionStream; }
  };

  function say(text) {
    document.getElementById("cover-text").textContent = text;
  }

  function lacks(need) {
    try { return !needs[need](); } catch (error) { return true; }
  }

  var missing = Object.keys(needs).filter(lacks);
  if (missing.length) {
    return say("This browser cannot run the lab: it lacks " + missing.join(", ") + ". The lab works in " +
      "Chrome or Edge 96, Firefox 114, Safari 16.4 and later ones, unless these are turned off.");
  }
  if (location.protocol === "file:") {
    return say("A browser will not run this page from a file. Serve its folder, as `scripts/web` or `python3 -m http.server` does.");
  }

  say("Loading the lab");
  var script = document.createElement("script");
  script.type = "module";
  script.src = "main.js";
  script.onerror = window.onerror = function () {
    say("The page did not load whole. Reload it to try again.");
  };
  document.body.appendChild(script);
})();
