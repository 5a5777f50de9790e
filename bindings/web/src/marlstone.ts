/** MLIR in browsers and Node: read, transform, compile and run it. */

export { hasWebGpu } from "./adapter.js";
export { type CompileOptions, type Shaders, type Signature, compile, signatures } from "./compile.js";
export type { File, Progress } from "./download.js";
export type { DeviceTensor, Program } from "./program.js";
export { type LoadOptions, load, run } from "./run.js";
export * from "./runtime/index.js";
export * from "./text.js";
export { default } from "./text.js";
