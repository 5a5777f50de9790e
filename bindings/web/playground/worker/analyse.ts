/** What the page shows of a source as it is typed, and what it saves of it. */

import { type Shaders, bytecode, compile, opt, passes, trace } from "../../src/marlstone.js";
import { flagsOf } from "../pipeline.js";
import type { Analysis, Job, Question, ShaderView } from "../protocol.js";
import type { State } from "../state.js";
import { compare } from "./diff.js";
import { entriesOf, locate, problemsOf } from "./language.js";

const MAX_STEPS = 200;
const GENERIC = "--mlir-print-op-generic";

export async function weightsOf({ attachments: { weights } }: Job): Promise<Uint8Array | undefined> {
  return weights && new Uint8Array(await weights.arrayBuffer());
}

function flagsFor({ pipeline, view }: State): string[] {
  const flags = flagsOf(pipeline);
  return view === "generic" && !flags.includes(GENERIC) ? [...flags, GENERIC] : flags;
}

function transform(state: State): Analysis["shown"] {
  const [flags, irdl] = [flagsFor(state), state.definitions || undefined];
  if (state.view !== "passes") {
    let log = "";
    const code = opt(state.source, flags, { irdl, log: (text) => (log = text) });
    return { code: `${log}${code}`.trimEnd() };
  }
  const { steps } = trace(state.source, flags, { irdl });
  const diffs = steps.slice(0, MAX_STEPS).map(compare);
  if (steps.length > MAX_STEPS) {
    diffs.push({ title: `${steps.length - MAX_STEPS} more`, lines: [{ kind: "skipped", text: "not shown" }] });
  }
  return { steps: diffs };
}

function joinShaders(shaders: Shaders["shaders"]): string {
  return shaders.map(({ name, code }) => `// ----- ${name}.wgsl\n${code}`).join("\n");
}

async function shadersOf(job: Job): Promise<ShaderView> {
  try {
    const { shaders, remarks } = compile(job.state.source, { emit: "wgsl", weights: await weightsOf(job) });
    return { shaders: joinShaders(shaders), remarks: locate(remarks, job.state) };
  } catch (thrown) {
    return { remarks: backEndProblems(thrown, job.state) };
  }
}

/** A back end calls a dialect from IRDL unknown, which is puzzling beside its definition. */
export function backEndProblems(thrown: unknown, state: State): Analysis["problems"] {
  const problems = problemsOf(thrown, state);
  const dialects = Array.from(state.definitions.matchAll(/irdl\.dialect\s+@(\w+)/g), (found) => found[1]!);
  const words = problems.flatMap(({ message }) => message.split(/\W+/));
  const blamed = dialects.find((dialect) => words.includes(dialect));
  const message = `IRDL says how ${blamed} is written, but not what it computes, so it cannot be compiled or run`;
  return blamed ? [{ ...problems[0]!, message }] : problems;
}

export async function analyse(job: Job): Promise<Analysis> {
  const { state } = job;
  const analysis: Analysis = { problems: [], milliseconds: 0, passes: passes() };
  const start = performance.now();
  try {
    analysis.shown = transform(state);
  } catch (thrown) {
    analysis.problems = problemsOf(thrown, state);
  }
  analysis.milliseconds = performance.now() - start;
  // The back ends take the source as it is written, so a faulty pipeline does not stop them.
  try {
    analysis.entries = entriesOf(state.source);
  } catch {
    // If `opt` accepts the source, it has dialects that no back end knows.
    if (analysis.shown) analysis.entries = [];
  }
  if (state.view === "wgsl") analysis.shown = analysis.entries && (await shadersOf(job));
  return analysis;
}

export async function output({ form, ...job }: Question<"output">): Promise<string | Uint8Array> {
  const { source, definitions } = job.state;
  const [flags, irdl] = [flagsFor(job.state), definitions || undefined];
  if (form === "text") return opt(source, flags, { irdl, log() {} });
  if (form === "bytecode") return bytecode(source, flags, { irdl });
  const { shaders } = compile(source, { emit: "wgsl", weights: await weightsOf(job) });
  if (shaders.length === 0) throw new Error("the program has no shaders");
  return joinShaders(shaders);
}

export function disassemble({ bytes, definitions }: Question<"disassemble">): string {
  return opt(bytes, ["--allow-unregistered-dialect"], { irdl: definitions || undefined });
}
