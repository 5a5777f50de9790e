// The playground opens and saves files.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import init, { bytecode, opt } from "../dist/marlstone.js";
import { readNpy } from "./conformance/npy.js";
import { SQUARES, cells, drop, field, open, pageTest, run, saved, sees, tab, write } from "./page.js";
import { safetensors } from "./safetensors.js";

await init();

const WEIGHTED = `func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {
  %w = arith.constant dense_resource<w> : tensor<2xf32>
  %y = arith.mulf %x, %w : tensor<2xf32>
  return %y : tensor<2xf32>
}`;
const DIFFERENCE = `func.func @main(%a: tensor<?x3xf32>, %b: tensor<?x3xf32>) -> tensor<?x3xf32> {
  %y = arith.subf %a, %b : tensor<?x3xf32>
  return %y : tensor<?x3xf32>
}`;

function npy(descr, shape, data, order = "False") {
  const header = `{'descr': '${descr}', 'fortran_order': ${order}, 'shape': (${shape}), }\n`;
  const start = Buffer.from(`\x93NUMPY\x01\0${String.fromCharCode(header.length)}\0${header}`, "latin1");
  return Buffer.concat([start, Buffer.isBuffer(data) ? data : Buffer.from(data.buffer)]);
}

const opens = (page, name) => page.waitForFunction((it) => document.title.startsWith(it), name);

pageTest("text opens as people save it, by button or drop, and a bad file changes nothing", async (page) => {
  const text = `// naïve\n${SQUARES}\n`;
  const utf16 = () => Buffer.from(`\uFEFF${text.replaceAll("\n", "\r\n")}`, "utf16le");
  for (const [name, contents] of Object.entries({
    "marked.mlir": `\uFEFF${text.replaceAll("\n", "\r\n")}`,
    "little.mlir": utf16(),
    "big.mlir": utf16().swap16(),
  })) {
    await (name === "marked.mlir"
      ? open(page, { [name]: contents })
      : drop(page, "#editor .cm-content", { [name]: contents }));
    await opens(page, name);
    const file = await saved(page, "Save the source");
    assert.deepEqual([file.name, file.contents.toString()], [name, text]);
  }
  for (const [contents, reason] of [
    [Buffer.from(text, "latin1"), "line 1 is not UTF-8"],
    [Buffer.of(1, 0, 2), "it is not MLIR text"],
    [bytecode(SQUARES).subarray(0, 40), "Cannot open bad.mlirbc"],
    [npy("<f4", "2, 3", Float32Array.of(1)), "cut short"],
  ]) {
    await drop(page, "#editor .cm-content", { [reason.includes("mlirbc") ? "bad.mlirbc" : "bad"]: contents });
    await sees(page, "#notice", reason);
  }
  assert.equal((await saved(page, "Save the source")).contents.toString(), text);
  await page.goBack();
  await opens(page, "little.mlir");
});

pageTest("bytecode, weights and an input open together, and outlast a reload", async (page) => {
  await open(page, {
    "input.npy": npy("<f4", "2,", Float32Array.of(1, 10)),
    "model.mlirbc": bytecode(WEIGHTED),
    "weights.safetensors": safetensors("w", [2], Float32Array.of(2, 3)),
  });
  await page.waitForFunction(() => document.querySelector("#inputs input")?.value === "input.npy");
  await run(page);
  assert.deepEqual(await cells(page), ["2", "30"]);
  await page.reload();
  await sees(page, "#weights", "weights.safetensors");
  await run(page);
  assert.deepEqual(await cells(page), ["2", "30"]);
  await tab(page, "WGSL");
  await sees(page, "#wgsl", "@group(0)");
});

pageTest(".npy files go to their arguments in any layout, and a result is saved as one", async (page) => {
  await write(page, DIFFERENCE);
  await drop(page, "body", {
    "0.npy": npy(">i4", "2, 3", Buffer.from(Int32Array.of(1, 4, 2, 5, 3, 6).buffer).swap32(), "True"),
    "a.npy": npy("<f8", "2, 3", Float64Array.of(10, 20, 30, 40, 50, 60.5)),
  });
  await page.waitForFunction(() => document.querySelector("#inputs input")?.value === "a.npy");
  await run(page);
  const expected = { type: "f32", shape: [2, 3], data: Float32Array.of(9, 18, 27, 36, 45, 54.5) };
  assert.deepEqual(readNpy((await saved(page, "Save .npy")).path), expected);

  await drop(page, ".field:last-child", { "a.npy": npy("<f4", "3, 2", new Float32Array(6)) });
  await page.waitForSelector("#outdated");
  assert.equal(await field(page, "%a tensor").inputValue(), "a.npy");
  await run(page);
  await sees(page, "#outcome .error", "cannot read %b: it is 3x2, which does not fit tensor<?x3xf32>");
});

pageTest("the output is saved as text, bytecode and shaders, and IRDL opens beside the source", async (page) => {
  await write(page, SQUARES);
  await page.getByLabel("Pipeline").fill("--convert-elementwise-to-linalg");
  const expected = opt(SQUARES, ["--convert-elementwise-to-linalg"]);
  assert.equal((await saved(page, "Save the output as text")).contents.toString(), expected);
  assert.equal(opt((await saved(page, "Save the output as bytecode")).contents), expected);
  assert.match((await saved(page, "Save the shaders")).contents.toString(), /@compute/);

  const dialect = readFileSync(new URL("../playground/examples/geometry.irdl.mlir", import.meta.url), "utf8");
  await open(page, { "geo.mlir": dialect });
  await sees(page, "#definitions", "irdl.dialect @geo");
  await sees(page, "#editor", "arith.mulf");
  assert.equal((await saved(page, "Save the dialects")).contents.toString(), dialect);
});
