// The packed tarball, as a user gets it.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import init, { compile } from "../dist/marlstone.js";

const binding = (...names) => join(import.meta.dirname, "..", ...names);
const folder = mkdtempSync(join(tmpdir(), "marlstone-"));
const command = (program, ...words) => execFileSync(program, words, { cwd: folder, encoding: "utf8" });
after(() => rmSync(folder, { recursive: true }));

const tarball = command("npm", "pack", "--silent", binding("dist")).trim();
command("npm", "install", "--prefix", ".", "--offline", "--no-audit", "--no-fund", `./${tarball}`);

function runScript(text) {
  writeFileSync(join(folder, "example.mjs"), text);
  return command("node", "example.mjs");
}

const exampleOf = (page) => /```js\n([^]*?)```/.exec(readFileSync(binding(page), "utf8"))[1];

test("the examples of both READMEs run", () => {
  for (const page of ["../../README.md", "README.md"]) {
    assert.match(runScript(exampleOf(page)), /arith.mulf %arg0, %arg0[^]*Float32Array\(3\) \[ 1, 4, 9 \]/, page);
  }
});

test("the README's example has the right types", () => {
  writeFileSync(join(folder, "example.mts"), `${exampleOf("../../README.md")}\n// @ts-expect-error\nopt(1);\n`);
  command(
    binding("node_modules/.bin/tsc"),
    "--strict",
    "--noEmit",
    "--module",
    "nodenext",
    "--target",
    "es2022",
    "example.mts",
  );
});

test("marlstone/text has the passes", () => {
  const script = `import init, { opt } from "marlstone/text";
    await init();
    console.log(opt("%0 = arith.constant 1 : i32", ["--canonicalize"]));`;
  assert.equal(runScript(script).trim(), "module {\n}");
});

test("marlstone/text loads dialects from IRDL", () => {
  const script = `import init, { opt } from "marlstone/text";
    await init();
    console.log(opt('"own.nothing"() : () -> ()', [], { irdl: "irdl.dialect @own { irdl.operation @nothing {} }" }));`;
  assert.match(runScript(script), /"own.nothing"/);
});

test("marlstone/runtime runs a compiled module, as docs/wasm.md shows", async () => {
  await init();
  writeFileSync(join(folder, "softmax.wasm"), compile(readFileSync(binding("../../examples/softmax.mlir"), "utf8")));
  assert.match(runScript(exampleOf("../../docs/wasm.md")), /\[ 0.5, 0.5, 0.5, 0.5 \]/);
});

test("the downloads keep to their sizes", (context) => {
  const playground = readdirSync(binding("site")).flatMap((file) => (file === "classifier" ? [] : `site/${file}`));
  for (const [name, files, most] of [
    ["marlstone/text", ["dist/text/marlstone.js", "dist/text/marlstone_bg.wasm"], 1_500_000],
    ["marlstone", ["dist/marlstone.js", "dist/marlstone_bg.wasm"], 3_500_000],
    ["the playground", playground, 3_500_000],
  ]) {
    const bytes = files.reduce((sum, file) => sum + gzipSync(readFileSync(binding(file)), { level: 9 }).length, 0);
    context.diagnostic(`${name}: ${bytes} bytes gzipped`);
    assert.ok(bytes <= most, `${name} takes ${bytes} bytes`);
  }
});
