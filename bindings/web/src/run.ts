/** Compiling and running, on either target. */

import type { CompileOptions } from "./compile.js";
import { type Source, checkedBytes, guarded } from "./compiler.js";
import { loadOnCpu } from "./cpu.js";
import { type File, type Progress, download } from "./download.js";
import { failure } from "./errors.js";
import { loadOnGpu } from "./gpu.js";
import type { Program } from "./program.js";
import type { HostOptions } from "./runtime/index.js";
import type { Input, Tensor } from "./tensor.js";

export interface LoadOptions extends Omit<CompileOptions, "weights">, HostOptions {
  /** `cpu`, the default, is WebAssembly. `gpu` is WebGPU. */
  target?: "cpu" | "gpu";
  /** A safetensors file, with the tensors that the source only names. */
  weights?: File | undefined;
  onProgress?: (progress: Progress) => void;
}

/** Compiles text or bytecode once, for many calls. The `cpu` target uses the threads and instructions that there are. */
export async function load(source: Source | File, options: LoadOptions = {}): Promise<Program> {
  const { target = "cpu", entries = [], onProgress = () => {} } = options;
  if (target !== "cpu" && target !== "gpu") throw failure("the target must be cpu or gpu");
  const [code, weights] = (await download([source, options.weights], onProgress)) as [Source, Uint8Array | undefined];
  onProgress({ step: "compile" });
  // Compiling blocks the thread, so a page must have its turn to draw first.
  if (options.onProgress) await new Promise((resolve) => setTimeout(resolve));
  const program = await (target === "gpu"
    ? loadOnGpu(code, entries, weights)
    : loadOnCpu(code, { ...options, weights }));
  onProgress({ step: "ready" });
  return program;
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
