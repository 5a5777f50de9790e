// The package's functions, under Node.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { test } from "node:test";
import init, * as marlstone from "../dist/marlstone.js";

const { MarlstoneError, compile, load, opt, passes, run, signatures, tensor, trace, values } = marlstone;

const ADD_ZERO = `func.func @main(%x: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %sum = arith.addi %x, %zero : i32
  return %sum : i32
}`;
const FOLDED = "module {\n  func.func @main(%arg0: i32) -> i32 {\n    return %arg0 : i32\n  }\n}\n\n";
const identity = (type) => `func.func @main(%x: ${type}) -> ${type} { return %x : ${type} }`;

assert.throws(() => opt(""), /await init\(\) first/);
await init();

test("opt takes the command line's flags", () => {
  for (const flags of [
    ["--canonicalize"],
    ["-canonicalize=top-down=false"],
    ["-p", "builtin.module(func.func(canonicalize))"],
  ]) {
    assert.equal(opt(ADD_ZERO, flags), FOLDED);
  }
  assert.equal(opt(`\uFEFF${ADD_ZERO.replaceAll("\n", "\r\n")}`, ["--canonicalize"]), FOLDED);
  assert.match(opt(ADD_ZERO, ["--mlir-print-op-generic"]), /"arith.addi"\(%arg0, %0\)/);
  assert.match(opt("", ["--list-passes"]), /^--cse /m);
  assert.ok(passes().some(({ name }) => name === "cse"));
  let log;
  opt(ADD_ZERO, ["--cse", "--mlir-timing", "--mlir-print-ir-after-all"], { log: (text) => (log = text) });
  assert.match(log, /IR Dump After cse[^]*Wall time/);
});

test("a flag does not outlast its call", () => {
  opt('"some.thing"() : () -> ()', ["--allow-unregistered-dialect"]);
  assert.throws(() => opt('"some.thing"() : () -> ()'), { line: 1 });
});

test("the option irdl defines dialects for one call", () => {
  const irdl = "irdl.dialect @clock {\n  irdl.operation @now {\n    %t = irdl.is i64\n    irdl.results(t: %t)\n  }\n}";
  const now = (type) => `%0 = "clock.now"() : () -> ${type}`;
  assert.match(opt(now("i64"), [], { irdl }), /"clock.now"/);
  assert.match(trace(now("i64"), ["--cse"], { irdl: marlstone.bytecode(irdl) }).steps[0].after, /"clock.now"/);
  assert.match(opt(marlstone.bytecode(now("i64"), [], { irdl }), [], { irdl }), /"clock.now"/);
  assert.throws(() => opt(now("f32"), [], { irdl }), { message: /clock.now.*i64/, line: 1 });
  assert.throws(() => opt(now("i64")), { line: 1 });
  assert.throws(
    () => opt("", [], { irdl: irdl.replace("t: %t", "t: %nil") }),
    ({ line, diagnostics }) => line === 4 && diagnostics[0].file === "<irdl>",
  );
  assert.throws(() => opt("", [], { irdl: 1 }), /irdl must be a string/);
});

test("a failure has a message and a position", () => {
  assert.throws(() => opt(ADD_ZERO.replace("%x, %zero", "%x, %nil")), {
    name: "MarlstoneError",
    message: /%nil/,
    line: 3,
    column: 25,
  });
  assert.throws(() => opt(ADD_ZERO, ["--canonicalise"]), {
    message: /'--canonicalise'.*'--canonicalize'/,
    line: undefined,
  });
  assert.throws(() => opt(42), /must be a string/);
  assert.throws(() => opt("", "--cse"), /arrays of strings/);
  assert.throws(() => compile(ADD_ZERO, { emit: "object" }), MarlstoneError);
});

const nested = (depth) => `module attributes {a.b = ${"[".repeat(depth)}${"]".repeat(depth)}} {}`;

test("nesting is refused where it is natively", () => {
  assert.ok(opt(nested(590)).includes("[[[]]]"));
  assert.throws(() => opt(nested(100_000)), { message: /more than 600 levels/, line: 1 });
});

test("an exhausted stack leaves the instance usable", () => {
  const messages = new Set();
  const descend = (depth) => {
    try {
      if (descend(depth + 1)) return true;
    } catch {
      // The stack ended further down.
    }
    try {
      return depth % 200 === 0 && Boolean(opt(nested(590)));
    } catch (error) {
      messages.add(error.message);
      return false;
    }
  };
  assert.ok(descend(0));
  assert.ok(messages.has("the input is nested too deeply for this JavaScript engine's stack"), [...messages].join());
  assert.equal(opt(ADD_ZERO, ["--canonicalize"]), FOLDED);
});

test("trace gives each pass's result", () => {
  const { steps, output } = trace(ADD_ZERO, ["--cse", "--canonicalize"]);
  assert.deepEqual(
    steps.map(({ pass, before, after }) => [pass, before === after]),
    [
      ["cse", true],
      ["canonicalize", false],
    ],
  );
  assert.equal(output, FOLDED);
});

