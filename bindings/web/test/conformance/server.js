// Answers `marlstone opt` and `marlstone run` commands with the package, one line of JSON each.

import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { parseArgs } from "node:util";
import * as marlstone from "../../dist/marlstone.js";
import { startBrowser } from "../browser.js";
import { readNpy, writeNpy } from "./npy.js";

/** It also runs in the page, so it reaches nothing but globals. */
async function perform({ source, flags, inputs, options }) {
  const { opt, run, MarlstoneError } = globalThis.marlstone;
  let stdout = "";
  try {
    const results = flags ? [] : await run(source, inputs, { ...options, print: (text) => (stdout += text) });
    return { returncode: 0, stdout: flags ? opt(source, flags) : stdout, stderr: "", results };
  } catch (error) {
    // With a cause, it was a trap or the engine's refusal.
    const returncode = error instanceof MarlstoneError && !error.cause ? 1 : 3;
    return {
      returncode,
      stdout,
      stderr: `<stdin>:${error.line}:${error.column}: error: ${error.message}`,
      results: [],
    };
  }
}

async function startEngine(name) {
  if (name === "node") {
    await (globalThis.marlstone = marlstone).default();
    return { perform, close() {} };
  }
  const { browser, url, close } = await startBrowser("dist");
  const page = await browser.newPage();
  await page.goto(`${url}blank`);
  await page.evaluate(async () => (globalThis.marlstone = await import("./marlstone.js")).default());
  return { perform: (job) => page.evaluate(perform, job), close };
}

async function answer({ words: [command, ...args], input }) {
  if (command === "opt") return engine.perform({ source: input, flags: args });
  const [one, many] = [{ type: "string" }, { type: "string", multiple: true, default: [] }];
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: { entry: one, target: one, input: many, output: many },
  });
  const options = { entry: values.entry, target: values.target };
  const reply = await engine.perform({
    source: readFileSync(positionals[0], "utf8"),
    inputs: values.input.map(readNpy),
    options,
  });
  reply.results.slice(0, values.output.length).forEach((result, index) => writeNpy(values.output[index], result));
  return reply;
}

const engine = await startEngine(process.argv[2]);
for await (const line of createInterface({ input: process.stdin })) {
  console.log(JSON.stringify(await answer(JSON.parse(line)), ["returncode", "stdout", "stderr"]));
}
await engine.close();
