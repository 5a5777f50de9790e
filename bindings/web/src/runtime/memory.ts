/** How values lie in a module's memory, as docs/wasm.md specifies it. */

import { failure } from "../errors.js";
import { type ElementType, type Tensor, bytesOf, elementBytes, elementCount, zeros } from "../tensor.js";
import type { Layout } from "./manifest.js";

const WORD = 8;
const UNRANKED_ROOM = 8;

/** An array somewhere in the allocation at `base`. Its offset and strides count elements. */
export interface Strided {
  type: ElementType;
  width: number | undefined;
  base: number;
  offset: number;
  shape: number[];
  strides: number[];
}

export interface Exports {
  memory: WebAssembly.Memory;
  allocate(bytes: number): number;
  reset(): void;
}

function byteCount({ form, type, shape }: Layout): number {
  if (form === "numbers") return Math.ceil((elementCount(shape as number[]) * elementBytes(type)) / WORD) * WORD;
  return WORD * (shape ? 3 + 2 * shape.length : 4 + 2 * UNRANKED_ROOM);
}

/** Row-major where `fixed` leaves a choice. */
function stridesFor(shape: number[], fixed: (number | null)[] = []): number[] {
  const strides: number[] = [];
  shape.reduceRight((extent, size, axis) => {
    const stride = (strides[axis] = fixed[axis] ?? extent);
    return extent + Math.abs(stride) * (Math.max(size, 1) - 1);
  }, 1);
  return strides;
}

/** Visits each stretch of adjacent elements, in row-major order, with its address and length in bytes. */
function forEachRun(
  { type, base, offset, shape, strides }: Strided,
  visit: (start: number, length: number) => void,
): void {
  let [rank, run] = [shape.length, 1];
  while (rank > 0 && (strides[rank - 1] === run || shape[rank - 1] === 1)) run *= shape[--rank]!;
  const descend = (axis: number, start: number): void => {
    if (axis === rank) return visit(base + start * elementBytes(type), run * elementBytes(type));
    for (let index = 0; index < shape[axis]!; index++) descend(axis + 1, start + index * strides[axis]!);
  };
  if (elementCount(shape) > 0) descend(0, offset);
}

/** Gives integers of an odd width their values as elements. The module leaves the bits above that width open. */
function extend({ type, data }: Tensor, width: number): void {
  const isSigned = type.startsWith("i") && width > 1;
  for (let index = 0; index < data.length; index++) {
    const stored = data[index]!;
    const value = isSigned ? BigInt.asIntN(width, BigInt(stored)) : BigInt.asUintN(width, BigInt(stored));
    data[index] = typeof stored === "bigint" ? value : Number(value);
  }
}

/** Views of the memory are made afresh, since any allocation may replace its buffer. */
export class Memory {
  constructor(private readonly exports: Exports) {}

  private allocate(bytes: number): number {
    const address = bytes < 2 ** 32 ? this.exports.allocate(bytes) >>> 0 : 0;
    if (address === 0) throw failure(`no memory for ${bytes} bytes`);
    return address;
  }

  /** The address of room for a list of values. */
  roomFor(layouts: Layout[]): number {
    return this.allocate(layouts.reduce((bytes, layout) => bytes + byteCount(layout), 0));
  }

  words(address: number, count: number): BigInt64Array {
    return new BigInt64Array(this.exports.memory.buffer, address, count);
  }

  /** Lays out a list of values, which fit their layouts. */
  write(address: number, layouts: Layout[], tensors: Tensor[]): Strided[] {
    return layouts.map((layout, index) => {
      const { type, shape, data } = tensors[index]!;
      const array = {
        type,
        width: layout.width,
        shape,
        base: address,
        offset: layout.offset ?? 0,
        strides: stridesFor(shape, layout.strides),
      };
      if (layout.form !== "numbers") this.describe(address, layout, array);
      const target = new Uint8Array(this.exports.memory.buffer);
      // The module reads only the lowest bit of an i1.
      const bytes = type === "i1" ? bytesOf(data).map((byte) => Number(byte !== 0)) : bytesOf(data);
      let source = 0;
      forEachRun(array, (start, length) => target.set(bytes.subarray(source, (source += length)), start));
      address += byteCount(layout);
      return array;
    });
  }

  /** Allocates the array, and writes its descriptor. */
  private describe(address: number, layout: Layout, array: Strided): void {
    const { type, offset, shape, strides } = array;
    const reaches = strides.map((stride, axis) => stride * (Math.max(shape[axis]!, 1) - 1));
    const end = (pick: typeof Math.min) => reaches.reduce((sum, reach) => sum + pick(reach, 0), offset);
    if (elementCount(shape) > 0 && end(Math.min) < 0) throw failure(`nothing fits the layout of ${layout.text}`);
    const length = elementCount(shape) > 0 ? (end(Math.max) + 1) * elementBytes(type) : 0;
    array.base = this.allocate(length);
    const padding = layout.shape ? [] : Array<number>(UNRANKED_ROOM - shape.length).fill(0);
    const words = [
      ...(layout.shape ? [] : [shape.length]),
      array.base,
      length,
      offset,
      ...shape,
      ...padding,
      ...strides,
      ...padding,
    ];
    this.words(address, words.length).set(words.map(BigInt));
  }

  /** Where each of a list of values has its elements. */
  locate(address: number, layouts: Layout[]): Strided[] {
    return layouts.map((layout) => {
      const { type, width } = layout;
      const start = address;
      address += byteCount(layout);
      if (layout.form === "numbers") {
        const shape = [...(layout.shape as number[])];
        return { type, width, base: start, offset: 0, shape, strides: stridesFor(shape) };
      }
      const words = Array.from(this.words(start, byteCount(layout) / WORD), Number);
      const [rank, room] = layout.shape ? [layout.shape.length, layout.shape.length] : [words.shift()!, UNRANKED_ROOM];
      const [shape, strides] = [words.slice(3, 3 + rank), words.slice(3 + room, 3 + room + rank)];
      return { type, width, base: words[0]!, offset: words[2]!, shape, strides };
    });
  }

  /** A row-major copy. */
  read(array: Strided, into: Tensor = zeros(array.type, array.shape)): Tensor {
    const [source, target] = [new Uint8Array(this.exports.memory.buffer), bytesOf(into.data)];
    let filled = 0;
    forEachRun(array, (start, length) => {
      target.set(source.subarray(start, start + length), filled);
      filled += length;
    });
    if (array.width !== undefined) extend(into, array.width);
    return into;
  }
}
