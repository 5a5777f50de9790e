// What the runtime itself computes: the math functions that a module imports, and the values of odd widths.

import assert from "node:assert/strict";
import { test } from "node:test";
import init, { run } from "../dist/marlstone.js";

await init();

const INF = Infinity;
const LEAST = Number.MIN_VALUE;
const MOST = Number.MAX_VALUE;

/** For each function, its operands and then its result in f64, as C specifies them. */
// prettier-ignore
const EXTREMES = {
  acos: [[1, 0], [-1, Math.PI], [1.5, NaN], [-INF, NaN]],
  acosh: [[1, 0], [0.5, NaN], [-3, NaN], [-4000, NaN], [-MOST, NaN], [-INF, NaN], [INF, INF], [MOST, 710.475860073944]],
  asin: [[-0, -0], [LEAST, LEAST], [-1.5, NaN], [INF, NaN]],
  asinh: [[-0, -0], [-INF, -INF], [-MOST, -710.475860073944]],
  atan: [[-0, -0], [-INF, -Math.PI / 2], [MOST, Math.PI / 2]],
  atanh: [[-0, -0], [1, INF], [-1, -INF], [1.5, NaN], [-INF, NaN]],
  cbrt: [[-0, -0], [-8, -2], [-INF, -INF], [LEAST, 2 ** -358]],
  cos: [[-0, 1], [INF, NaN], [MOST, -0.9999876894265599]],
  cosh: [[-INF, INF], [-710.25, 1.4342530302495126e308], [711, INF]],
  erf: [[-0, -0], [-INF, -1], [MOST, 1], [1e-300, 1.1283791670955126e-300]],
  erfc: [[-INF, 2], [INF, 0], [26, 5.663192408856143e-296], [-MOST, 2]],
  exp: [[-INF, 0], [INF, INF], [709.5, 1.3549863193146328e308], [710, INF], [-745, LEAST], [-746, 0]],
  exp2: [[-INF, 0], [1023, 8.98846567431158e307], [1024, INF], [-1074, LEAST], [-1076, 0]],
  expm1: [[-0, -0], [-INF, -1], [LEAST, LEAST], [710, INF]],
  log: [[-0, -INF], [-LEAST, NaN], [-INF, NaN], [INF, INF], [LEAST, -744.4400719213812]],
  log10: [[0, -INF], [-1, NaN], [INF, INF], [MOST, 308.25471555991675]],
  log1p: [[-0, -0], [-1, -INF], [-1.5, NaN], [INF, INF], [LEAST, LEAST]],
  log2: [[0, -INF], [-1, NaN], [LEAST, -1074], [MOST, 1024]],
  round: [[-0.25, -0], [-2.5, -3], [0.49999999999999994, 0], [-INF, -INF], [MOST, MOST]],
  sin: [[-0, -0], [-INF, NaN], [MOST, 0.004961954789184062]],
  sinh: [[-0, -0], [-INF, -INF], [-710.25, -1.4342530302495126e308], [711, INF]],
  tan: [[-0, -0], [INF, NaN], [MOST, -0.004962015874444895]],
  tanh: [[-0, -0], [-INF, -1], [MOST, 1]],
  atan2: [[-0, -0, -Math.PI], [0, 0, 0], [INF, -INF, 0.75 * Math.PI], [-LEAST, MOST, -0], [1, NaN, NaN]],
  powf: [[1, NaN, 1], [NaN, 0, 1], [-1, INF, 1], [-8, 0.5, NaN], [-0, -3, -INF], [-INF, 0.5, INF], [0.5, -INF, INF], [-2, 3, -8]],
};

function isClose(actual, expected, tolerance) {
  if (expected === 0 || !Number.isFinite(expected)) return Object.is(actual, expected);
  return Math.abs(actual - expected) <= tolerance * Math.abs(expected);
}

test("math functions are right outside their domains and at their extremes", async () => {
  for (const [name, all] of Object.entries(EXTREMES)) {
    const arity = all[0].length - 1;
    const names = ["%x", "%y"].slice(0, arity);
    for (const type of ["f64", "f32"]) {
      const round = type === "f32" ? Math.fround : (number) => number;
      const fits = (row) => row.slice(0, arity).every((operand) => Object.is(round(operand), operand));
      const rows = [...all.filter(fits), Array(arity + 1).fill(NaN)];
      const tensor = `tensor<?x${type}>`;
      const source = `func.func @main(${names.map((it) => `${it}: ${tensor}`).join(", ")}) -> ${tensor} {
        %r = math.${name} ${names.join(", ")} : ${tensor}
        return %r : ${tensor}
      }`;
      const operands = names.map((_, index) => rows.map((row) => row[index]));
      const [{ data }] = await run(source, operands);
      for (const [index, row] of rows.entries()) {
        const isRight = isClose(data[index], round(row[arity]), type === "f32" ? 1e-6 : 1e-14);
        assert.ok(isRight, `${name} on ${type} gives ${data[index]} for ${row}`);
      }
    }
  }
});

test("an integer of an odd width keeps its value", async () => {
  const source = `func.func @main(%x: tensor<2xi48>, %m: memref<1xi5>) -> (tensor<2xi48>, i20) {
    %y = arith.addi %x, %x : tensor<2xi48>
    %small = arith.constant -7 : i5
    affine.store %small, %m[0] : memref<1xi5>
    %z = arith.constant -5 : i20
    return %y, %z : tensor<2xi48>, i20
  }`;
  const written = new Int8Array(1);
  const results = await run(source, [[-3, 4], written]);
  assert.deepEqual([...results[0].data, ...results[1].data, ...written], [-6n, 8n, -5, -7]);
});

test("any byte but zero is true", async () => {
  const source = `func.func @main(%x: tensor<3xi1>) -> tensor<3xi8> {
    %y = arith.extui %x : tensor<3xi1> to tensor<3xi8>
    return %y : tensor<3xi8>
  }`;
  const [{ data }] = await run(source, [Uint8Array.of(2, 0, 255)]);
  assert.deepEqual([...data], [1, 0, 1]);
});
