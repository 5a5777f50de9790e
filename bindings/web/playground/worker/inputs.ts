/** Arguments from the text of their fields: `[SHAPE =] numbers | iota | random[(SEED)]`. */

import { type Parameter, type Scalar, type Tensor, tensor } from "../../src/marlstone.js";

const MAX_ELEMENTS = 1 << 24;

export function readInput(text: string, { type, shape: fixed }: Parameter): Tensor {
  if (!type) throw new Error("JavaScript has no form of its type");
  const [, sizes, contents = ""] = /^(?:([^=]*)=)?(.*)$/s.exec(text) ?? [];
  // The command line's literals also name the element type.
  const shape =
    sizes
      ?.split("x")
      .filter((size) => /^\s*\d+\s*$/.test(size))
      .map(Number) ?? fixed;
  if (!shape?.every((size) => size !== null)) throw new Error("it needs a shape, as in 2x3 = random");
  const count = shape.reduce((product, size) => product * size, type.startsWith("complex") ? 2 : 1);
  if (count > MAX_ELEMENTS) throw new Error(`it may have at most ${MAX_ELEMENTS} numbers here`);

  const [isInteger, random] = [/^u?i/.test(type), /^\s*random\s*(?:\(\s*(\d+)\s*\))?\s*$/.exec(contents)];
  if (random) {
    const next = generator(Number(random[1] ?? 0));
    const draw = () => (isInteger ? Math.floor(next() * (type === "i1" ? 2 : 10)) : 2 * next() - 1);
    return tensor(type, shape, Array.from({ length: count }, draw));
  }
  if (contents.trim() === "iota")
    return tensor(
      type,
      shape,
      Array.from({ length: count }, (_, index) => index),
    );
  const numbers = contents
    .split(/[\s,[\]]+/)
    .filter(Boolean)
    .map((word) => readNumber(word, isInteger));
  return tensor(type, shape, numbers.length === 1 ? Array<Scalar>(count).fill(numbers[0]!) : numbers);
}

const WORDS = new Map<string, Scalar>([
  ["true", true],
  ["false", false],
  ["nan", NaN],
  ["inf", Infinity],
  ["-inf", -Infinity],
]);

function readNumber(word: string, isInteger: boolean): Scalar {
  if (isInteger && /^-?\d+$/.test(word)) return BigInt(word);
  const known = WORDS.get(word.toLowerCase());
  if (known === undefined && Number.isNaN(Number(word))) throw new Error(`\`${word}\` is not a number`);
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
