// Drives the example page with a tiny model, which names the colour that a photo has most of.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import init, { bytecode } from "../dist/marlstone.js";
import { startBrowser } from "./browser.js";
import { safetensors } from "./safetensors.js";

await init();
const { browser, url, close } = await startBrowser("site", { isIsolated: true });
after(close);

const MODEL = `func.func @main(%photo: tensor<1x3x224x224xf32>) -> tensor<1x3xf32> {
  %zero = arith.constant dense<0.0> : tensor<1x3xf32>
  %sums = linalg.reduce { arith.addf } ins(%photo : tensor<1x3x224x224xf32>) outs(%zero : tensor<1x3xf32>) dimensions = [2, 3]
  %scale = arith.constant dense_resource<scale> : tensor<1x3xf32>
  %means = arith.divf %sums, %scale : tensor<1x3xf32>
  return %means : tensor<1x3xf32>
}`;
const FILES = {
  "program.mlirbc": Buffer.from(bytecode(MODEL)),
  "weights.safetensors": safetensors(
    "scale",
    [1, 3],
    Float32Array.of(1, 2, 1).map((it) => it * 224 * 224),
  ),
  "labels.txt": "red\r\ngreen\r\n<b>blue</b>\r\n",
};

async function open(files) {
  const page = await browser.newPage();
  page.setDefaultTimeout(90_000);
  await page.route("**/model/*", (route) => {
    const body = files[route.request().url().split("/").pop()];
    return route.fulfill(body ? { body } : { status: 404 });
  });
  await page.goto(`${url}classifier/index.html`);
  return page;
}

/** A wide photo: the colour in its middle, and white at both ends. */
async function choosePhoto(page, colour) {
  const encoded = await page.evaluate((colour) => {
    const canvas = Object.assign(document.createElement("canvas"), { width: 900, height: 300 });
    Object.assign(canvas.getContext("2d"), { fillStyle: "white" }).fillRect(0, 0, 900, 300);
    Object.assign(canvas.getContext("2d"), { fillStyle: colour }).fillRect(280, 0, 340, 300);
    return canvas.toDataURL().split(",")[1];
  }, colour);
  await page.setInputFiles("#photo", { name: "a.png", mimeType: "image/png", buffer: Buffer.from(encoded, "base64") });
}

for (const target of ["cpu", "gpu"]) {
  test(`it ranks the labels on the ${target}`, async () => {
    const page = await open(FILES);
    await page.selectOption("#target", target);
    await choosePhoto(page, "rgb(51, 204, 255)");
    await page.waitForSelector("#status:has-text('It took')");
    assert.deepEqual(await page.locator("li").allTextContents(), ["<b>blue</b>: 100.0%", "green: 40.0%", "red: 20.0%"]);
    await page.close();
  });
}

test("it says what is wrong with the photo or the model", async () => {
  const page = await open({});
  await page.setInputFiles("#photo", { name: "a.png", mimeType: "image/png", buffer: Buffer.from("text") });
  await page.waitForSelector("#status:has-text('That failed')");
  await choosePhoto(page, "red");
  await page.waitForSelector("#status:has-text('program.mlirbc: the status is 404')");
  await page.close();
});
