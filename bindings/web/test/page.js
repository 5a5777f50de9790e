// The playground in headless Chromium, and what a user does there.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { after, test } from "node:test";
import { startBrowser } from "./browser.js";

const { browser, url, close } = await startBrowser("site");
after(close);
export { url };

export const SQUARES = `func.func @main(%x: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %y = arith.mulf %x, %x : tensor<2x3xf32>
  return %y : tensor<2x3xf32>
}`;

/** Each gets a page of its own, which must raise no error and ask no other host. */
export function pageTest(name, steps, { prepare, ...options } = {}) {
  test(name, async () => {
    const context = await browser.newContext({ permissions: ["clipboard-read", "clipboard-write"], ...options });
    const page = await context.newPage();
    const complaints = [];
    page.setDefaultTimeout(90_000);
    page.on("dialog", (dialog) => dialog.accept());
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
      await context.close();
    }
  });
}

export const sees = (page, selector, hasText) => page.locator(selector, { hasText }).first().waitFor();
export const tab = (page, name) => page.getByRole("tab", { name }).click();
export const cells = (page) => page.locator("#outcome td").allTextContents();

export async function write(page, source) {
  await page.getByLabel("MLIR source").focus();
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.insertText(source);
}

export const example = (page, label) => page.getByLabel("Examples").selectOption({ label });
export const press = (page, name) => page.getByRole("button", { name, exact: true }).first().click();
export const field = (page, name) => page.getByRole("textbox", { name });

/** Runs, and waits for the outcome of this run. */
export async function run(page) {
  await page.evaluate(() => document.getElementById("outcome").replaceChildren());
  await page.click("#start");
  await page.waitForSelector(".timings, #outcome .error");
}

export async function addPass(page, words) {
  await press(page, "Add pass");
  await page.keyboard.type(words);
  await page.keyboard.press("Enter");
}

/** `files` has the contents of each name. */
export async function open(page, files) {
  await press(page, "File");
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), page.click("#open")]);
  const described = ([name, contents]) => ({ name, mimeType: "text/plain", buffer: Buffer.from(contents) });
  await chooser.setFiles(Object.entries(files).map(described));
}

export async function drop(page, selector, files) {
  const dataTransfer = await page.evaluateHandle(
    (entries) => {
      const transfer = new DataTransfer();
      entries.forEach(([name, bytes]) => transfer.items.add(new File([Uint8Array.from(bytes)], name)));
      return transfer;
    },
    Object.entries(files).map(([name, contents]) => [name, [...Buffer.from(contents)]]),
  );
  await page.dispatchEvent(selector, "drop", { dataTransfer });
}

/** The file that a button saves. */
export async function saved(page, button) {
  if (/^Save the/.test(button)) await press(page, "File");
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, button)]);
  const path = await download.path();
  return { name: download.suggestedFilename(), path, contents: await readFile(path) };
}
