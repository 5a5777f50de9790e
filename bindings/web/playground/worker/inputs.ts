/** Arguments from the text of their fields: `[SHAPE =] numbers | iota | random[(SEED)]`, or the name of a file. */

import { type ElementType, type Parameter, type Scalar, type Tensor, tensor, values } from "../../src/marlstone.js";
import { elementCount, partCount } from "../../src/tensor.js";
import { readNpy } from "../npy.js";
import { formatType } from "../numbers.js";

const MAX_ELEMENTS = 1 << 24;

const isInteger = (type: ElementType) => /^u?i/.test(type);
const spell = (shape: number[]) => shape.join("x") || "a scalar";

export async function readInput(text: string, parameter: Parameter, files: readonly File[]): Promise<Tensor> {
  const { type, shape: fixed } = parameter;
  if (!type) throw new Error("JavaScript has no form of its type");
  const file = files.find(({ name }) => name === text || name === text.trim());
  if (!file && /\.npy\s*$/i.test(text)) throw new Error(`${text.trim()} is not open; a link carries no files`);
  const input = file ? converted(readNpy(new Uint8Array(await file.arrayBuffer())), type) : parse(text, type, fixed);
  const fits =
    fixed?.length === input.shape.length &&
    fixed.every((size, axis) => (size ?? input.shape[axis]) === input.shape[axis]);
  if (fixed && !fits) throw new Error(`it is ${spell(input.shape)}, which does not fit ${parameter.text}`);
  return input;
}

/** NumPy's defaults are 64 bits wide, so a file's numbers are converted as if they had been typed. */
function converted(array: Tensor, type: ElementType): Tensor {
  if (array.type === type) return array;
  if (partCount(array.type) !== partCount(type)) throw new Error(`it holds ${formatType(array)}, and not ${type}`);
  checkedCount(array.shape, type);
  return tensor(type, array.shape, Array.from<Scalar>(values(array)));
}

/** How many numbers a shape holds. */
function checkedCount(shape: number[], type: ElementType): number {
  const count = elementCount(shape) * partCount(type);
  if (count > MAX_ELEMENTS) throw new Error(`it may have at most ${MAX_ELEMENTS} numbers here`);
  return count;
}

function parse(text: string, type: ElementType, fixed: Parameter["shape"]): Tensor {
  const [, sizes, contents = ""] = /^(?:([^=]*)=)?(.*)$/s.exec(text) ?? [];
  const stated = sizes === undefined ? undefined : readShape(sizes, type);
  const known = stated ?? (fixed?.every((size) => size !== null) ? fixed : undefined);

  const next = sequence(contents.trim(), type);
  if (next) {
    if (!known) throw new Error(`it needs a shape, as in ${exampleShape(fixed)} = ${contents.trim()}`);
    return tensor(type, known, Array.from({ length: checkedCount(known, type) }, next));
  }

  const { numbers, nesting } = readList(contents, type);
  const nested = nesting.length > 1 ? shapeOfNesting(nesting, type, (known ?? fixed)?.length) : undefined;
  if (nested && stated && spell(nested) !== spell(stated)) {
    throw new Error(`its brackets make it ${spell(nested)}, and not ${spell(stated)}`);
  }
  const shape = nested ?? known ?? inferShape(fixed, numbers.length / partCount(type));
  const count = checkedCount(shape, type);
  if (numbers.length !== 1 && numbers.length !== count)
    throw new Error(`it has ${numbers.length} numbers, not ${count}`);
  return tensor(type, shape, numbers.length === 1 ? Array<Scalar>(count).fill(numbers[0]!) : numbers);
}

/** `2x3` or `2 × 3`. As on the command line, the element type may follow. */
function readShape(text: string, type: ElementType): number[] {
  const spelled = text.trim().replace(/^(?:tensor|memref)<(.*)>$/, "$1");
  const [, sizes = "", element] = /^(.*?)[x×\s]*(index|complex<\w+>|(?:[su]?i|b?f)\d+)?$/.exec(spelled)!;
  const words = sizes === "" ? [] : sizes.split(/[xX×*]/).map((word) => word.trim());
  if (!words.every((word) => /^\d+$/.test(word)) || (!element && /[x×]$/.test(spelled))) {
    throw new Error(`\`${text.trim()}\` is not a shape, such as 2x3`);
  }
  // The widths of integers are not compared, since `index` and odd widths travel as other types.
  if (element && element !== type && !(isInteger(type) && /^[su]?i/.test(element))) {
    throw new Error(`its elements are ${type}, and not ${element}`);
  }
  return words.map(Number);
}

