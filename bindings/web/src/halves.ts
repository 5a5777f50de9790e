/** 16-bit floats, which not every engine has an array for. */

export interface Format {
  fractionBits: number;
  bias: number;
}

export const F16: Format = { fractionBits: 10, bias: 15 };
export const BF16: Format = { fractionBits: 7, bias: 127 };

const SIGN = 0x8000;
const infinity = ({ fractionBits, bias }: Format) => (2 * bias + 1) << fractionBits;

export function decodeHalf(bits: number, format: Format): number {
  const [magnitude, sign] = [bits & ~SIGN, bits & SIGN ? -1 : 1];
  if (magnitude >= infinity(format)) return magnitude > infinity(format) ? NaN : sign * Infinity;
  const exponent = Math.max(magnitude >> format.fractionBits, 1);
  const significand = magnitude - ((exponent - 1) << format.fractionBits);
  return sign * significand * 2 ** (exponent - format.bias - format.fractionBits);
}

/** The nearest, ties to even. */
export function encodeHalf(number: number, format: Format): number {
  if (Number.isNaN(number)) return infinity(format) | (1 << (format.fractionBits - 1));
  const [magnitude, sign] = [Math.abs(number), number < 0 || Object.is(number, -0) ? SIGN : 0];
  if (magnitude >= 2 ** (format.bias + 1)) return sign | infinity(format);
  const exponent = Math.max(Math.floor(Math.log2(magnitude)) + format.bias, 1);
  // At this magnitude a double's last bit is worth 1.
  const significand = magnitude * 2 ** (format.bias + format.fractionBits - exponent) + 2 ** 52 - 2 ** 52;
  return sign | (((exponent - 1) << format.fractionBits) + significand);
}
