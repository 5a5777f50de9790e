/** What the language server knows of a text. It counts bytes of UTF-8, where the page counts units of UTF-16. */

import { guarded } from "../../src/compiler.js";
import { messageOf } from "../../src/errors.js";
import { type Diagnostic, MarlstoneError, signatures } from "../../src/marlstone.js";
import type { Completions, Cursor, Entry, Hover, Place, Problem } from "../protocol.js";
import type { State } from "../state.js";

/** What Marlstone calls the two texts. A `loc` in them may name other files. */
const TEXT_NAMES = new Map<string | undefined, Place["text"]>([
  ["<stdin>", "source"],
  ["<irdl>", "definitions"],
]);

const encode = (text: string) => new TextEncoder().encode(text);
const toBytes = (text: string, units: number) => encode(text.slice(0, units)).length;
const toUnits = (text: string, bytes: number) =>
  new TextDecoder("utf-8", { ignoreBOM: true }).decode(encode(text).subarray(0, bytes)).length;

export function hover({ text, definitions, offset }: Cursor): Hover | null {
  const answer = guarded((exports) => exports.hover(text, encode(definitions), toBytes(text, offset)));
  const found = JSON.parse(answer) as Hover | null;
  return found && { ...found, from: toUnits(text, found.from), to: toUnits(text, found.to) };
}

export function complete({ text, definitions, offset }: Cursor): Completions {
  const answer = guarded((exports) => exports.completions(text, encode(definitions), toBytes(text, offset)));
  const { from, items } = JSON.parse(answer) as Completions;
  return { from: toUnits(text, from), items };
}

/** It throws unless the back ends can read the source. */
export function entriesOf(source: string): Entry[] {
  const functions = signatures(source);
  const listed = JSON.parse(guarded((exports) => exports.argumentNames(source))) as Record<string, string[]>;
  const names = new Map(Object.entries(listed));
  return functions.map(({ name, arguments: parameters }) => ({
    name,
    arguments: parameters.map((parameter, index) => ({
      ...parameter,
      name: names.get(name)?.[index] ?? `%arg${index}`,
    })),
  }));
}

/** The diagnostics and their notes, each with the range that it is about. */
export function locate(diagnostics: Diagnostic[], state: State): Problem[] {
  const lines: Partial<Record<Place["text"], string[]>> = {};
  const placeOf = ({ file, line, column = 1 }: Diagnostic): Place | undefined => {
    const text = TEXT_NAMES.get(file);
    if (!text || !line) return undefined;
    const contents = (lines[text] ??= state[text].split("\n"))[line - 1] ?? "";
    const [from = 0, to = 0] = guarded((exports) => exports.extent(contents, Math.max(column - 1, 0)));
    return { text, line, from: toUnits(contents, from), to: toUnits(contents, to) };
  };
  return diagnostics.flatMap((it) => [it, ...it.notes]).map((it) => ({ ...it, place: placeOf(it) }));
}

export function problemsOf(thrown: unknown, state: State): Problem[] {
  if (thrown instanceof MarlstoneError) return locate(thrown.diagnostics, state);
  return [{ severity: "error", message: messageOf(thrown) }];
}
