/** The compiler's WebAssembly instance: loading it, calling it, and replacing it after a trap. */

import * as glue from "#glue";
import { type Diagnostic, MarlstoneError, failure, isStackOverflow, messageOf } from "./errors.js";
import { onPanic } from "./panic.js";

export type SyncInitInput = BufferSource | WebAssembly.Module;
export type InitInput = RequestInfo | URL | Response | SyncInitInput;
type Eventual<T> = T | Promise<T>;

let isLoaded = false;
let panicMessage: string | undefined;
/** It changes with the instance, whose objects are then gone. */
let generation = 0;
/** Rejects the calls that wait for the instance. */
const waiting = new Set<(error: MarlstoneError) => void>();

/** Loads `marlstone_bg.wasm`, from beside this script unless told otherwise. It comes before any other call. */
export async function init(from?: { module_or_path: Eventual<InitInput> } | Eventual<InitInput>): Promise<void> {
  let module = await Promise.resolve(typeof from === "object" && "module_or_path" in from ? from.module_or_path : from);
  module ??= new URL("marlstone_bg.wasm", import.meta.url);
  // Node cannot fetch a file. An import of its module would trouble bundlers.
  if (module instanceof URL && module.protocol === "file:" && typeof process === "object") {
    module = await process.getBuiltinModule("node:fs/promises").readFile(module);
  }
  await glue.default({ module_or_path: module });
  isLoaded = true;
}

/** As `init`, from bytes or a compiled module. */
export function initSync(from: { module: SyncInitInput } | SyncInitInput): void {
  glue.initSync({ module: "module" in from ? from.module : from });
  isLoaded = true;
}

export function currentGeneration(): number {
  return generation;
}

/**
 * Calls into the instance, and turns whatever that throws into a `MarlstoneError`.
 * @internal
 */
export function guarded<T>(work: (exports: typeof glue) => T): T {
  if (!isLoaded) throw failure("Marlstone is not loaded yet; await init() first");
  try {
    return work(glue);
  } catch (thrown) {
    throw explain(thrown);
  }
}

/**
 * As `guarded`. A trap would leave the work's own promise unsettled.
 * @internal
 */
export function guardedAsync<T>(work: (exports: typeof glue) => Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    const promise = guarded(work);
    waiting.add(reject);
    promise.then(resolve, (thrown) => reject(explain(thrown))).finally(() => waiting.delete(reject));
  });
}

function explain(thrown: unknown): MarlstoneError {
  if (thrown instanceof MarlstoneError) return thrown;
  if (typeof thrown === "string") return new MarlstoneError(JSON.parse(thrown) as Diagnostic[]);
  return restart(thrown);
}

/** Rust does not unwind here, so after a trap its stack, locks and heap are not to be trusted. */
function restart(cause?: unknown): MarlstoneError {
  const reason = isStackOverflow(cause)
    ? "the input is nested too deeply for this JavaScript engine's stack"
    : panicMessage !== undefined
      ? `internal error: ${panicMessage}`
      : cause instanceof WebAssembly.RuntimeError
        ? `the compiler ran out of memory or failed: ${cause.message}`
        : messageOf(cause);
  const error = failure(reason, null, cause);
  panicMessage = undefined;
  generation += 1;
  glue.__wbg_reset_state();
  waiting.forEach((reject) => reject(error));
  waiting.clear();
  return error;
}

onPanic((message) => {
  panicMessage = message;
  // A panic in a callback has no caller to catch its trap.
  queueMicrotask(() => panicMessage !== undefined && restart());
});

/** MLIR text, or the bytes of a file of text or bytecode. */
export type Source = string | Uint8Array;

/** The bytes of a source. The glue would read arguments of other types as garbage. */
export function checkedBytes(source: unknown, words: unknown = [], weights?: unknown): Uint8Array {
  if (weights !== undefined && !(weights instanceof Uint8Array)) throw failure("the weights must be a Uint8Array");
  if (!Array.isArray(words) || words.some((word) => typeof word !== "string")) {
    throw failure("flags and entries must be arrays of strings");
  }
  if (source instanceof Uint8Array) return source;
  if (typeof source !== "string") throw failure("the source must be a string or a Uint8Array");
  return new TextEncoder().encode(source);
}
