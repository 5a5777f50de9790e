/** A result with two dimensions as a picture. */

import { type Tensor, values } from "../../src/marlstone.js";
import { formatNumber } from "../numbers.js";
import type { Picture } from "../protocol.js";

/** A larger picture is thinned out. */
const MAX_SIDE = 2048;
/** From the least value to the greatest. The page's legend has the same stops. */
const PALETTE = [
  [11, 14, 38],
  [35, 55, 128],
  [38, 141, 168],
  [244, 226, 178],
  [238, 138, 54],
  [255, 250, 240],
];

export function pictureOf(tensor: Tensor): Picture | undefined {
  const sides = tensor.shape.filter((size) => size !== 1);
  const isFlat = sides.length === 2 || (sides.length === 3 && sides[2] === 3);
  return isFlat && tensor.data.length > 0 && !tensor.type.startsWith("complex") ? paint(tensor, sides) : undefined;
}

/** Three channels are red, green and blue, and one goes through the palette. Either way the range is that of the values. */
function paint(tensor: Tensor, [height = 0, width = 0, channels]: number[]): Picture {
  const numbers = values(tensor);
  let [least, greatest]: [number | bigint, number | bigint] = [Infinity, -Infinity];
  for (const value of numbers) {
    if (!Number.isFinite(Number(value))) continue;
    if (value < least) least = value;
    if (value > greatest) greatest = value;
  }
  const [start, span] = [Number(least), Number(greatest) - Number(least)];
  const level = (index: number) => Math.min(Math.max((Number(numbers[index]) - start) / span || 0, 0), 1);
  const pixels = new ImageData(Math.min(width, MAX_SIDE), Math.min(height, MAX_SIDE));
  for (let pixel = 0; pixel < pixels.width * pixels.height; pixel++) {
    const [row, column] = [Math.floor(pixel / pixels.width), pixel % pixels.width];
    const index = Math.floor((row * height) / pixels.height) * width + Math.floor((column * width) / pixels.width);
    for (let channel = 0; channel < 3; channel++) {
      pixels.data[4 * pixel + channel] = channels ? 255 * level(3 * index + channel) : shade(level(index), channel);
    }
    pixels.data[4 * pixel + 3] = 255;
  }
  return channels || least > greatest
    ? { pixels }
    : { pixels, range: [formatNumber(least, tensor.type), formatNumber(greatest, tensor.type)] };
}

function shade(level: number, channel: number): number {
  const position = level * (PALETTE.length - 1);
  const [lower, upper] = [PALETTE[Math.floor(position)]![channel]!, PALETTE[Math.ceil(position)]![channel]!];
  return lower + (upper - lower) * (position % 1);
}
