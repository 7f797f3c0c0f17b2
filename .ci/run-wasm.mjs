// Runs a Rust test program for wasm32-unknown-unknown. It has no output there: a failed test traps,
// and the stack names it.
import { readFileSync } from "node:fs";

Error.stackTraceLimit = 40;
const { instance } = await WebAssembly.instantiate(readFileSync(process.argv[2]));
process.exitCode = instance.exports.main(0, 0);
console.log(process.exitCode === 0 ? "passed" : "failed");
