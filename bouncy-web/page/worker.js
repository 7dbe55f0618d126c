// Runs the lab, off the page's own thread. The first message brings the module, and each later one
// is a turn.

import { Engine, initSync } from "./bindings.js";

let engine;

onmessage = ({ data }) => {
  if (!engine) {
    initSync({ module: data.module });
    engine = new Engine(data.isEmbedded);
    return;
  }
  const frame = engine.turn(data);
  const meshes = [...(frame.scene ?? []), ...(frame.panels ?? [])];
  postMessage(frame, meshes.flatMap(mesh => [mesh.vertices.buffer, mesh.indices.buffer]));
};
