// Drives the page in headless Chromium.

import assert from "node:assert/strict";
import { SQUARES, addPass, cells, example, field, pageTest, press, run, sees, tab, write } from "./page.js";

pageTest("an edit shows in the result, the generic form and the WGSL", async (page) => {
  await write(page, SQUARES);
  await tab(page, "Result");
  await sees(page, "#result", "arith.mulf %arg0, %arg0");
  await tab(page, "Generic");
  await sees(page, "#generic", '"arith.mulf"(%arg0, %arg0)');
  await tab(page, "WGSL");
  await sees(page, "#wgsl", "@group(0)");
});

pageTest("an error is marked in place, until it is mended", async (page) => {
  await write(
    page,
    SQUARES.replace(
      "%y = arith.mulf %x, %x",
      '%z = arith.negf %x {a = "é😀"} : tensor<2x3xf32> %y = arith.mulf %x, %nil',
    ),
  );
  await sees(page, "#problems .error", /^2:\d+.*%nil/);
  assert.equal(await page.textContent(".cm-lintRange-error"), "%nil");
  await write(page, SQUARES);
  await page.waitForSelector(".success");
  assert.equal(await page.locator(".cm-lintRange-error").count(), 0);
});

pageTest("each pass has its diff, in which new numbers alone are no change", async (page) => {
  await write(page, SQUARES.replace("%y =", "%unused = arith.negf %x : tensor<2x3xf32>\n%y ="));
  await page.getByLabel("Pipeline").fill("cse");
  await addPass(page, "canonicalize");
  await sees(page, "summary", "canonicalizeno change");
  await sees(page, "summary", "cse+0−1");
  assert.match(await page.textContent(".line.removed"), /arith.negf/);
  await page.getByLabel("Pipeline").fill("builtin.module(func.func(cse))");
  await sees(page, "summary", "cse @main");
  await page.getByLabel("Pipeline").fill("--no-such-pass");
  await sees(page, "#problems .error", "--no-such-pass");
});

for (const [target, place] of [
  ["CPU", "Wasm SIMD"],
  ["GPU", "WebGPU"],
]) {
  pageTest(`a run on the ${target} shows numbers, timings and a picture`, async (page) => {
    await write(page, SQUARES);
    await tab(page, "Run");
    await page.getByLabel("tensor<2x3xf32>").fill("1, 2, 3, 4, 5, -6");
    await page.getByLabel(target).check();
    await page.click("#start");
    await sees(page, ".timings", place);
    assert.deepEqual(await cells(page), ["1", "4", "9", "16", "25", "36"]);
    const corners = await page.$eval("canvas", (it) =>
      [
        [0, 0],
        [2, 1],
      ].map(([x, y]) => it.getContext("2d").getImageData(x, y, 1, 1).data[0]),
    );
    assert.deepEqual(corners, [11, 255]);

    await page.getByLabel("tensor<2x3xf32>").fill("1, 2");
    await page.keyboard.press("Enter");
    await sees(page, "#outcome .error", "cannot read %x: it has 2 numbers, not 6");
  });
}

pageTest("every example transforms and runs", async (page) => {
  for (const label of (await page.locator("#examples option").allTextContents()).slice(1).reverse()) {
    await example(page, label);
    await page.waitForFunction((it) => document.title.startsWith(it), label);
    await page.waitForSelector(".success");
    // What IRDL defines has no meaning to run.
    if (label.includes("IRDL")) continue;
    if (await page.isHidden("#run")) await page.click("#start");
    await page.waitForSelector(".timings, #outcome .error");
    assert.deepEqual(await page.locator(".problem.error").allTextContents(), [], label);
  }
});

pageTest("an endless loop leaves the page alive, and can be stopped", async (page) => {
  await write(page, "func.func @main() {\ncf.br ^again\n^again:\ncf.br ^again\n}");
  await page.keyboard.press("Control+Enter");
  await sees(page, "#start", "Stop");
  await write(page, SQUARES);
  await sees(page, "#inputs", "tensor<2x3xf32>");
  await page.click("#start");
  await sees(page, "#outcome", "Stopped.");
  await page.click("#start");
  await page.waitForSelector(".timings");
});

pageTest("a link carries the state, and runs nothing unasked", async (page) => {
  await write(page, `// naïve 😀\n${SQUARES}`);
  await page.getByLabel("Pipeline").fill("--cse");
  await tab(page, "Run");
  await page.getByLabel("tensor<2x3xf32>").fill("iota");
  await page.getByRole("button", { name: "Share" }).click();
  await sees(page, "#notice", "copied");
  const link = await page.evaluate(() => navigator.clipboard.readText());

  await page.goto("about:blank");
  await page.goto(link);
  assert.equal(await page.getByLabel("tensor<2x3xf32>").inputValue(), "iota");
  assert.equal(await page.getByLabel("Pipeline").inputValue(), "--cse");
  await sees(page, "#editor", "naïve 😀");
  assert.equal(await page.textContent("#outcome"), "");
  await page.click("#start");
  await page.waitForSelector(".timings");
  assert.deepEqual(await cells(page), ["0", "1", "4", "9", "16", "25"]);

  await page.goto(link.slice(0, -30));
  await sees(page, "#notice", "damaged");
  await sees(page, "#editor", "naïve 😀");
});

pageTest("markup in the source stays text", async (page) => {
  const markup = "<img src=x class=intruder>";
  await write(page, `func.func @"${markup}"() {\n%c = arith.constant 1 : i32\nvector.print str "${markup}"\nreturn\n}`);
  await sees(page, "#passes", markup);
  await page.click("#start");
  await sees(page, "#outcome pre", markup);
  await write(page, `"${markup}"() : () -> ()`);
  await sees(page, "#problems .error", markup);
  assert.equal(await page.locator(".intruder").count(), 0);
});

