/** Reading, transforming and printing MLIR. */

import { checkText, guarded } from "./compiler.js";
import { type Diagnostic, MarlstoneError } from "./errors.js";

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

function transform(source: string, flags: string[], recordsSteps: boolean, log?: (text: string) => void): Trace {
  checkText(source, flags);
  const [output, report] = guarded((exports) => {
    const outcome = exports.opt(source, flags, recordsSteps);
    const texts = [outcome.output, outcome.report] as const;
    outcome.free();
    return texts;
  });
  const { diagnostics, ...rest } = JSON.parse(report) as Trace & { diagnostics: Diagnostic[] };
  if (rest.log) log?.(rest.log);
  if (diagnostics.some((diagnostic) => diagnostic.severity === "error")) throw new MarlstoneError(diagnostics);
  return { ...rest, output };
}

/**
 * What `marlstone opt FLAGS` prints for this source.
 * What `--mlir-print-ir-*` and `--mlir-timing` report goes to `log`, or else to `console.error`.
 */
export function opt(source: string, flags: string[] = [], options: { log?: (text: string) => void } = {}): string {
  return transform(source, flags, false, options.log ?? console.error).output;
}

/** As `opt`, with the text before and after each pass. */
export function trace(source: string, flags: string[] = []): Trace {
  return transform(source, flags, true);
}

/** The passes that `opt` has a flag for, by name. */
export function passes(): { name: string; summary: string }[] {
  const all = JSON.parse(guarded((exports) => exports.passes())) as ReturnType<typeof passes>;
  return all.sort((one, other) => one.name.localeCompare(other.name));
}
