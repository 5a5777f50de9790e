// Drives the page in headless Chromium.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { startBrowser } from "./browser.js";

const { browser, url, close } = await startBrowser("site");
after(close);

const SQUARES = `func.func @main(%x: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %y = arith.mulf %x, %x : tensor<2x3xf32>
  return %y : tensor<2x3xf32>
}`;

/** Each gets a page of its own, which must raise no error and ask no other host. */
function pageTest(name, steps, { prepare, ...options } = {}) {
  test(name, async () => {
    const page = await browser.newPage({ permissions: ["clipboard-read", "clipboard-write"], ...options });
    const complaints = [];
    page.setDefaultTimeout(90_000);
    page.on("pageerror", (error) => complaints.push(error.message));
    page.on("console", (message) => message.type() === "error" && complaints.push(message.text()));
    page.on("request", (request) => request.url().startsWith(url) || complaints.push(request.url()));
    try {
      if (prepare) await page.addInitScript(prepare);
      await page.goto(url);
      await page.waitForSelector(".success");
      await steps(page);
      assert.deepEqual(complaints, []);
    } finally {
      await page.close();
    }
  });
}

const sees = (page, selector, hasText) => page.locator(selector, { hasText }).first().waitFor();
const tab = (page, name) => page.getByRole("tab", { name }).click();
const cells = (page) => page.locator("#outcome td").allTextContents();

async function write(page, source) {
  await page.getByLabel("MLIR source").focus();
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.insertText(source);
}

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
  await page.getByLabel("Add a pass").selectOption("canonicalize");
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
    await sees(page, "#outcome .error", "has 2 elements, not 6");
  });
}

pageTest("every example transforms and runs", async (page) => {
  for (const label of (await page.locator("#examples option").allTextContents()).slice(1).reverse()) {
    await page.getByLabel("Examples").selectOption({ label });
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
