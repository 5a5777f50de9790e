/** Writes the package into dist/ and the playground into site/, from the sources and the glue in generated/. */

import { execFileSync } from "node:child_process";
import { copyFileSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { type BuildOptions, build } from "esbuild";

const common: BuildOptions = { bundle: true, format: "esm", target: "es2022", logLevel: "warning" };
const copy = (folder: string, files: string[]) => files.forEach((it) => copyFileSync(it, `${folder}/${basename(it)}`));
["dist", "site"].forEach((folder) => rmSync(folder, { recursive: true, force: true }));

const helper = "src/runtime/helper.ts";
const entryPoints = { marlstone: "src/marlstone.ts", runtime: "src/runtime/index.ts", helper };
await build({ ...common, entryPoints, outdir: "dist" });
await build({ ...common, entryPoints: ["src/text.ts"], outfile: "dist/text/marlstone.js", conditions: ["text"] });
copy("dist/text", ["generated/text/marlstone_bg.wasm"]);
execFileSync("npx", ["tsc", "--project", "src"], { stdio: "inherit" });
copy("dist", ["generated/full/marlstone_bg.wasm", "README.md", "../../LICENSE-MIT", "../../LICENSE-APACHE"]);
const manifest = {
  name: "marlstone",
  version: /^version = "(.*)"$/m.exec(readFileSync("../../Cargo.toml", "utf8"))?.[1],
  description: "Read, transform, compile and run MLIR in browsers and Node, on WebAssembly and WebGPU",
  keywords: ["mlir", "compiler", "webassembly", "webgpu"],
  license: "MIT OR Apache-2.0",
  type: "module",
  main: "marlstone.js",
  types: "marlstone.d.ts",
  exports: {
    ".": { types: "./marlstone.d.ts", default: "./marlstone.js" },
    "./text": { types: "./text.d.ts", default: "./text/marlstone.js" },
    "./text/marlstone_bg.wasm": "./text/marlstone_bg.wasm",
    "./runtime": { types: "./runtime/index.d.ts", default: "./runtime.js" },
    "./marlstone_bg.wasm": "./marlstone_bg.wasm",
  },
  engines: { node: ">=20.16" },
};
writeFileSync("dist/package.json", `${JSON.stringify(manifest, null, 2)}\n`);

await build({
  ...common,
  entryPoints: {
    main: "playground/main.ts",
    worker: "playground/worker/main.ts",
    style: "playground/style.css",
    helper,
  },
  outdir: "site",
  loader: { ".mlir": "text" },
  minify: true,
});
copy("site", ["generated/full/marlstone_bg.wasm", "playground/index.html", "playground/icon.svg"]);

await build({
  ...common,
  entryPoints: { main: "classifier/main.ts", helper },
  outdir: "site/classifier",
  minify: true,
});
copy("site/classifier", ["classifier/index.html", "classifier/style.css"]);
