// Headless Chromium, and a server for it on a free local port.

import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { delimiter, extname, join } from "node:path";
import { chromium } from "playwright-core";

const TYPES = {
  ".css": "text/css",
  ".html": "text/html",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

const ISOLATION = { "cross-origin-opener-policy": "same-origin", "cross-origin-embedder-policy": "require-corp" };

/** Serves a folder of the binding. `close` stops the browser and the server. */
export async function startBrowser(folder, { isIsolated = false } = {}) {
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, "http://localhost");
    if (isIsolated) response.setHeaders(new Headers(ISOLATION));
    if (pathname === "/blank") return response.writeHead(200, { "content-type": "text/html" }).end();
    const path = join(import.meta.dirname, "..", folder, pathname === "/" ? "index.html" : pathname);
    const contents = await readFile(path).catch(() => undefined);
    response.writeHead(contents ? 200 : 404, { "content-type": TYPES[extname(path)] ?? "text/plain" }).end(contents);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const onPath = process.env.PATH.split(delimiter).map((it) => join(it, "chromium"));
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? onPath.find(existsSync),
    args: ["--disable-quic", "--enable-unsafe-webgpu"],
  });
  const close = () => browser.close().finally(() => server.close());
  return { browser, url: `http://127.0.0.1:${server.address().port}/`, close };
}
