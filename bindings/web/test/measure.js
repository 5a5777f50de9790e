// Prints the time from navigation to the first result, with an empty cache. Given a path, it also saves a screenshot.

import { startBrowser } from "./browser.js";

const { browser, url, close } = await startBrowser("site");
const times = [];
for (let round = 0; round < 7; round++) {
  const page = await browser.newPage();
  await page.addInitScript(() => {
    const note = () => (window.firstResult ??= document.querySelector(".diff") ? performance.now() : undefined);
    new MutationObserver(note).observe(document, { childList: true, subtree: true });
  });
  await page.goto(url);
  times.push(
    Math.round(await (await page.waitForFunction(() => window.firstResult, null, { polling: 200 })).jsonValue()),
  );
  await page.close();
}
times.sort((one, other) => one - other);
console.log(`first result: ${times[3]} ms, the median of ${times.join(", ")}`);

if (process.argv[2]) {
  const page = await browser.newPage({ colorScheme: "dark", viewport: { width: 1280, height: 800 } });
  await page.goto(url);
  await page.getByLabel("Examples").selectOption({ label: "Mandelbrot on the GPU" });
  await page.waitForSelector("canvas", { timeout: 90_000 });
  await page.screenshot({ path: process.argv[2] });
}
await close();
