/** The bytes of a file with one tensor of f32. */
export function safetensors(name, shape, data) {
  const header = Buffer.from(JSON.stringify({ [name]: { dtype: "F32", shape, data_offsets: [0, data.byteLength] } }));
  const length = BigUint64Array.of(BigInt(header.length));
  return Buffer.concat([Buffer.from(length.buffer), header, Buffer.from(data.buffer)]);
}
