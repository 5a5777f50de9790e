/** The data that goes into and comes out of compiled functions. */

import { failure, messageOf } from "./errors.js";
import { BF16, F16, decodeHalf, encodeHalf } from "./halves.js";

/** `f16` and `bf16` are held as their bits, and a complex element as two numbers. */
const ARRAYS = {
  i1: Uint8Array,
  i8: Int8Array,
  i16: Int16Array,
  i32: Int32Array,
  i64: BigInt64Array,
  ui8: Uint8Array,
  ui16: Uint16Array,
  ui32: Uint32Array,
  ui64: BigUint64Array,
  f16: Uint16Array,
  bf16: Uint16Array,
  f32: Float32Array,
  f64: Float64Array,
  "complex<f32>": Float32Array,
  "complex<f64>": Float64Array,
};

/** `index` is `i64`, and an integer of an odd width takes the next size up. */
export type ElementType = keyof typeof ARRAYS;

export type TypedArray =
  | Int8Array
  | Int16Array
  | Int32Array
  | BigInt64Array
  | Uint8Array
  | Uint16Array
  | Uint32Array
  | BigUint64Array
  | Float32Array
  | Float64Array;

/** An array in row-major order. A scalar has an empty shape. */
export interface Tensor {
  type: ElementType;
  shape: number[];
  data: TypedArray;
}

export type Scalar = number | bigint | boolean;

/**
 * A typed array must be that of the element type; plain numbers are converted.
 * The shape may be left out where the parameter's type and the length decide it.
 */
export type Input =
  Scalar | Scalar[] | TypedArray | { type?: ElementType; shape: number[]; data: Scalar[] | TypedArray };

/** The type of an argument or result. */
export interface Parameter {
  /** As the source wrote it. */
  text: string;
  /** `null` if JavaScript cannot exchange it. */
  type: ElementType | null;
  /** `null` where any size, or any rank, will do. */
  shape: (number | null)[] | null;
}

const MAX_UNRANKED_RANK = 8;

export const halfFormat = (type: ElementType) => (type === "f16" ? F16 : type === "bf16" ? BF16 : undefined);
export const partCount = (type: ElementType) => (type.startsWith("complex") ? 2 : 1);
/** MLIR's integers are signless, so either sign will do for them. */
const accepted = (type: ElementType) => (`u${type}` in ARRAYS ? [type, `u${type}` as ElementType] : [type]);

export const elementCount = (shape: number[]): number => shape.reduce((count, size) => count * size, 1);
export const elementBytes = (type: ElementType): number => ARRAYS[type].BYTES_PER_ELEMENT * partCount(type);
export const bytesOf = (data: TypedArray): Uint8Array => new Uint8Array(data.buffer, data.byteOffset, data.byteLength);

export function zeros(type: ElementType, shape: number[]): Tensor {
  return { type, shape, data: new ARRAYS[type](elementCount(shape) * partCount(type)) };
}

/** Converts plain numbers once, where a call would each time. */
export function tensor(type: ElementType, shape: number[], data: Scalar[] | TypedArray): Tensor {
  if (!Object.hasOwn(ARRAYS, type)) throw failure(`${type} is not an element type`);
  return conform([{ shape, data }], [{ text: [...shape, type].join("x"), type, shape }], () => "the data")[0]!;
}

/** The value of each element, which for `f16` and `bf16` is not what `data` holds. */
export function values({ type, data }: Tensor): TypedArray {
  const format = halfFormat(type);
  return format ? Float32Array.from(data as Uint16Array, (bits) => decodeHalf(bits, format)) : data;
}

/** Checks inputs against parameters. `subject` names the one at an index, for a message. */
export function conform(inputs: Input[], parameters: Parameter[], subject: (index: number) => string): Tensor[] {
  return parameters.map((parameter, index) => {
    try {
      return conformOne(inputs[index], parameter);
    } catch (thrown) {
      throw failure(`${subject(index)} must be ${parameter.text}, but ${messageOf(thrown)}`);
    }
  });
}

export function checkCount(name: string, inputs: unknown[], parameters: Parameter[]): void {
  if (!Array.isArray(inputs)) throw failure("the inputs must be an array, with an entry for each argument");
  if (inputs.length !== parameters.length) {
    const list = parameters.map((parameter) => parameter.text).join(", ");
    throw failure(`@${name} takes ${parameters.length} arguments (${list}), but got ${inputs.length}`);
  }
}

export function conformArguments(name: string, inputs: Input[], parameters: Parameter[]): Tensor[] {
  checkCount(name, inputs, parameters);
  return conform(inputs, parameters, (index) => `argument ${index} of @${name}`);
}

function conformOne(input: Input | undefined, { type, shape: fixed }: Parameter): Tensor {
  if (!type) throw new Error("JavaScript has no form of that");
  const shaped = typeof input === "object" && input !== null && "data" in input ? input : undefined;
  if (shaped?.type && !accepted(type).includes(shaped.type)) throw new Error(`holds ${shaped.type}`);
  const given: unknown = shaped ? shaped.data : input;
  const data = ArrayBuffer.isView(given)
    ? (given as TypedArray)
    : convert(Array.isArray(given) ? given : [given], type);
  // By name, since it may come from another realm, or be Node's Buffer.
  const kind = data[Symbol.toStringTag];
  if (!accepted(type).some((it) => ARRAYS[it].name === kind))
    throw new Error(`is a ${kind}, not a ${ARRAYS[type].name}`);

  const count = data.length / partCount(type);
  const shape = shaped ? shaped.shape : inferShape(fixed, count);
  if (!Array.isArray(shape) || !shape.every((size) => Number.isSafeInteger(size) && size >= 0)) {
    throw new Error(shaped ? "its shape is not a list of sizes" : `has ${count} elements`);
  }
  const fits = fixed
    ? fixed.length === shape.length && fixed.every((size, axis) => size === null || size === shape[axis])
    : shape.length <= MAX_UNRANKED_RANK;
  if (!fits) throw new Error(`has the shape [${shape.join(", ")}]`);
  if (count !== elementCount(shape)) throw new Error(`has ${count} elements, not ${elementCount(shape)}`);
  return { type, shape, data };
}

function inferShape(fixed: Parameter["shape"], count: number): number[] {
  const known = fixed?.filter((size) => size !== null);
  if (!fixed || !known || fixed.length - known.length > 1)
    throw new Error("comes without its shape: pass { shape, data }");
  return fixed.map((size) => size ?? (count && count / elementCount(known)));
}

function convert(numbers: unknown[], type: ElementType): TypedArray {
  const [format, isInteger] = [halfFormat(type), /^u?i/.test(type)];
  const bits = type === "i1" ? 1 : 8 * ARRAYS[type].BYTES_PER_ELEMENT;
  const [least, end] = [accepted(type).length > 1 ? -(2n ** BigInt(bits - 1)) : 0n, 2n ** BigInt(bits)];
  const data = new ARRAYS[type](numbers.length);
  for (const [index, number] of numbers.entries()) {
    if (typeof number !== "number" && typeof number !== "bigint" && typeof number !== "boolean") {
      throw new Error(`holds ${Array.isArray(number) ? "a nested array" : String(number)}, which is not a number`);
    }
    if (isInteger && (!Number.isInteger(Number(number)) || BigInt(number) < least || BigInt(number) >= end)) {
      throw new Error(`${number} is not a value of ${type}`);
    }
    data[index] =
      isInteger && bits === 64 ? BigInt(number) : format ? encodeHalf(Number(number), format) : Number(number);
  }
  return data;
}
