// What running a model needs: downloads, threads, relaxed SIMD, and tensors that stay on the device.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import init, { bytecode, compile, instantiate, load } from "../dist/marlstone.js";
import { startBrowser } from "./browser.js";
import { safetensors } from "./safetensors.js";

await init();
const { browser, url, close } = await startBrowser("dist", { isIsolated: true });
after(close);

const SCALE = `func.func @main(%x: tensor<3xf32>) -> tensor<3xf32> {
  %scale = arith.constant dense_resource<scale> : tensor<3xf32>
  %y = arith.mulf %x, %scale : tensor<3xf32>
  return %y : tensor<3xf32>
}`;
const WEIGHTS = safetensors("scale", [3], Float32Array.of(2, 3, 4));
const SQUARE = `func.func @main(%x: tensor<256x256xf32>) -> tensor<256x256xf32> {
  %zero = arith.constant dense<0.0> : tensor<256x256xf32>
  %y = linalg.matmul ins(%x, %x : tensor<256x256xf32>, tensor<256x256xf32>) outs(%zero : tensor<256x256xf32>) -> tensor<256x256xf32>
  return %y : tensor<256x256xf32>
}`;

async function inPage(work, argument) {
  const page = await browser.newPage();
  await page.goto(`${url}blank`);
  await page.evaluate(async () => await (globalThis.marlstone = await import("/marlstone.js")).default());
  return page.evaluate(work, argument).finally(() => page.close());
}

test("load takes responses, and reports progress", async () => {
  const code = bytecode(SCALE);
  const sized = (bytes) => new Response(bytes, { headers: { "content-length": bytes.length } });
  const steps = [];
  const program = await load(Promise.resolve(sized(code)), {
    weights: sized(WEIGHTS),
    onProgress: (it) => steps.push(it),
  });
  assert.deepEqual([...(await program.call("main", [[1, 2, 3]]))[0].data], [2, 6, 12]);
  const total = code.length + WEIGHTS.length;
  assert.deepEqual(steps.slice(-3), [
    { step: "download", loaded: total, total },
    { step: "compile" },
    { step: "ready" },
  ]);

  await load(new Response(SCALE), { weights: new Uint8Array(WEIGHTS).buffer, onProgress: (it) => steps.push(it) });
  assert.equal(steps.at(-3).total, null);
  await assert.rejects(load(new Response("", { status: 404 })), { name: "MarlstoneError", message: /status is 404/ });
  await assert.rejects(load(Promise.reject(new Error("offline"))), { name: "MarlstoneError", message: /offline/ });
});

test("threads give the result of one", async () => {
  const input = Float32Array.from({ length: 256 * 256 }, (_, index) => (index % 7) - 3);
  const [alone, shared] = [await load(SQUARE), await load(SQUARE, { threads: 3 })];
  const expected = await alone.call("main", [input]);
  for (let round = 0; round < 100; round++) assert.deepEqual(await shared.call("main", [input]), expected);
  shared.free();
  assert.throws(() => compile(SQUARE, { threads: 0 }), /from 1 to 64/);
});

test("a stored module with threads runs", async () => {
  const instance = await instantiate(
    readFileSync(new URL("../../../tests/stored/wasm_2/program.wasm", import.meta.url)),
  );
  const [result] = instance.call("main", [{ shape: [512, 512], data: new Float32Array(512 * 512) }]);
  assert.ok(result.data.every((it) => it === 1 / 512));
  instance.free();
});

test("an isolated page starts helpers, and multiplies and adds at once", async () => {
  const [helpers, sum, fused] = await inPage(async (source) => {
    let helpers = 0;
    globalThis.Worker = new Proxy(Worker, { construct: (Original, given) => (helpers++, new Original(...given)) });
    const program = await globalThis.marlstone.load(source);
    const started = helpers === Math.min(navigator.hardwareConcurrency, 16) - 1;
    let sum = 0;
    for (let round = 0; round < 50; round++) {
      const [{ data }] = await program.call("main", [new Float32Array(256 * 256).fill(0.5)]);
      sum += data.reduce((total, it) => total + it);
      await new Promise((resolve) => setTimeout(resolve));
    }
    const fma = "func.func @main(%x: f32, %z: f32) -> f32 { %y = math.fma %x, %x, %z : f32\n return %y : f32 }";
    const [{ data }] = await globalThis.marlstone.run(fma, [1 + 2 ** -12, -1 - 2 ** -11]);
    return [started, sum, data[0]];
  }, SQUARE);
  assert.deepEqual([helpers, sum, fused], [true, 50 * 64 * 256 * 256, 2 ** -24]);
});

for (const target of ["cpu", "gpu"]) {
  test(`tensors and globals stay on the ${target} between calls`, async () => {
    const source = `ml_program.global private mutable @total(dense<0> : tensor<2xi64>) : tensor<2xi64>
      func.func @main(%x: tensor<2xi64>) -> tensor<2xi64> {
        %total = ml_program.global_load @total : tensor<2xi64>
        %sum = arith.addi %total, %x : tensor<2xi64>
        ml_program.global_store @total = %sum : tensor<2xi64>
        return %sum : tensor<2xi64>
      }`;
    const [values, complaint] = await inPage(
      async ([source, target]) => {
        const program = await globalThis.marlstone.load(source, { target });
        const first = await program.upload(globalThis.marlstone.tensor("i64", [2], [1n << 40n, -3n]));
        const [second] = await program.callOnDevice("main", [first]);
        const [third] = await program.callOnDevice("main", [second]);
        const [fourth] = await program.callOnDevice("main", [[1, 1]]);
        const copies = await Promise.all([second, third, fourth].map((it) => it.download()));
        first.free();
        const complaint = await program.callOnDevice("main", [first]).catch((error) => error.message);
        return [copies.map(({ data }) => [...data]), complaint];
      },
      [source, target],
    );
    assert.deepEqual(values, [
      [1n << 40n, -3n],
      [1n << 41n, -6n],
      [(1n << 41n) + 1n, -5n],
    ]);
    assert.match(complaint, /the tensor was freed/);
  });
}