test("compile emits each product", () => {
  const source = readFileSync(new URL("../../../examples/softmax.mlir", import.meta.url), "utf8");
  assert.ok(WebAssembly.validate(compile(source)));
  assert.match(compile(source, { emit: "wgsl" }).shaders[0].code, /@compute/);
  assert.match(compile(source, { emit: "mlir", eachStep: true }), /after bufferize-module/);
  assert.deepEqual(signatures(source)[0].results, [{ text: "tensor<?x?xf32>", type: "f32", shape: [null, null] }]);
});

test("run takes typed arrays, numbers and shaped data", async () => {
  const echo = async (type, input) => (await run(identity(type), [input]))[0];
  const six = Float32Array.of(1, 2, 3, 4, 5, 6);
  assert.deepEqual(await echo("tensor<?x3xf32>", six), { type: "f32", shape: [2, 3], data: six });
  assert.deepEqual((await echo("tensor<2xf32>", six.subarray(3, 5))).data, Float32Array.of(4, 5));
  assert.deepEqual((await echo("memref<*xf32>", { shape: [3, 1, 2], data: six })).shape, [3, 1, 2]);
  assert.deepEqual((await echo("tensor<?x0xf32>", { shape: [5, 0], data: [] })).shape, [5, 0]);
  assert.deepEqual((await echo("index", 2n ** 62n + 1n)).data, BigInt64Array.of(2n ** 62n + 1n));
  assert.deepEqual((await echo("tensor<2xi8>", Buffer.from([1, 255]))).data, Int8Array.of(1, -1));
  assert.deepEqual((await echo("vector<2xi1>", [true, false])).data, Uint8Array.of(1, 0));
  assert.deepEqual((await echo("complex<f64>", [1, -2])).data, Float64Array.of(1, -2));
});

test("16-bit floats round to nearest even", () => {
  const numbers = [1 + 2 ** -11, 1 + 3 * 2 ** -11, 65519, 65520, 2 ** -25, 3 * 2 ** -25, -0, NaN];
  assert.deepEqual([...values(tensor("f16", [8], numbers))], [1, 1 + 2 ** -9, 65504, Infinity, 0, 2 ** -23, -0, NaN]);
  assert.deepEqual([...tensor("bf16", [3], [1, -2.5, 1e39]).data], [0x3f80, 0xc020, 0x7f80]);
});

test("a wrong input is refused with its parameter", async () => {
  for (const [type, inputs, message] of [
    ["f32", [], /takes 1 arguments \(f32\), but got 0/],
    ["tensor<2xf32>", [Int32Array.of(1, 2)], /must be tensor<2xf32>, but is a Int32Array, not a Float32Array/],
    ["tensor<2xf32>", [[1, 2, 3]], /has 3 elements, not 2/],
    ["tensor<?x2xf32>", [[1, 2, 3]], /has 3 elements/],
    ["tensor<?x?xf32>", [[1, 2]], /without its shape/],
    ["tensor<?x2xf32>", [{ shape: [2, 1], data: [1, 2] }], /has the shape \[2, 1\]/],
    ["i8", [256], /256 is not a value of i8/],
    ["i32", [0.5], /0.5 is not a value of i32/],
    ["f32", [null], /not a number/],
  ]) {
    await assert.rejects(run(identity(type), inputs), { message, line: 1, column: 1 });
  }
  await assert.rejects(run(ADD_ZERO, [1], { entry: "other" }), /no function @other/);
  await assert.rejects(run(ADD_ZERO, [1], { target: "gpu" }), /WebGPU is not available here/);
});

test("a memref shows what was written to it, and a failed call spoils nothing", async () => {
  const program = await load(`func.func @set(%m: memref<2x2xi32, strided<[1, 3], offset: 2>>, %i: index) {
    %seven = arith.constant 7 : i32
    %c0 = arith.constant 0 : index
    memref.store %seven, %m[%i, %c0] : memref<2x2xi32, strided<[1, 3], offset: 2>>
    return
  }`);
  const data = Int32Array.of(1, 2, 3, 4);
  await assert.rejects(program.call("set", [data, 2]), { line: 4, column: 5 });
  await program.call("set", [data, 1]);
  assert.deepEqual([...data], [1, 2, 7, 4]);
});

test("the host supplies functions that are only declared", async () => {
  const source = `func.func private @twice(tensor<?xi32>) -> tensor<?xi32>
    func.func @main(%x: tensor<?xi32>) -> tensor<?xi32> {
      %y = call @twice(%x) : (tensor<?xi32>) -> tensor<?xi32>
      return %y : tensor<?xi32>
    }`;
  const withHost = (twice) => run(source, [[1, 2]], { functions: twice && { twice } });
  assert.deepEqual([...(await withHost(({ data }) => [[...data, ...data]]))[0].data], [1, 2, 1, 2]);
  await assert.rejects(withHost(undefined), { message: /@twice, which has no body/, line: 3 });
  await assert.rejects(
    withHost(() => []),
    { message: /array of 1 results/, line: 3 },
  );
  await assert.rejects(
    withHost(() => assert.fail("no")),
    { message: "in `twice`: no", line: 3 },
  );
});

