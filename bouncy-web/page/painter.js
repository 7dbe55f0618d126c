// Draws the lab's triangles with WebGL, on a canvas that has the screen's own pixels.

import { $ } from "./dom.js";
import * as lab from "./lab.js";

const VERTEX_SHADER = `
  uniform vec2 size;
  attribute vec2 position, place;
  attribute vec4 color;
  varying vec2 texel;
  varying vec4 tint;
  void main() {
    gl_Position = vec4(vec2(2, -2) * position / size + vec2(-1, 1), 0, 1);
    texel = place;
    tint = color;
  }`;
const FRAGMENT_SHADER = `
  precision highp float;
  uniform sampler2D image;
  varying vec2 texel;
  varying vec4 tint;
  void main() { gl_FragColor = tint * texture2D(image, texel).a; }`;
const VERTEX_BYTES = 20;

const canvas = $("canvas");
const gl = canvas.getContext("webgl", { alpha: false, antialias: false, depth: false });
/** The scene's and the panels': a texture, buffers for as many meshes as there have been, and the meshes. */
let layers, program, measure;

function setUp() {
  gl.getExtension("OES_element_index_uint");
  program = gl.createProgram();
  for (const [type, source] of [[gl.VERTEX_SHADER, VERTEX_SHADER], [gl.FRAGMENT_SHADER, FRAGMENT_SHADER]]) {
    const shader = gl.createShader(type);
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  ["position", "place", "color"].forEach((name, index) => {
    gl.bindAttribLocation(program, index, name);
    gl.enableVertexAttribArray(index);
  });
  gl.linkProgram(program);
  gl.useProgram(program);
  gl.enable(gl.BLEND);
  gl.enable(gl.SCISSOR_TEST);
  gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
  gl.pixelStorei(gl.UNPACK_ALIGNMENT, 1);
  layers = { scene: newLayer(), panels: newLayer() };
}

function newLayer() {
  const texture = gl.createTexture();
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
  return { texture, buffers: [], meshes: [] };
}

function patch({ texture, at, size, alpha }) {
  gl.bindTexture(gl.TEXTURE_2D, layers[texture].texture);
  if (at) gl.texSubImage2D(gl.TEXTURE_2D, 0, ...at, ...size, gl.ALPHA, gl.UNSIGNED_BYTE, alpha);
  else gl.texImage2D(gl.TEXTURE_2D, 0, gl.ALPHA, ...size, 0, gl.ALPHA, gl.UNSIGNED_BYTE, alpha);
}

function bind([vertices, indices]) {
  gl.bindBuffer(gl.ARRAY_BUFFER, vertices);
  gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, indices);
}

function upload(layer, meshes) {
  layer.meshes = meshes.map(({ clip, vertices, indices }, index) => {
    bind(layer.buffers[index] ??= [gl.createBuffer(), gl.createBuffer()]);
    gl.bufferData(gl.ARRAY_BUFFER, vertices, gl.STREAM_DRAW);
    gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, indices, gl.STREAM_DRAW);
    return { clip, count: indices.length / 4 };
  });
}

function draw([width, height]) {
  // Resizing a canvas clears it, so that waits for the first picture of the new size.
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  gl.viewport(0, 0, width, height);
  gl.uniform2f(gl.getUniformLocation(program, "size"), width, height);
  for (const { texture, buffers, meshes } of Object.values(layers)) {
    gl.bindTexture(gl.TEXTURE_2D, texture);
    meshes.forEach(({ clip, count }, index) => {
      const [left, top, right, bottom] = clip ?? [0, 0, width, height];
      gl.scissor(left, height - bottom, Math.max(right - left, 0), Math.max(bottom - top, 0));
      bind(buffers[index]);
      gl.vertexAttribPointer(0, 2, gl.FLOAT, false, VERTEX_BYTES, 0);
      gl.vertexAttribPointer(1, 2, gl.FLOAT, false, VERTEX_BYTES, 8);
      gl.vertexAttribPointer(2, 4, gl.UNSIGNED_BYTE, true, VERTEX_BYTES, 16);
      gl.drawElements(gl.TRIANGLES, count, gl.UNSIGNED_INT, 0);
    });
  }
}

function fit() {
  const { width, height } = canvas.getBoundingClientRect();
  const size = [width, height].map(side => Math.max(1, Math.round(side * devicePixelRatio)));
  const resize = { size, density: devicePixelRatio, isForFingers: matchMedia("(pointer: coarse)").matches };
  lab.tell({ resize }, last => last.resize);
}

/** The density changes with the browser's zoom, and from one monitor to the next. */
function watchDensity() {
  measure = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
  measure.addEventListener("change", () => { fit(); watchDensity(); }, { once: true });
}

export function paint() {
  setUp();
  watchDensity();
  new ResizeObserver(fit).observe(canvas);
  lab.on("start", fit);
  lab.on("frame", frame => {
    frame.patches.forEach(patch);
    const changed = Object.keys(layers).filter(name => frame[name]);
    changed.forEach(name => upload(layers[name], frame[name]));
    if (changed.length) draw(frame.size);
  });
  // A phone takes the context from a tab in the background, and gives it back only to those who ask.
  canvas.addEventListener("webglcontextlost", event => event.preventDefault());
  canvas.addEventListener("webglcontextrestored", () => { setUp(); lab.tell("texturesLost"); });
}
