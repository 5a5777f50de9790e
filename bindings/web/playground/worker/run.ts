/** Compiles, calls and times a function. */

import { messageOf } from "../../src/errors.js";
import { type Program, type Tensor, load } from "../../src/marlstone.js";
import { bytesOf } from "../../src/tensor.js";
import type { Argument, Job, Outcome, Progress, Result } from "../protocol.js";
import { backEndProblems, weightsOf } from "./analyse.js";
import { readInput } from "./inputs.js";
import { entriesOf } from "./language.js";
import { pictureOf } from "./picture.js";

/** Up to this many characters, each piece of printed text is a message. More messages would flood the page. */
const PROMPTLY_PRINTED = 100_000;
const MAX_PRINTED = 20_000_000;
/** A first call also pays for the engine's own compiler, so a quick one is repeated for about this many milliseconds. */
const REPEAT_FOR = 400;
const MAX_REPEATS = 20;

/** Sends printed text to the page. No timer can help with that, since a running program blocks the worker. */
class Printer {
  private unsent = "";
  private length = 0;
  private isClosed = false;

  constructor(private readonly report: (progress: Progress) => void) {}

  print = (text: string): void => {
    if (this.isClosed) return;
    this.unsent += text;
    this.length += text.length;
    if (this.length > MAX_PRINTED) this.close(`\n… and more, past the limit of ${MAX_PRINTED} characters\n`);
    else if (this.length - text.length <= PROMPTLY_PRINTED || this.unsent.length > PROMPTLY_PRINTED) this.send();
  };

  close(ending = ""): void {
    this.unsent += ending;
    this.isClosed = true;
    this.send();
  }

  private send(): void {
    if (this.unsent) this.report({ printed: this.unsent });
    this.unsent = "";
  }
}

const isMemref = ({ text }: Argument) => text.startsWith("memref");

async function readInputs({ state, attachments }: Job, parameters: Argument[]): Promise<Tensor[]> {
  const read = (parameter: Argument, index: number) =>
    readInput(state.inputs[index] ?? "", parameter, attachments.arrays).catch((thrown) => {
      throw new Error(`cannot read ${parameter.name}: ${messageOf(thrown)}`);
    });
  return Promise.all(parameters.map(read));
}

/** The memrefs among the arguments as the call left them. Those that it changed come first. */
function memrefResults(parameters: Argument[], before: Tensor[], after: Tensor[]): Result[] {
  const [changed, unchanged]: [Result[], Result[]] = [[], []];
  for (const [index, parameter] of parameters.entries()) {
    if (!isMemref(parameter)) continue;
    const [tensor, old] = [after[index]!, bytesOf(before[index]!.data)];
    const isChanged = bytesOf(tensor.data).some((byte, at) => byte !== old[at]);
    const title = `${parameter.name}, ${isChanged ? "after" : "unchanged by"} the call`;
    (isChanged ? changed : unchanged).push({ title, fileName: parameter.name.slice(1), tensor });
  }
  return [...changed, ...unchanged];
}

export async function run(job: Job, report: (progress: Progress) => void): Promise<Outcome> {
  const { source, entry, target } = job.state;
  const outcome: Outcome = { problems: [], results: [], timings: [] };
  const printer = new Printer(report);
  let program: Program | undefined;
  try {
    const parameters = entriesOf(source).find(({ name }) => name === entry)?.arguments ?? [];
    const [inputs, weights] = [await readInputs(job, parameters), await weightsOf(job)];
    const [loaded, compileTime] = await timed(() =>
      load(source, { target, weights, entries: [entry], print: printer.print }),
    );
    program = loaded;
    // Each call writes to memrefs of its own.
    const freshInputs = () =>
      inputs.map((input, index) => (isMemref(parameters[index]!) ? { ...input, data: input.data.slice() } : input));

    report({ isCalled: true });
    const given = freshInputs();
    const [returned, firstTime] = await timed(() => loaded.call(entry, given));
    printer.close();
    const results = returned.map((tensor, index) => ({ title: `Result ${index}`, fileName: `result${index}`, tensor }));
    const shown = [...results, ...memrefResults(parameters, inputs, given)];
    outcome.results = shown.map((result) => ({ ...result, picture: pictureOf(result.tensor) }));
    outcome.timings.push(["compile", compileTime], ["first run", firstTime]);

    const times: number[] = [];
    for (let spent = firstTime; spent < REPEAT_FOR && times.length < MAX_REPEATS; spent += times.at(-1)!) {
      const again = freshInputs();
      // A function that changes its globals may rightly fail when it is called again.
      const repeated = await timed(() => loaded.call(entry, again)).catch(() => undefined);
      if (!repeated) break;
      times.push(repeated[1]);
    }
    if (times.length > 0) outcome.timings.push([`best of ${times.length} more`, Math.min(...times)]);
  } catch (thrown) {
    outcome.problems = backEndProblems(thrown, job.state);
  }
  printer.close();
  program?.free();
  return outcome;
}

async function timed<T>(work: () => Promise<T>): Promise<[T, number]> {
  const start = performance.now();
  return [await work(), performance.now() - start];
}
