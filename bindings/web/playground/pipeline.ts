/** The text of the pipeline's field: flags of `opt`, bare names of passes, or `builtin.module(…)` among flags. */

/** Where a nested pipeline starts: on its own, or as the value of a flag. */
const NESTED = /(?:^|\s|(?:^|\s)(?:--?pass-pipeline|-p)[=\s]\s*)['"]?\s*[a-z][\w.]*\s*\(/;

/** The position of the parenthesis that closes the one at `open`. Those in a pass's options do not count. */
function closing(text: string, open: number): number | undefined {
  let [depth, braces] = [0, 0];
  for (let at = open; at < text.length; at++) {
    braces += Number(text[at] === "{") - Number(text[at] === "}");
    if (braces === 0) depth += Number(text[at] === "(") - Number(text[at] === ")");
    if (depth === 0) return at;
  }
  return undefined;
}

/** A nested pipeline's range, and that of the whole flag. One that is not closed reaches to the end. */
function findNested(text: string): { flagStart: number; start: number; close: number; flagEnd: number } | undefined {
  // A quoted option of a single pass may hold anything.
  const masked = text.replace(/(?<=[\w-]=)(?<!pass-pipeline=|-p=)(?:'[^']*'|"[^"]*")/g, (it) => "_".repeat(it.length));
  const found = NESTED.exec(masked);
  if (!found) return undefined;
  const close = closing(text, found.index + found[0].length - 1) ?? text.length;
  const quote = /^\s*['"]/.exec(/['"]/.test(found[0]) ? text.slice(close + 1) : "")?.[0] ?? "";
  const start = found.index + found[0].search(/[a-z][\w.]*\s*\($/);
  return { flagStart: found.index, start, close, flagEnd: close + 1 + quote.length };
}

/** Splits as a shell would, and takes a bare word for a pass. */
function splitFlags(text: string): string[] {
  const words = (text.match(/(?:[^\s'"]|'[^']*'?|"[^"]*"?)+/g) ?? []).map((it) =>
    it.replace(/'([^']*)'?|"([^"]*)"?/g, "$1$2"),
  );
  return words.map((word, index) =>
    /^[a-z][\w-]*(=|$)/.test(word) && !/^--?mlir-print-ir-(before|after)$/.test(words[index - 1] ?? "")
      ? `--${word}`
      : word,
  );
}

export function flagsOf(text: string): string[] {
  const nested = findNested(text);
  if (!nested) return splitFlags(text);
  return [
    ...splitFlags(text.slice(0, nested.flagStart)),
    `--pass-pipeline=${text.slice(nested.start, nested.close + 1)}`,
    ...splitFlags(text.slice(nested.flagEnd)),
  ];
}

/** Adds a pass after the others. `opt` takes no flag of a pass beside a nested pipeline, so there it goes inside. */
export function withPass(text: string, pass: string): string {
  const nested = findNested(text);
  if (!nested) return `${text.trim()} --${pass}`.trim();
  const before = text.slice(0, nested.close).trimEnd();
  return `${before}${/[(,]$/.test(before) ? "" : ", "}${pass}${text.slice(nested.close)}`;
}
