// Runs a wasm program from this package. It needs only a way to print and a way to exit.
import { readFileSync, writeSync } from "node:fs";

const host = { put: (byte) => writeSync(1, Uint8Array.of(byte)), exit: (code) => process.exit(code) };
const { instance } = await WebAssembly.instantiate(readFileSync(process.argv[2]), { host });
instance.exports._start();
