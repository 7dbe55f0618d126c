// Downloads and compiles the lab.

/** `onProgress` gets the share that has come, unless the host does not say how much there is. */
export async function fetchModule(onProgress) {
  const response = await fetch(new URL("lab.wasm.gzip", import.meta.url));
  if (!response.ok) throw new Error(`the host answered ${response.status}`);
  const total = Number(response.headers.get("Content-Length"));
  let received = 0;
  const counter = new TransformStream({
    transform(chunk, output) {
      received += chunk.length;
      if (total) onProgress(received / total);
      output.enqueue(chunk);
    },
  });
  const bytes = response.body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(bytes).arrayBuffer());
}
