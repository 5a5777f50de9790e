/** Numbers as text that never claims a value which the tensor does not hold. */

import { decodeHalf, encodeHalf } from "../src/halves.js";
import { type ElementType, type Tensor, halfFormat } from "../src/tensor.js";

/** These many tell any two doubles apart. */
const MOST_DIGITS = 17;

function nearest(number: number, type: ElementType): number {
  const format = halfFormat(type);
  if (format) return decodeHalf(encodeHalf(number, format), format);
  return type.includes("f32") ? Math.fround(number) : number;
}

/** A whole number in full, or with an exponent if it is huge. Any other has the fewest digits that read back as it. */
export function formatNumber(number: number | bigint, type: ElementType): string {
  if (typeof number === "bigint") return String(number);
  if (Number.isNaN(number)) return "nan";
  if (!Number.isFinite(number)) return number < 0 ? "-inf" : "inf";
  if (Number.isSafeInteger(number)) return Object.is(number, -0) ? "-0" : String(number);
  let digits = 1;
  while (digits < MOST_DIGITS && nearest(Number(number.toPrecision(digits)), type) !== number) digits += 1;
  const shortest = Number(number.toPrecision(digits));
  return Number.isInteger(number) ? shortest.toExponential() : String(shortest);
}

/** The element at a position in row-major order. */
export function formatElement({ type, data }: Tensor, index: number): string {
  if (type.startsWith("complex")) {
    return `(${formatNumber(data[2 * index]!, type)}, ${formatNumber(data[2 * index + 1]!, type)})`;
  }
  const format = halfFormat(type);
  return formatNumber(format ? decodeHalf(Number(data[index]), format) : data[index]!, type);
}

export function formatType({ type, shape }: Pick<Tensor, "type" | "shape">): string {
  return [...shape, type].join("×");
}
