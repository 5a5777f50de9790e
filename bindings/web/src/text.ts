/** Text and passes alone, in a smaller download. */

export { type InitInput, type Source, type SyncInitInput, init as default, initSync } from "./compiler.js";
export { type Diagnostic, MarlstoneError, type Position } from "./errors.js";
export { type DialectOptions, type OptOptions, type Step, type Trace, bytecode, opt, passes, trace } from "./opt.js";
