/** What the page shows of a source as it is typed. */

import { type Diagnostic, MarlstoneError, compile, opt, passes, signatures, trace } from "../../src/marlstone.js";
import type { Analysis } from "../protocol.js";
import type { State } from "../state.js";
import { compare } from "./diff.js";

const MAX_STEPS = 200;

export function diagnosticsOf(thrown: unknown): Diagnostic[] {
  if (thrown instanceof MarlstoneError) return thrown.diagnostics;
  return [{ severity: "error", message: thrown instanceof Error ? thrown.message : String(thrown), notes: [] }];
}

/** Splits as a shell would. A bare word is a pass, and `builtin.module(…)` a nested pipeline. */
function flagsOf(pipeline: string): string[] {
  if (/^\s*[\w.]+\(/.test(pipeline)) return [`--pass-pipeline=${pipeline.trim()}`];
  const words = (pipeline.match(/(?:[^\s'"]|'[^']*'?|"[^"]*"?)+/g) ?? []).map((it) =>
    it.replace(/'([^']*)'?|"([^"]*)"?/g, "$1$2"),
  );
  return words.map((word, index) =>
    /^[a-z][\w-]*(=|$)/.test(word) && !/^--?mlir-print-ir-(before|after)$/.test(words[index - 1] ?? "")
      ? `--${word}`
      : word,
  );
}

export function analyse({ source, pipeline, view }: State): Analysis {
  const analysis: Analysis = { diagnostics: [], milliseconds: 0, passes: passes() };
  const [start, flags] = [performance.now(), flagsOf(pipeline)];
  try {
    if (view === "passes") {
      const { steps } = trace(source, flags);
      analysis.shown = { steps: steps.slice(0, MAX_STEPS).map(compare) };
      if (steps.length > MAX_STEPS)
        analysis.shown.steps.push({
          title: `${steps.length - MAX_STEPS} more`,
          lines: [{ kind: "skipped", text: "not shown" }],
        });
    } else {
      let log = "";
      const code = opt(source, view === "generic" ? [...flags, "--mlir-print-op-generic"] : flags, {
        log: (text) => (log = text),
      });
      analysis.shown = { code: `${log}${code}`.trimEnd() };
    }
  } catch (thrown) {
    analysis.diagnostics = diagnosticsOf(thrown);
  }
  analysis.milliseconds = performance.now() - start;
  // The back ends take the source as it is written, so a faulty pipeline does not stop them.
  try {
    if (view === "run" || view === "wgsl") analysis.signatures = signatures(source);
    if (view === "wgsl") analysis.shown = compile(source, { emit: "wgsl" });
  } catch (thrown) {
    analysis.shown = analysis.signatures && { refusal: diagnosticsOf(thrown) };
  }
  return analysis;
}
