/** Compiling without running. */

import { type Source, checkedBytes, guarded } from "./compiler.js";
import { type Diagnostic, failure } from "./errors.js";
import type { Parameter } from "./tensor.js";

const MOST_THREADS = 64;

export interface CompileOptions {
  /** Compile only these functions and what they call, instead of every public one. */
  entries?: string[];
  /** The bytes of a safetensors file, with the tensors that the source only names. */
  weights?: Uint8Array | undefined;
  /** How many threads a WebAssembly module shares its loops among. More than one needs shared memory. */
  threads?: number;
  /** Whether a WebAssembly module may count on relaxed SIMD whose multiply-add rounds once. */
  relaxedSimd?: boolean;
}

export interface Signature {
  name: string;
  arguments: Parameter[];
  results: Parameter[];
}

export interface Shaders {
  shaders: { name: string; code: string }[];
  /** The JSON of the steps that dispatch them. */
  plan: string;
  /** The loops that do not run in parallel, each with the reason. */
  remarks: Diagnostic[];
}

/** A WebAssembly module with SIMD, for `instantiate`. */
export function compile(source: Source, options?: CompileOptions & { emit?: "wasm" }): Uint8Array<ArrayBuffer>;
/** The compute shaders of the GPU target. */
export function compile(source: Source, options: CompileOptions & { emit: "wgsl" }): Shaders;
/** The module after lowering for the CPU target, or with `eachStep`, after every step. */
export function compile(source: Source, options: CompileOptions & { emit: "mlir"; eachStep?: boolean }): string;
export function compile(
  source: Source,
  options: CompileOptions & { emit?: string; eachStep?: boolean } = {},
): Uint8Array | Shaders | string {
  const { emit = "wasm", entries = [], eachStep = false, weights, threads = 1, relaxedSimd = false } = options;
  const bytes = checkedBytes(source, entries, weights);
  if (!Number.isInteger(threads) || threads < 1 || threads > MOST_THREADS) {
    throw failure(`the threads must be a whole number from 1 to ${MOST_THREADS}`);
  }
  return guarded((exports) => {
    if (emit === "wasm") return exports.emitWasm(bytes, weights, entries, relaxedSimd, threads);
    if (emit === "mlir") return exports.emitMlir(bytes, weights, entries, eachStep);
    if (emit !== "wgsl") throw failure(`cannot emit ${emit}, only wasm, wgsl or mlir`);
    const plan = new exports.Plan(bytes, weights, entries);
    const described = plan.describe();
    plan.free();
    return JSON.parse(described) as Shaders;
  });
}

/** Verifies the source, and describes each function that could be an entry. */
export function signatures(source: Source): Signature[] {
  const bytes = checkedBytes(source);
  return JSON.parse(guarded((exports) => exports.signatures(bytes))) as Signature[];
}
