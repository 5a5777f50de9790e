/** Compiles, calls and times a function. */

import { type Program, load, signatures } from "../../src/marlstone.js";
import type { Outcome } from "../protocol.js";
import type { State } from "../state.js";
import { diagnosticsOf } from "./analyse.js";
import { readInput } from "./inputs.js";
import { preview } from "./preview.js";

const MAX_PRINTED = 100_000;
/** A first call also pays for the engine's own compiler, so a quick one is repeated for about this many milliseconds. */
const REPEAT_FOR = 400;
const MAX_REPEATS = 20;

export async function run({ source, entry, target, inputs: texts }: State): Promise<Outcome> {
  const outcome: Outcome = { printed: "", diagnostics: [], results: [], timings: [] };
  let [isFirstCall, program] = [true, undefined as Program | undefined];
  const print = (text: string) => {
    if (!isFirstCall || outcome.printed.length > MAX_PRINTED) return;
    outcome.printed += text;
    if (outcome.printed.length > MAX_PRINTED) outcome.printed = `${outcome.printed.slice(0, MAX_PRINTED)}\n… and more`;
  };
  try {
    const parameters = signatures(source).find((it) => it.name === entry)?.arguments ?? [];
    const inputs = parameters.map((parameter, index) => {
      try {
        return readInput(texts[index] ?? "", parameter);
      } catch (thrown) {
        throw new Error(`cannot read argument ${index}: ${(thrown as Error).message}`);
      }
    });
    const [loaded, compileTime] = await timed(() => load(source, { target, entries: [entry], print }));
    program = loaded;
    const [results, firstTime] = await timed(() => loaded.call(entry, inputs));
    outcome.results = results.map(preview);
    outcome.timings.push(["compile", compileTime], ["first run", firstTime]);

    isFirstCall = false;
    const times: number[] = [];
    for (let spent = firstTime; spent < REPEAT_FOR && times.length < MAX_REPEATS; spent += times.at(-1)!) {
      // A function that changes its globals may rightly fail when it is called again.
      const again = await timed(() => loaded.call(entry, inputs)).catch(() => undefined);
      if (!again) break;
      times.push(again[1]);
    }
    if (times.length > 0) outcome.timings.push([`best of ${times.length} more`, Math.min(...times)]);
  } catch (thrown) {
    outcome.diagnostics = diagnosticsOf(thrown);
  }
  program?.free();
  return outcome;
}

async function timed<T>(work: () => Promise<T>): Promise<[T, number]> {
  const start = performance.now();
  return [await work(), performance.now() - start];
}
