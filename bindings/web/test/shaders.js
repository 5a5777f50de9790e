// node shaders.js FOLDER: passes each WGSL file in a folder through Chromium's compiler, and fails if it refuses any.
// MARLSTONE_KEEP_SHADERS=FOLDER makes any program, such as the tests, leave its shaders there.

import assert from "node:assert/strict";
import { readFile, readdir } from "node:fs/promises";
import { join } from "node:path";
import { startBrowser } from "./browser.js";

/** WebGPU has no 64-bit numbers, so the runtime refuses these shaders before a browser sees them. */
const NEEDS_64_BITS = /\b(wgpu_f64|[iu]64|\d+lu)\b/;
/** naga accepts this, so its refusal shows that the compiler is the stricter one. */
const REFUSED = "@compute @workgroup_size(1) fn main() { let x = 3.4028235e38f; }";

const folder = process.argv[2];
const names = (await readdir(folder)).filter((name) => name.endsWith(".wgsl"));
const { browser, url, close } = await startBrowser(".");
try {
  const page = await browser.newPage();
  await page.goto(`${url}blank`);
  const device = await page.evaluateHandle(async () => (await navigator.gpu.requestAdapter()).requestDevice());
  const errorsOf = (code) =>
    device.evaluate(async (device, code) => {
      const { messages } = await device.createShaderModule({ code }).getCompilationInfo();
      return messages.filter(({ type }) => type === "error").map((it) => `${it.lineNum}:${it.linePos}: ${it.message}`);
    }, code);
  assert.notDeepEqual(await errorsOf(REFUSED), []);

  let compiled = 0;
  let refused = 0;
  for (const name of names) {
    const code = await readFile(join(folder, name), "utf8");
    if (NEEDS_64_BITS.test(code.replaceAll(/\/\/.*/g, ""))) continue;
    const errors = await errorsOf(code);
    for (const error of errors) console.error(`${join(folder, name)}:${error}`);
    compiled += 1;
    if (errors.length > 0) refused += 1;
  }
  console.log(`Chromium refused ${refused} of ${compiled} shaders; ${names.length - compiled} more need 64 bits.`);
  assert.ok(compiled > 0 && refused === 0);
} finally {
  await close();
}