function exampleShape(fixed: Parameter["shape"]): string {
  return spell((fixed ?? [null, null]).map((size) => size ?? 2));
}

/** A flat list decides one open size. */
function inferShape(fixed: Parameter["shape"], count: number): number[] {
  const sizes = fixed ?? [null];
  const known = sizes.filter((size) => size !== null);
  const open = count && count / elementCount(known);
  if (sizes.length - known.length > 1 || !Number.isInteger(open)) {
    throw new Error(`it needs brackets for its rows, or a shape first, as in ${exampleShape(fixed)} = 1`);
  }
  return sizes.map((size) => size ?? open);
}

/** The two parts of a complex element may have brackets of their own. */
function shapeOfNesting(nesting: number[], type: ElementType, rank: number | undefined): number[] {
  const [outer, last] = [nesting.slice(0, -1), nesting.at(-1)!];
  if (partCount(type) === 1) return nesting;
  if (last % 2 !== 0) throw new Error("each of its elements needs two numbers");
  return last === 2 && nesting.length !== rank ? outer : [...outer, last / 2];
}

/** What gives the elements of `iota` or `random`. */
function sequence(text: string, type: ElementType): ((_: unknown, index: number) => number) | undefined {
  if (text === "iota") return (_, index) => index;
  const random = /^random\s*(?:\(\s*(\d*)\s*\))?$/.exec(text);
  if (!random) return undefined;
  const next = generator(Number(random[1] ?? 0));
  return () => (isInteger(type) ? Math.floor(next() * (type === "i1" ? 2 : 10)) : 2 * next() - 1);
}

/** The numbers of a list, and its length at each depth of its brackets. Rows may come without the outer pair. */
function readList(text: string, type: ElementType): { numbers: Scalar[]; nesting: number[] } {
  const words = text.match(/[[\]]|[^\s,()[\]]+/g);
  if (!words) throw new Error("it is empty");
  const [numbers, lengths, open] = [[] as Scalar[], [] as number[], [0]];
  let numberDepth: number | undefined;
  for (const word of words) {
    if (word === "]") {
      const length = open.pop()!;
      if (open.length === 0) throw new Error("it has a `]` too many");
      if ((lengths[open.length] ??= length) !== length) throw new Error("its rows differ in length");
      continue;
    }
    open[open.length - 1]! += 1;
    if (word === "[") open.push(0);
    else if ((numberDepth ??= open.length) !== open.length) throw new Error("its rows differ in depth");
    else numbers.push(readNumber(word, type));
  }
  if (open.length > 1) throw new Error("it lacks a `]`");
  lengths[0] = open[0]!;
  if (numberDepth !== undefined && numberDepth !== lengths.length) throw new Error("its rows differ in depth");
  return { numbers, nesting: lengths[0] === 1 ? lengths.slice(1) : lengths };
}

const WORDS = new Map<string, Scalar>([
  ["true", true],
  ["false", false],
  ["nan", NaN],
  ["inf", Infinity],
  ["-inf", -Infinity],
]);

function readNumber(typed: string, type: ElementType): Scalar {
  const word = typed.replaceAll("−", "-");
  if (isInteger(type) && /^(?:[-+]?\d+|0x[\da-f]+)$/i.test(word)) return BigInt(word);
  const known = WORDS.get(word.toLowerCase());
  if (known === undefined && Number.isNaN(Number(word))) throw new Error(`\`${typed}\` is not a number`);
  return known ?? Number(word);
}

/** Numbers from 0 up to 1 that depend only on the seed, so that a link shows everyone the same. */
function generator(seed: number): () => number {
  let state = Math.imul(seed + 1, 0x9e3779b9);
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) | 0;
    return (Math.imul(state ^ (state >>> 15), 0x85ebca6b) >>> 0) / 2 ** 32;
  };
}