test("the math functions that JavaScript lacks or defines otherwise", async () => {
  for (const [name, operands, expected, tolerance = 0] of [
    ["erf", [0.5], 0.5204998778130465, 1e-15],
    ["erf", [-1.5], -0.9661051464753108, 1e-15],
    ["erf", [-0], -0],
    ["erfc", [1], 0.15729920705028513, 1e-15],
    ["erfc", [10], 2.088487583762545e-45, 1e-15],
    ["erfc", [-Infinity], 2],
    ["round", [-2.5], -3],
    ["powf", [1, NaN], 1],
    ["fma", [0.1, 10, -1], 2 ** -54],
    ["fma", [1 + 2 ** -52, 1 - 2 ** -52, 2 ** 53 + 2], 2 ** 53 + 2],
    ["fma", [1e308, 2, -1e308], 1e308],
    ["fma", [2 ** -537, 2 ** -538, 5e-324], 1e-323],
    ["fma", [-1e-200, 1e-200, 0], -0],
  ]) {
    const names = operands.map((_, index) => `%x${index}`);
    const source = `func.func @main(${names.map((it) => `${it}: f64`)}) -> f64 { %r = math.${name} ${names} : f64 return %r : f64 }`;
    const [actual] = (await run(source, operands))[0].data;
    assert.ok(
      Object.is(actual, expected) || Math.abs(actual / expected - 1) < tolerance,
      `${name}(${operands}) is ${actual}`,
    );
  }
});

test("the CPU back end's programs print what they do natively", async () => {
  const folder = new URL("../../../tests/cpu/programs/", import.meta.url);
  const read = (name) => readFileSync(new URL(name, folder), "utf8");
  const printing = readdirSync(folder).filter((name) => name.endsWith(".mlir") && read(name).includes("vector.print"));
  assert.ok(printing.length > 0);
  for (const name of printing) {
    const literals = [
      ...read(name)
        .split("\n")[0]
        .matchAll(/--input '?((?:\d+x)*)[^=]+=([^ ']+)/g),
    ];
    const inputs = literals.map(([, sizes, data]) => ({
      shape: sizes.match(/\d+/g)?.map(Number) ?? [],
      data: data.split(",").map(Number),
    }));
    let printed = "";
    const results = await run(read(name), inputs, { print: (text) => (printed += text) });
    // The record ends with a line for each result.
    const record = read(name.replace(".mlir", ".out")).split(/(?<=\n)/);
    const anonymous = (text) => text.replace(/base@ = \w+/g, "");
    assert.equal(anonymous(printed), anonymous(record.slice(0, record.length - results.length).join("")), name);
  }
});

test("floats print as in C", async () => {
  let printed;
  const source = "func.func @main(%x: vector<8xf64>) { vector.print %x : vector<8xf64> return }";
  await run(source, [[-0, 100000, 999999.5, 1234565, 0.0001, 0.00001234567, 1 / 3, -Infinity]], {
    print: (text) => (printed = text),
  });
  assert.equal(printed, "( -0, 100000, 1e+06, 1.23456e+06, 0.0001, 1.23457e-05, 0.333333, -inf )\n");
});

test("the entry is main, or else the only public function", async () => {
  const define = (head, number) => `func.func ${head}() -> i32 { %0 = arith.constant ${number} : i32 return %0 : i32 }`;
  const result = async (source) => (await run(source))[0].data[0];
  assert.equal(await result(define("@other", 1) + define("@main", 2)), 2);
  assert.equal(await result(define("private @helper", 1) + define("@forward", 2)), 2);
  await assert.rejects(run(define("@encode", 1) + define("@decode", 2)), { message: /@encode, @decode/ });
});

test("runaway recursion is a located error", async () => {
  const program = await load(
    "func.func @main() {\n  call @main() : () -> ()\n  return\n}\nfunc.func @fine() { return }",
  );
  await assert.rejects(program.call("main"), { message: /recurses too deeply/, line: 1 });
  assert.deepEqual(await program.call("fine"), []);
});

test("bytecode goes wherever text does", () => {
  const bytes = marlstone.bytecode(ADD_ZERO);
  assert.deepEqual([...bytes.subarray(0, 4)], [0x4d, 0x4c, 0xef, 0x52]);
  assert.equal(opt(bytes, ["--canonicalize"]), opt(ADD_ZERO, ["--canonicalize"]));
  assert.deepEqual(signatures(bytes), signatures(ADD_ZERO));
  assert.throws(() => opt(bytes.subarray(0, 40)), /cut or damaged/);
  assert.throws(() => opt(ADD_ZERO, ["--emit-bytecode"]), /cannot hold bytecode/);
});

test("weights come from the bytes of a safetensors file", async () => {
  const stored = (name) => readFileSync(new URL(`../../../tests/stored/weights_safetensors/${name}`, import.meta.url));
  const [program, weights] = [stored("program.mlir"), stored("weights.safetensors")];
  const results = await run(program, [7], { weights });
  assert.deepEqual(
    results.map(({ data }) => data[0]),
    [67.5, 49],
  );
  assert.throws(() => compile(program), /weight_[01]/);
  assert.throws(() => compile(program, { weights: weights.subarray(0, 100) }), /not a whole safetensors file/);
});
