/** What a pass changed. Values are numbered afresh after each, so a line that differs only in that counts as kept. */

import { diffArrays } from "diff";
import type { Step } from "../../src/marlstone.js";
import type { Diff, DiffLine } from "../protocol.js";

/** Unchanged lines that stay visible beside a change. */
const CONTEXT = 3;
const MAX_LINES = 2000;
const NUMBERED = /%(?:arg)?\d+\b/g;

export function compare({ pass, before, after }: Step): Diff {
  const symbol = /^[\w.]+ (?:\w+ )?(@[^\s(]+)/.exec(before)?.[1];
  const title = symbol ? `${pass} ${symbol}` : pass;
  if (before === after) return { title, lines: [] };
  const lines = align(before.trimEnd().split("\n"), after.trimEnd().split("\n"));
  return { title, lines: abridge(withoutDistantLines(lines), MAX_LINES, 0) };
}

function align(old: string[], fresh: string[]): DiffLine[] {
  const skeleton = (line: string) => line.replace(NUMBERED, "%");
  const whole = [
    { added: false, removed: true, count: old.length },
    { added: true, removed: false, count: fresh.length },
  ];
  const runs = diffArrays(old.map(skeleton), fresh.map(skeleton), { timeout: 500 }) ?? whole;
  const [olds, freshes, renamed] = [old.values(), fresh.values(), new Map<string, string | undefined>()];
  const lines: DiffLine[] = [];
  for (const { added, removed, count } of runs) {
    for (let index = 0; index < count; index++) {
      const [from, to] = [added ? undefined : olds.next().value, removed ? undefined : freshes.next().value];
      const names = definitions(to ?? "");
      definitions(from ?? "").forEach((name, position) => renamed.set(name, names[position]));
      const isKept = to !== undefined && from?.replace(NUMBERED, (name) => renamed.get(name) ?? name) === to;
      if (from !== undefined && !isKept) lines.push({ kind: "removed", text: from });
      if (to !== undefined) lines.push({ kind: isKept ? "kept" : "added", text: to });
    }
  }
  return lines;
}

/** Results, loop variables and the arguments of blocks. */
function definitions(line: string): string[] {
  return line.match(/%(?:arg)?\d+(?=: |(?::\d+|, %\d+)* = )/g) ?? [];
}

function withoutDistantLines(lines: DiffLine[]): DiffLine[] {
  const runs: DiffLine[][] = [];
  for (const [index, line] of lines.entries()) {
    if (line.kind === lines[index - 1]?.kind) runs.at(-1)!.push(line);
    else runs.push([line]);
  }
  return runs.flatMap((run, index) =>
    run[0]!.kind === "kept" ? abridge(run, index > 0 ? CONTEXT : 0, index < runs.length - 1 ? CONTEXT : 0) : run,
  );
}

function abridge(lines: DiffLine[], head: number, tail: number): DiffLine[] {
  const hidden = lines.length - head - tail;
  if (hidden < CONTEXT) return lines;
  return [...lines.slice(0, head), { kind: "skipped", text: `${hidden} more lines` }, ...lines.slice(head + hidden)];
}
