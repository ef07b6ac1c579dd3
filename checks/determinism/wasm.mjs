// Plays the cases in the WebAssembly module that it is given, and fails unless each has its pinned hash.

import { readFile } from "node:fs/promises";
import process from "node:process";

const { instance } = await WebAssembly.instantiate(await readFile(process.argv[2]));
const { cases, pinned, play } = /** @type {Record<string, (index?: number) => bigint>} */ (instance.exports);

/** @param {bigint} hash */
const hex = (hash) => BigInt.asUintN(64, hash).toString(16).padStart(16, "0");

for (let index = 0; index < cases(); index += 1) {
  const [found, expected] = [hex(play(index)), hex(pinned(index))];
  process.stdout.write(`case ${index}: ${found}${found === expected ? " as pinned" : `, but ${expected} is pinned`}\n`);
  if (found !== expected) process.exitCode = 1;
}
