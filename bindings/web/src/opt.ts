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

export interface DialectOptions {
  /** Dialects that are defined in IRDL, for this call alone. Diagnostics call this text `<irdl>`. */
  irdl?: Source | undefined;
}

export interface OptOptions extends DialectOptions {
  /** Gets what `--mlir-print-ir-*` and `--mlir-timing` report, which otherwise goes to `console.error`. */
  log?: (text: string) => void;
}

interface Outcome extends Omit<Trace, "output"> {
  output: Uint8Array;
  isBytecode: boolean;
}

function transform(source: Source, flags: string[], recordsSteps: boolean, { irdl, log }: OptOptions): Outcome {
  const bytes = checkedBytes(source, flags);
  if (irdl !== undefined && typeof irdl !== "string" && !(irdl instanceof Uint8Array)) {
    throw failure("the option irdl must be a string or a Uint8Array");
  }
  const definitions = irdl === undefined ? undefined : checkedBytes(irdl);
  const [output, report] = guarded((exports) => {
    const outcome = exports.opt(bytes, flags, definitions, recordsSteps);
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

/** What `marlstone opt FLAGS` prints for this source. */
export function opt(source: Source, flags: string[] = [], { irdl, log }: OptOptions = {}): string {
  return asText(transform(source, flags, false, { irdl, log: log ?? console.error })).output;
}

/** What `marlstone opt FLAGS --emit-bytecode` writes for this source. */
export function bytecode(source: Source, flags: string[] = [], { irdl }: DialectOptions = {}): Uint8Array {
  const bytes = checkedBytes(source, flags);
  return transform(bytes, [...flags, "--emit-bytecode"], false, { irdl, log: console.error }).output;
}

/** As `opt`, with the text before and after each pass. */
export function trace(source: Source, flags: string[] = [], { irdl }: DialectOptions = {}): Trace {
  return asText(transform(source, flags, true, { irdl }));
}

/** The passes that `opt` has a flag for, by name. */
export function passes(): { name: string; summary: string }[] {
  const all = JSON.parse(guarded((exports) => exports.passes())) as ReturnType<typeof passes>;
  return all.sort((one, other) => one.name.localeCompare(other.name));
}
