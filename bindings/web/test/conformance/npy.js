// The .npy files of the conformance cases: little-endian, in C order.

import { readFileSync, writeFileSync } from "node:fs";

const TYPES = {
  b1: ["i1", Uint8Array],
  i1: ["i8", Int8Array],
  i2: ["i16", Int16Array],
  i4: ["i32", Int32Array],
  i8: ["i64", BigInt64Array],
  u1: ["ui8", Uint8Array],
  u2: ["ui16", Uint16Array],
  u4: ["ui32", Uint32Array],
  u8: ["ui64", BigUint64Array],
  f2: ["f16", Uint16Array],
  V2: ["bf16", Uint16Array],
  f4: ["f32", Float32Array],
  f8: ["f64", Float64Array],
  c8: ["complex<f32>", Float32Array],
  c16: ["complex<f64>", Float64Array],
};

export function readNpy(path) {
  const file = readFileSync(path);
  const start = 10 + file.readUInt16LE(8);
  const [, code, sizes] = /'[<|](\w+)'.*False.*\((.*)\)/.exec(file.toString("latin1", 10, start));
  const [type, Data] = TYPES[code];
  return {
    type,
    shape: sizes.match(/\d+/g)?.map(Number) ?? [],
    data: new Data(Uint8Array.from(file.subarray(start)).buffer),
  };
}

export function writeNpy(path, { type, shape, data }) {
  const code = Object.keys(TYPES).find((key) => TYPES[key][0] === type);
  const header = `{'descr': '<${code}', 'fortran_order': False, 'shape': (${shape.map((size) => `${size},`).join("")})}\n`;
  const preamble = Buffer.from("\x93NUMPY\x01\x00\0\0", "latin1");
  preamble.writeUInt16LE(header.length, 8);
  writeFileSync(path, Buffer.concat([preamble, Buffer.from(header), new Uint8Array(data.buffer)]));
}
