/** What the page asks of a worker, and what it gets back. */

import type { Diagnostic, Parameter, Tensor } from "../src/marlstone.js";
import type { Attachments, State } from "./state.js";

/** A place in one of the editors, whose columns count units of UTF-16 from 0. */
export interface Place {
  text: "source" | "definitions";
  line: number;
  from: number;
  to: number;
}

/** A diagnostic or a note. */
export interface Problem extends Omit<Diagnostic, "notes"> {
  place?: Place | undefined;
}

/** An argument, with the name that the source gives it. */
export interface Argument extends Parameter {
  name: string;
}

export interface Entry {
  name: string;
  arguments: Argument[];
}

export interface DiffLine {
  kind: "kept" | "added" | "removed" | "skipped";
  text: string;
}

/** It has no lines if the pass changed nothing. */
export interface Diff {
  title: string;
  lines: DiffLine[];
}

export interface ShaderView {
  /** Their code, unless the GPU target refuses the program. */
  shaders?: string;
  remarks: Problem[];
}

export interface Pass {
  name: string;
  summary: string;
}

export interface Analysis {
  /** Of the source and the pipeline. */
  problems: Problem[];
  /** The functions that could run, if the source is valid. */
  entries?: Entry[];
  /** What the current view shows, or why it has nothing. */
  shown?: { code: string } | { steps: Diff[] } | ShaderView;
  milliseconds: number;
  /** Those that a pipeline may name. */
  passes: Pass[];
}

export interface Picture {
  pixels: ImageData;
  range?: [string, string];
}

/** What a function returned, or a memref after the call. */
export interface Result {
  title: string;
  /** For a file of it, without the extension. */
  fileName: string;
  tensor: Tensor;
  picture?: Picture | undefined;
}

export interface Outcome {
  problems: Problem[];
  results: Result[];
  /** In milliseconds, each with its label. */
  timings: [string, number][];
}

/** What a run tells before it ends. */
export type Progress = { printed: string } | { isCalled: true };

export interface Job {
  state: State;
  attachments: Attachments;
}

export type OutputForm = "text" | "bytecode" | "shaders";

/** This and the offsets in its answers count units of UTF-16. */
export interface Cursor {
  text: string;
  definitions: string;
  offset: number;
}

export interface Hover {
  from: number;
  to: number;
  code: string;
  documentation: string;
}

export interface Completions {
  from: number;
  items: { label: string; detail: string }[];
}

export interface Services {
  analyse(job: Job): Promise<Analysis>;
  run(job: Job, report: (progress: Progress) => void): Promise<Outcome>;
  /** The contents of a file with what the pipeline or the GPU target makes of the source. */
  output(job: Job & { form: OutputForm }): Promise<string | Uint8Array>;
  /** The text of a file of bytecode. */
  disassemble(file: { bytes: Uint8Array; definitions: string }): string;
  hover(cursor: Cursor): Hover | null;
  complete(cursor: Cursor): Completions;
}

export type Question<S extends keyof Services> = Parameters<Services[S]>[0];
export type Answer<S extends keyof Services> = Awaited<ReturnType<Services[S]>>;

export interface Request {
  module: WebAssembly.Module;
  service: keyof Services;
  question: unknown;
}

export type Reply = { value: unknown } | { progress: Progress } | { failure: string };
