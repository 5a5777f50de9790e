/** NumPy's `.npy` files. */

import { type ElementType, type Tensor, bytesOf, elementBytes, elementCount, zeros } from "../src/tensor.js";

export const NPY_MAGIC = "\x93NUMPY";
/** The elements start at a multiple of this. */
const ALIGNMENT = 64;
/** NumPy has no `bf16`, and saves that of `ml_dtypes` as two plain bytes. */
const CODES: Record<ElementType, string> = {
  i1: "b1",
  i8: "i1",
  i16: "i2",
  i32: "i4",
  i64: "i8",
  ui8: "u1",
  ui16: "u2",
  ui32: "u4",
  ui64: "u8",
  f16: "f2",
  bf16: "V2",
  f32: "f4",
  f64: "f8",
  "complex<f32>": "c8",
  "complex<f64>": "c16",
};

export const startsWith = (bytes: Uint8Array, magic: string): boolean =>
  String.fromCharCode(...bytes.subarray(0, magic.length)) === magic;

export function writeNpy({ type, shape, data }: Tensor): Uint8Array<ArrayBuffer> {
  const sizes = shape.map((size) => `${size},`).join(" ");
  const fields = `{'descr': '<${CODES[type]}', 'fortran_order': False, 'shape': (${sizes})}`;
  const headerStart = NPY_MAGIC.length + 4;
  const start = Math.ceil((headerStart + fields.length + 1) / ALIGNMENT) * ALIGNMENT;
  const file = new Uint8Array(start + data.byteLength);
  const head = `${NPY_MAGIC}\x01\0\0\0${fields}`.padEnd(start - 1) + "\n";
  file.set(Array.from(head, (character) => character.charCodeAt(0)));
  new DataView(file.buffer).setUint16(headerStart - 2, start - headerStart, true);
  file.set(bytesOf(data), start);
  return file;
}

export function readNpy(file: Uint8Array): Tensor {
  const { type, shape, isBigEndian, isColumnMajor, start } = readHeader(file);
  const [stored, expected] = [file.subarray(start), elementCount(shape) * elementBytes(type)];
  if (stored.length < expected) throw new Error(`it is cut short, with ${stored.length} of ${expected} bytes of data`);
  const tensor = zeros(type, shape);
  const bytes = bytesOf(tensor.data);
  if (isColumnMajor) transpose(stored, bytes, shape, elementBytes(type));
  else bytes.set(stored.subarray(0, expected));
  const width = tensor.data.BYTES_PER_ELEMENT;
  for (let at = 0; isBigEndian && at < expected; at += width) bytes.subarray(at, at + width).reverse();
  return tensor;
}

interface Header extends Omit<Tensor, "data"> {
  isBigEndian: boolean;
  isColumnMajor: boolean;
  /** Where the elements start. */
  start: number;
}

function readHeader(file: Uint8Array): Header {
  if (!startsWith(file, NPY_MAGIC) || file.length < 12) throw new Error("it is not a .npy file");
  const view = new DataView(file.buffer, file.byteOffset);
  const [from, length] = file[6] === 1 ? [10, view.getUint16(8, true)] : [12, view.getUint32(8, true)];
  const header = new TextDecoder().decode(file.subarray(from, from + length));
  const sizes = /'shape':\s*\(([\d\s,]*)\)/.exec(header)?.[1];
  if (sizes === undefined) throw new Error("its header is damaged");
  const [, order, code] = /'descr':\s*'([<>|=]?)([^']*)'/.exec(header) ?? [];
  const type = (Object.keys(CODES) as ElementType[]).find((it) => CODES[it] === code);
  if (!type) throw new Error(`its elements are ${code ?? "records"}, and not numbers of a known format`);
  return {
    type,
    shape: sizes.match(/\d+/g)?.map(Number) ?? [],
    isBigEndian: order === ">",
    isColumnMajor: /'fortran_order':\s*True/.test(header),
    start: from + length,
  };
}

/** Copies elements of `width` bytes from column-major to row-major order. */
function transpose(from: Uint8Array, to: Uint8Array, shape: number[], width: number): void {
  for (let index = 0; index < to.length / width; index++) {
    let [rest, stored] = [index, 0];
    for (let axis = shape.length - 1; axis >= 0; axis--) {
      stored = stored * shape[axis]! + (rest % shape[axis]!);
      rest = Math.floor(rest / shape[axis]!);
    }
    for (let byte = 0; byte < width; byte++) to[index * width + byte] = from[stored * width + byte]!;
  }
}
