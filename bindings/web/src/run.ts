/** Compiling and running, on either target. */

import { type CompileOptions, compile } from "./compile.js";
import { type Source, checkedBytes, guarded } from "./compiler.js";
import { failure } from "./errors.js";
import { loadOnGpu } from "./gpu.js";
import { type HostOptions, instantiate } from "./runtime/index.js";
import type { Input, Tensor } from "./tensor.js";

export interface LoadOptions extends CompileOptions, HostOptions {
  /** `cpu`, the default, is WebAssembly on the calling thread. `gpu` is WebGPU. */
  target?: "cpu" | "gpu";
}

/** A compiled module, whose functions can be called any number of times. */
export interface Program {
  /** A typed array that is passed as a memref shows what the function wrote to it. */
  call(name: string, inputs?: Input[]): Promise<Tensor[]>;
  /** Releases its GPU buffers now, and not when it is collected. */
  free(): void;
}

export async function load(source: Source, options: LoadOptions = {}): Promise<Program> {
  const { target = "cpu", entries = [], weights } = options;
  if (target === "gpu") return loadOnGpu(source, entries, weights);
  if (target !== "cpu") throw failure("the target must be cpu or gpu");
  const instance = await instantiate(compile(source, { entries, weights }), options);
  return { call: (name, inputs) => new Promise((resolve) => resolve(instance.call(name, inputs))), free() {} };
}

function defaultEntry(source: Source): string {
  const bytes = checkedBytes(source);
  return guarded((exports) => exports.defaultEntry(bytes));
}

/** Compiles the source, calls `entry` (by default `main`, or the only public function) once, and gives its results. */
export async function run(
  source: Source,
  inputs: Input[] = [],
  { entry = defaultEntry(source), ...options }: Omit<LoadOptions, "entries"> & { entry?: string } = {},
): Promise<Tensor[]> {
  const program = await load(source, { ...options, entries: [entry] });
  try {
    return await program.call(entry, inputs);
  } finally {
    program.free();
  }
}
