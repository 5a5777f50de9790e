/** What the engine that runs this script offers to compiled modules. */

const MOST_THREADS = 16;

// prettier-ignore
/** A module whose function `f` is `f32x4.relaxed_madd` on three numbers. */
const MULTIPLY_ADD = Uint8Array.of(
  0x00, 0x61, 0x73, 0x6d, 1, 0, 0, 0,
  1, 8, 1, 0x60, 3, 0x7d, 0x7d, 0x7d, 1, 0x7d, // its type
  3, 2, 1, 0,
  7, 5, 1, 1, 0x66, 0, 0, // its name
  10, 22, 1, 20, 0, // its code, which has no locals:
  0x20, 0, 0xfd, 0x13, 0x20, 1, 0xfd, 0x13, 0x20, 2, 0xfd, 0x13, // each argument in every lane
  0xfd, 0x85, 0x02, 0xfd, 0x1f, 0, 0x0b, // the first lane of the result
);

/** Relaxed SIMD may round a multiplication and addition once or twice, and compiled code counts on once. */
export function hasFusedMultiplyAdd(): boolean {
  if (!WebAssembly.validate(MULTIPLY_ADD)) return false;
  const { exports } = new WebAssembly.Instance(new WebAssembly.Module(MULTIPLY_ADD));
  const multiplyAdd = exports.f as (x: number, y: number, z: number) => number;
  return multiplyAdd(1 + 2 ** -12, 1 + 2 ** -12, -1 - 2 ** -11) === 2 ** -24;
}

/** Only a page that is cross-origin isolated may share memory among threads. */
export function defaultThreads(): number {
  return globalThis.crossOriginIsolated ? Math.min(navigator.hardwareConcurrency, MOST_THREADS) : 1;
}