pageTest("the keyboard leaves the editor, and walks the tabs", async (page) => {
  await page.getByLabel("MLIR source").focus();
  await page.keyboard.press("Tab");
  await page.keyboard.press("Tab");
  await page.keyboard.press("ArrowLeft");
  assert.equal(await page.textContent('[aria-selected="true"]:focus'), "Generic");
});

pageTest(
  "without WebGPU there is a message, and the CPU",
  async (page) => {
    await page.getByLabel("Examples").selectOption({ label: "Mandelbrot on the GPU" });
    await sees(page, "#no-gpu", "no WebGPU");
    await sees(page, ".timings", "Wasm SIMD");
  },
  { prepare: () => delete Navigator.prototype.gpu },
);

pageTest(
  "a phone needs no sideways scrolling, and dark is dark",
  async (page) => {
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
    assert.equal(await page.evaluate(() => getComputedStyle(document.body).backgroundColor), "rgb(14, 16, 21)");
  },
  { viewport: { width: 360, height: 740 }, colorScheme: "dark" },
);

pageTest("each independent error is underlined over its range", async (page) => {
  await write(
    page,
    "func.func @f() {\n  return %nil : i32\n}\nfunc.func @g(%x: f32) {\n  %y = arith.addi %x, %x : f32\n  return\n}",
  );
  await sees(page, "#problems .error", "%nil");
  const lines = await page.$$eval("#editor .cm-line", (all) =>
    all.map((line) => Array.from(line.querySelectorAll(".cm-lintRange-error"), (it) => it.textContent).join("")),
  );
  assert.deepEqual(lines.filter(Boolean), ["%nil", "arith.addi %x, %x : f32"]);
});

pageTest("typing in Add pass adds one pass, inside a nested pipeline if there is one", async (page) => {
  for (const [before, after] of [
    ["", "--canonicalize"],
    ["builtin.module()", "builtin.module(canonicalize)"],
    ["builtin.module(func.func(cse))", "builtin.module(func.func(cse), canonicalize)"],
    [
      "--pass-pipeline='builtin.module(cse)' --verify-each",
      "--pass-pipeline='builtin.module(cse, canonicalize)' --verify-each",
    ],
  ]) {
    await page.getByLabel("Pipeline").fill("--wrong");
    await sees(page, "#problems .error", "--wrong");
    await page.getByLabel("Pipeline").fill(before);
    await addPass(page, "canon");
    assert.equal(await page.getByLabel("Pipeline").inputValue(), after);
    await sees(page, "summary", "canonicalize");
    await page.waitForSelector(".success");
  }
});

pageTest("the editor describes and completes names", async (page) => {
  await write(page, `// é😀\n${SQUARES.replaceAll("%x", "%input")}`);
  await page.locator("#editor").getByText("arith.mulf").hover();
  await sees(page, ".description", /arith.mulf[^]*Operands:\s+lhs/);
  await page.mouse.move(0, 0);
  await page.locator("#editor").getByText("%y").last().hover();
  await sees(page, ".description", "%y: tensor<2x3xf32>");

  await page.keyboard.press("ArrowUp");
  await page.keyboard.press("End");
  await page.keyboard.press("Home");
  await page.keyboard.type("%z = math.absf");
  await page.keyboard.type(" %in");
  await page.getByRole("option", { name: "%input" }).click();
  await page.keyboard.type(" : tensor<2x3xf32>\n%w = arith.neg");
  await page.getByRole("option", { name: "arith.negf" }).click();
  await sees(page, "#editor", /math.absf %input : tensor<2x3xf32>\s*%w = arith.negf/);
});

pageTest("a dialect in IRDL checks the source, and has errors of its own", async (page) => {
  await example(page, "Your own dialect, in IRDL");
  await sees(page, "#result", '"geo.distance"(%arg0, %arg1)');
  await page.locator("#editor").getByText('"geo.distance"').first().hover();
  await sees(page, ".description", "Defined in IRDL");
  await run(page);
  await sees(page, "#outcome .error", "cannot be compiled or run");

  await write(
    page,
    'func.func @f(%a: !geo.point<f32>) {\n%d = "geo.distance"(%a, %a) : (!geo.point<f32>, !geo.point<f32>) -> f64\nreturn\n}',
  );
  await sees(page, "#problems .error", /^2:6.*geo.distance/);
  await field(page, "Dialects in IRDL").fill("irdl.dialect @geo {\n  irdl.nonsense\n}");
  await sees(page, "#problems .error", /^IRDL 2:3/);
  assert.equal(await page.textContent("#definitions .cm-lintRange-error"), "irdl.nonsense");
  await page.reload();
  await sees(page, "#definitions", "irdl.nonsense");
});

pageTest("the JAX example gives rows of weights that sum to one", async (page) => {
  await example(page, "Attention from JAX");
  await page.waitForSelector(".timings");
  await field(page, "%arg2").fill("1");
  await run(page);
  const averages = await page.locator(".card", { hasText: "Result 0" }).locator("td").allTextContents();
  assert.ok(averages.length > 16 && averages.slice(0, 16).every((it) => Math.abs(it - 1) < 1e-6), averages.join());
});

pageTest(
  "on a small phone the result comes into view",
  async (page) => {
    await example(page, "Attention from JAX");
    await page.waitForSelector(".timings");
    const [cell, view] = [
      await page.locator("#outcome td").first().boundingBox(),
      await page.locator("#run").boundingBox(),
    ];
    assert.ok(cell.y >= view.y && cell.y + cell.height <= Math.min(view.y + view.height, 568));
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320);
    await press(page, "Drafts");
  },
  { viewport: { width: 320, height: 568 } },
);
