import type { State } from "../state.js";
import attention from "./attention.mlir";
import canonicalize from "./canonicalize.mlir";
import geometryDialect from "./geometry.irdl.mlir";
import geometry from "./geometry.mlir";
import mandelbrot from "./mandelbrot.mlir";
import matmul from "./matmul.mlir";
import network from "./network.mlir";
import primes from "./primes.mlir";

const usual = { definitions: "", entry: "main", target: "cpu", view: "run" } as const;

/** The page opens with the first. */
export const EXAMPLES: (State & { title: string })[] = [
  {
    ...usual,
    title: "Canonicalisation",
    source: canonicalize,
    pipeline: "--canonicalize --inline --cse",
    inputs: ["3", "4"],
    view: "passes",
  },
  {
    ...usual,
    title: "Lowering loops: primes",
    source: primes,
    pipeline: "--lower-affine --convert-scf-to-cf --canonicalize",
    inputs: ["200"],
    view: "passes",
  },
  {
    ...usual,
    title: "Matrix product",
    source: matmul,
    pipeline: "--linalg-generalize-named-ops",
    inputs: ["256x256 = random(1)", "256x256 = random(2)"],
  },
  {
    ...usual,
    title: "A network that paints",
    source: network,
    pipeline: "--tosa-to-linalg-named --tosa-to-linalg --canonicalize",
    inputs: ["random(1)", "random(2)", "random(3)"],
  },
  {
    ...usual,
    title: "Mandelbrot on the GPU",
    source: mandelbrot,
    pipeline: "--decompose-tensor-operations --cse",
    inputs: ["-2.45", "1.15", "0.00575"],
    target: "gpu",
  },
  {
    ...usual,
    title: "Attention from JAX",
    source: attention,
    pipeline: "--canonicalize --cse",
    inputs: ["random(1)", "random(2)", "iota"],
  },
  {
    ...usual,
    title: "Your own dialect, in IRDL",
    source: geometry,
    definitions: geometryDialect,
    pipeline: "--canonicalize",
    inputs: [],
    view: "result",
  },
];
