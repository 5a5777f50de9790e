/** Reading, transforming and printing MLIR. */

import { type Source, checkedBytes, guarded } from "./compiler.js";
import { type Diagnostic, MarlstoneError, failure } from "./errors.js";

/** One run of a pass, on the module or on an operation in it. */
export interface Step {
  pass: string;
  before: string;
  after: string;
}

export interface Trace {
  output: string;
  steps: Step[];
  /** What `--mlir-print-ir-*` and `--mlir-timing` report. */
  log: string;
}

interface Outcome extends Omit<Trace, "output"> {
  output: Uint8Array;
  isBytecode: boolean;
}

function transform(source: Source, flags: string[], recordsSteps: boolean, log?: (text: string) => void): Outcome {
  const bytes = checkedBytes(source, flags);
  const [output, report] = guarded((exports) => {
    const outcome = exports.opt(bytes, flags, recordsSteps);
    const parts = [outcome.output, outcome.report] as const;
    outcome.free();
    return parts;
  });
  const { diagnostics, ...rest } = JSON.parse(report) as Outcome & { diagnostics: Diagnostic[] };
  if (rest.log) log?.(rest.log);
  if (diagnostics.some((diagnostic) => diagnostic.severity === "error")) throw new MarlstoneError(diagnostics);
  return { ...rest, output };
}

function asText({ output, isBytecode, ...rest }: Outcome): Trace {
  if (isBytecode) throw failure("a string cannot hold bytecode; call bytecode(source, flags) instead");
  return { ...rest, output: new TextDecoder().decode(output) };
}

/**
 * What `marlstone opt FLAGS` prints for this source.
 * What `--mlir-print-ir-*` and `--mlir-timing` report goes to `log`, or else to `console.error`.
 */
export function opt(source: Source, flags: string[] = [], options: { log?: (text: string) => void } = {}): string {
  return asText(transform(source, flags, false, options.log ?? console.error)).output;
}

/** What `marlstone opt FLAGS --emit-bytecode` writes for this source. */
export function bytecode(source: Source, flags: string[] = []): Uint8Array {
  const bytes = checkedBytes(source, flags);
  return transform(bytes, [...flags, "--emit-bytecode"], false, console.error).output;
}

/** As `opt`, with the text before and after each pass. */
export function trace(source: Source, flags: string[] = []): Trace {
  return asText(transform(source, flags, true));
}

/** The passes that `opt` has a flag for, by name. */
export function passes(): { name: string; summary: string }[] {
  const all = JSON.parse(guarded((exports) => exports.passes())) as ReturnType<typeof passes>;
  return all.sort((one, other) => one.name.localeCompare(other.name));
}
