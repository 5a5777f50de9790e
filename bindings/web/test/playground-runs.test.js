// The playground's inputs and results.

import assert from "node:assert/strict";
import { SQUARES, cells, example, field, pageTest, press, run, saved, sees, tab, write } from "./page.js";

const identity = (name, type) => `func.func @${name}(%value: ${type}) -> ${type} { return %value : ${type} }\n`;

/** Each case is a type, an input, and the shape and elements that come back or else the error. */
async function checkInputs(page, cases) {
  const types = [...new Set(cases.map(([type]) => type))];
  await write(page, types.map((type, index) => identity(`f${index}`, type)).join(""));
  await tab(page, "Run");
  for (const [type, input, expected] of cases) {
    await page.getByLabel("Function to call").selectOption(`f${types.indexOf(type)}`);
    await field(page, `%value ${type}`).fill(input);
    await run(page);
    const [heading] = await page.locator("#outcome :is(.heading code, .error)").allTextContents();
    if (expected instanceof RegExp) assert.match(heading, expected, input);
    else assert.equal(`${heading} ${(await cells(page)).join(" ")}`, expected, input);
  }
}

pageTest("inputs are read as people write them, or refused", (page) =>
  checkInputs(page, [
    ["tensor<?xf32>", "1, 2, 3", "3×f32 1 2 3"],
    ["tensor<?xf32>", "[−1 2]", "2×f32 -1 2"],
    ["tensor<?x?xi32>", "[[1,2],[3,4]]", "2×2×i32 1 2 3 4"],
    ["tensor<?x?xi32>", "[[1, 2, 3]]", "1×3×i32 1 2 3"],
    ["tensor<?x?xi32>", "2×2 = iota", "2×2×i32 0 1 2 3"],
    ["tensor<?x?xi32>", "1 x 2 x i32 = 7", "1×2×i32 7 7"],
    ["tensor<?x?xi32>", "2x-3x2 = iota", /%value: `2x-3x2` is not a shape/],
    ["tensor<?x?xi32>", "2x2xf32 = 1", /elements are i32, and not f32/],
    ["tensor<?x?xi32>", "[[1,2],[3]]", /rows differ in length/],
    ["tensor<?x?xi32>", "1 2 3 4", /needs brackets for its rows, or a shape/],
    ["tensor<?x2xi32>", "1 2 3 4", "2×2×i32 1 2 3 4"],
    ["tensor<?x2xi32>", "[[1,2,3],[4,5,6]]", /2x3, which does not fit/],
    ["tensor<?xcomplex<f32>>", "(1, 2), (3, 4)", "2×complex<f32> (1, 2) (3, 4)"],
  ]),
);

pageTest("a number is shown exactly, or reads back as itself", (page) =>
  checkInputs(page, [
    [
      "tensor<?xf32>",
      "1234567, 123456789, 0.1, 1.0000001, 1e20, -0, nan, -inf",
      "8×f32 1234567 123456792 0.1 1.0000001 1e+20 -0 nan -inf",
    ],
    ["tensor<?xf16>", "65504, 0.1", "2×f16 65504 0.1"],
    ["f64", "0.30000000000000004", "f64 0.30000000000000004"],
    ["i64", "9007199254740993", "i64 9007199254740993"],
  ]),
);

pageTest("every element of a result can be read", async (page) => {
  await write(page, identity("main", "tensor<150x25xi32>"));
  await tab(page, "Run");
  await field(page, "%value").fill("iota");
  await run(page);
  await press(page, "Show all");
  const all = [];
  for (let turn = 0; turn < 3; turn++) {
    all.push(...(await page.locator("dialog td").allTextContents()));
    await press(page, "Next");
  }
  assert.deepEqual(all.map(Number), [...Array(150 * 25).keys()]);
  assert.equal(await page.locator("dialog th").last().textContent(), "[149, 20]");
});

pageTest("a memref shows what one call wrote, until the program changes", async (page) => {
  const doubling = `func.func @main(%data: memref<3xf32>) {
    linalg.add ins(%data, %data : memref<3xf32>, memref<3xf32>) outs(%data : memref<3xf32>)
    return
  }`;
  await write(page, doubling);
  await tab(page, "Run");
  await field(page, "%data").fill("1 2 3");
  for (const target of ["GPU", "CPU"]) {
    await page.getByLabel(target).check();
    await run(page);
    await sees(page, ".card", "%data, after the call");
    assert.deepEqual(await cells(page), ["2", "4", "6"]);
  }

  const isOutdated = () => page.isVisible("#outdated");
  assert.equal(await isOutdated(), false);
  await field(page, "%data").fill("1 2");
  assert.equal(await isOutdated(), true);
  await run(page);
  await sees(page, "#outcome .error", "2 numbers");
  assert.equal(await isOutdated(), false);
  await write(page, SQUARES);
  await page.waitForSelector("#outdated");
  await example(page, "Lowering loops: primes");
  await sees(page, "#passes", "lower-affine");
  await tab(page, "Run");
  assert.deepEqual([await page.textContent("#outcome"), await isOutdated()], ["", false]);
});

pageTest("what a program prints shows while it runs, and stays when it is stopped", async (page) => {
  await write(page, 'func.func @main() {\nvector.print str "begun"\ncf.br ^again\n^again:\ncf.br ^again\n}');
  await page.click("#start");
  await sees(page, "#outcome pre", "begun");
  await press(page, "Stop");
  await sees(page, "#outcome", "Stopped.");
  assert.equal((await saved(page, "Save what was printed")).contents.toString().trim(), "begun");
});

pageTest("a run on the GPU is not said to have stopped", async (page) => {
  // The loop is the host's, so no shader outlives the test.
  const endless = `func.func @main(%data: memref<64xf32>) {
    cf.br ^again
  ^again:
    linalg.add ins(%data, %data : memref<64xf32>, memref<64xf32>) outs(%data : memref<64xf32>)
    cf.br ^again
  }`;
  await write(page, endless);
  await tab(page, "Run");
  await page.getByLabel("GPU").check();
  await page.click("#start");
  await sees(page, "#status", "Running…");
  await press(page, "Stop");
  await sees(page, "#outcome", "cannot interrupt a shader");
  assert.doesNotMatch(await page.textContent("#outcome"), /Stopped/);
});
