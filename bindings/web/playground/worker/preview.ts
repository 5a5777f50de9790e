/** A result as a few numbers and, if it has two dimensions, as a picture. */

import { type Tensor, values } from "../../src/marlstone.js";
import type { Preview } from "../protocol.js";

const MAX_SHOWN = 8;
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

export function preview(tensor: Tensor): Preview {
  const [numbers, parts] = [values(tensor), tensor.type.startsWith("complex") ? 2 : 1];
  const sides = tensor.shape.filter((size) => size !== 1);
  const hasPicture =
    numbers.length > 0 && parts === 1 && (sides.length === 2 || (sides.length === 3 && sides[2] === 3));
  const element = (index: number) =>
    Array.from({ length: parts }, (_, part) => short(numbers[parts * index + part]!, tensor)).join(", ");

  const columns = tensor.shape.at(-1) ?? 1;
  const rows = firstFew(numbers.length / parts / columns || 0, hasPicture ? 4 : MAX_SHOWN, ["⋮"], (row) =>
    firstFew(columns, MAX_SHOWN, "…", (column) => element(row * columns + column)),
  );
  return { type: [...tensor.shape, tensor.type].join("×"), rows, ...(hasPicture && { picture: paint(tensor, sides) }) };
}

function firstFew<T>(count: number, most: number, ellipsis: T, make: (index: number) => T): T[] {
  return Array.from({ length: Math.min(count, most + 1) }, (_, index) =>
    index === most && count > most + 1 ? ellipsis : make(index),
  );
}

function short(number: number | bigint, { type }: Tensor): string {
  return /^u?i/.test(type) ? String(number) : String(Number(Number(number).toPrecision(6)));
}

/** Three channels are red, green and blue, and one goes through the palette. Either way the range is that of the values. */
function paint(tensor: Tensor, [height = 0, width = 0, channels]: number[]): NonNullable<Preview["picture"]> {
  const numbers = values(tensor);
  let [least, greatest] = [Infinity, -Infinity];
  for (const value of numbers) {
    if (Number.isFinite(Number(value)))
      [least, greatest] = [Math.min(least, Number(value)), Math.max(greatest, Number(value))];
  }
  const level = (index: number) => Math.min(Math.max((Number(numbers[index]) - least) / (greatest - least) || 0, 0), 1);
  const pixels = new ImageData(Math.min(width, MAX_SIDE), Math.min(height, MAX_SIDE));
  for (let pixel = 0; pixel < pixels.width * pixels.height; pixel++) {
    const [row, column] = [Math.floor(pixel / pixels.width), pixel % pixels.width];
    const index = Math.floor((row * height) / pixels.height) * width + Math.floor((column * width) / pixels.width);
    for (let channel = 0; channel < 3; channel++) {
      pixels.data[4 * pixel + channel] = channels ? 255 * level(3 * index + channel) : shade(level(index), channel);
    }
    pixels.data[4 * pixel + 3] = 255;
  }
  return channels || least > greatest ? { pixels } : { pixels, range: [short(least, tensor), short(greatest, tensor)] };
}

function shade(level: number, channel: number): number {
  const position = level * (PALETTE.length - 1);
  const [lower, upper] = [PALETTE[Math.floor(position)]![channel]!, PALETTE[Math.ceil(position)]![channel]!];
  return lower + (upper - lower) * (position % 1);
}
