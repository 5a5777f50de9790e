/** What the page asks of a worker, and what it gets back. */

import type { Diagnostic, Shaders, Signature } from "../src/marlstone.js";
import type { State } from "./state.js";

export interface DiffLine {
  kind: "kept" | "added" | "removed" | "skipped";
  text: string;
}

/** It has no lines if the pass changed nothing. */
export interface Diff {
  title: string;
  lines: DiffLine[];
}

export interface Analysis {
  /** Of the source and the pipeline. */
  diagnostics: Diagnostic[];
  /** For the views of the back ends, if the source is valid. */
  signatures?: Signature[];
  /** What the current view shows, or why it has nothing. */
  shown?: { code: string } | Shaders | { steps: Diff[] } | { refusal: Diagnostic[] };
  milliseconds: number;
  /** Those that a pipeline may name. */
  passes: { name: string; summary: string }[];
}

export interface Preview {
  type: string;
  /** The first rows and columns, with ellipses for the others. */
  rows: string[][];
  picture?: { pixels: ImageData; range?: [string, string] };
}

export interface Outcome {
  printed: string;
  diagnostics: Diagnostic[];
  results: Preview[];
  /** In milliseconds, each with its label. */
  timings: [string, number][];
}

export interface Services {
  analyse(state: State): Analysis;
  run(state: State): Promise<Outcome>;
}

export interface Request {
  module: WebAssembly.Module;
  service: keyof Services;
  state: State;
}

export type Reply = { value: unknown } | { failure: string };
