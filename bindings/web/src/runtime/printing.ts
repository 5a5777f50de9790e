/** Vectors and memrefs as mlir-runner prints them. */

import { type Tensor, values } from "../tensor.js";
import type { IntegerStyle } from "./manifest.js";
import type { Strided } from "./memory.js";

/** `( ( 1, 2 ), ( 3, 4 ) )` */
export function printVector(tensor: Tensor, style: IntegerStyle): string {
  return nested(tensor.shape, elements(tensor, style), ["( ", " )"], () => ", ");
}

export function printMemref({ base, offset, shape, strides }: Strided, copy: Tensor, isUnranked: boolean): string {
  const rank = shape.length;
  const header =
    `${isUnranked ? "Unranked Memref" : "Memref"} base@ = 0x${base.toString(16)} rank = ${rank} offset = ${offset} ` +
    `sizes = [${shape.join(", ")}] strides = [${strides.join(", ")}] data = \n`;
  // Rows start new lines, and the elements of a row are spaced by the rank.
  const separator = (inner: number) => (inner === 0 ? `, ${" ".repeat(rank)}` : `, \n${" ".repeat(rank - inner)}`);
  return `${header}${nested(rank === 0 ? [1] : shape, elements(copy, "stored"), ["[", "]"], separator)}\n`;
}

/** `separator` gets the number of dimensions inside the items that it separates. */
function nested(
  shape: number[],
  items: string[],
  [open, close]: [string, string],
  separator: (inner: number) => string,
): string {
  let next = 0;
  const print = (axis: number): string => {
    if (axis === shape.length) return items[next++]!;
    return (
      open +
      Array.from({ length: shape[axis]! }, () => print(axis + 1)).join(separator(shape.length - axis - 1)) +
      close
    );
  };
  return print(0);
}

function elements(tensor: Tensor, style: IntegerStyle): string[] {
  const print = (number: number | bigint): string => {
    if (!/^u?i/.test(tensor.type)) return general(Number(number));
    if (style === "stored" || tensor.type === "i1" || tensor.type.startsWith("u")) return String(number);
    return String(style === "unsigned" ? BigInt.asUintN(64, BigInt(number)) : BigInt.asIntN(style, BigInt(number)));
  };
  const numbers = Array.from<number | bigint, string>(values(tensor), print);
  if (!tensor.type.startsWith("complex")) return numbers;
  return Array.from({ length: numbers.length / 2 }, (_, index) => `(${numbers[2 * index]},${numbers[2 * index + 1]})`);
}

/** C's `%g`: six significant digits, without trailing zeros. */
function general(number: number): string {
  if (number < 0 || Object.is(number, -0)) return `-${general(-number)}`;
  if (!Number.isFinite(number)) return Number.isNaN(number) ? "nan" : "inf";
  // C rounds a tie to the even digit, and JavaScript rounds it up.
  const rounded = Number(number.toExponential(40).replace(/(?<=^\d\.\d{4}[02468])50*(?=e)/, "")).toExponential(5);
  const [digits, exponent] = rounded.split("e").map(Number) as [number, number];
  if (exponent >= -4 && exponent < 6) return String(Number(rounded));
  return `${digits}e${exponent < 0 ? "-" : "+"}${String(Math.abs(exponent)).padStart(2, "0")}`;
}
