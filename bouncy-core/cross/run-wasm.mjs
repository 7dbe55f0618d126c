// Runs a WebAssembly module's `start`, and prints the bytes that it hands over.
import { readFileSync } from "node:fs";

const env = { write_byte: (byte) => process.stdout.write(Uint8Array.of(byte)) };
const { instance } = await WebAssembly.instantiate(readFileSync(process.argv[2]), { env });
instance.exports.start();
