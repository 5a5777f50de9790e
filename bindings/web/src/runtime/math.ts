/** The functions of C's math library that a module may import. */

const ROOT_OF_PI = Math.sqrt(Math.PI);

/** e^(-x²). The square of a float is exact in a double. */
function gaussian(x: number): number {
  const near = Math.fround(x);
  return Math.exp(-near * near) * Math.exp((near - x) * (near + x));
}

/** By a series whose terms all have one sign. */
function erf(x: number): number {
  if (!(Math.abs(x) < 1)) return Math.sign(x) * (1 - erfc(Math.abs(x)));
  let sum = 1;
  for (let odd = 41; odd > 1; odd -= 2) sum = 1 + (sum * 2 * x * x) / odd;
  return ((2 * x) / ROOT_OF_PI) * gaussian(x) * sum;
}

/** By Laplace's continued fraction. */
function erfc(x: number): number {
  if (Number.isNaN(x)) return x;
  if (x < 1) return x > -1 ? 1 - erf(x) : 2 - erfc(-x);
  if (x > 28) return 0;
  let tail = x;
  for (let depth = Math.ceil(240 / (x * x)) + 12; depth > 0; depth--) tail = x + depth / 2 / tail;
  return gaussian(x) / (ROOT_OF_PI * tail);
}

/** The integer and the power of two whose product is this finite number. */
function split(number: number): [bigint, number] {
  const bits = new BigUint64Array(Float64Array.of(Math.abs(number)).buffer)[0]!;
  const exponent = Math.max(Number(bits >> 52n), 1);
  return [(bits - (BigInt(exponent - 1) << 52n)) * BigInt(Math.sign(number)), exponent - 1075];
}

/** In exact integers, rounded once. */
function fma(x: number, y: number, z: number): number {
  if (!Number.isFinite(x) || !Number.isFinite(y) || x === 0 || y === 0) return x * y + z;
  if (!Number.isFinite(z)) return z;
  const [[a, aPower], [b, bPower], [c, cPower]] = [split(x), split(y), split(z)];
  const power = Math.min(aPower + bPower, cPower);
  const sum = ((a * b) << BigInt(aPower + bPower - power)) + (c << BigInt(cPower - power));
  const magnitude = sum < 0n ? -sum : sum;
  const dropped = BigInt(Math.max(magnitude.toString(2).length - 53, -1074 - power, 0));
  const nudge = dropped > 0n ? (1n << (dropped - 1n)) - 1n + ((magnitude >> dropped) & 1n) : 0n;
  return (sum < 0n ? -1 : 1) * Number((magnitude + nudge) >> dropped) * 2 ** (power + Number(dropped));
}

const OWN: Record<string, (...operands: number[]) => number> = {
  erf,
  erfc,
  fma,
  exp2: (x) => 2 ** x,
  fmod: (x, y) => x % y,
  // JavaScript has NaN for these two.
  pow: (x, y) => (x === 1 || (x === -1 && Math.abs(y) === Infinity) ? 1 : x ** y),
  round: (x) => Math.sign(x) * Math.round(Math.abs(x)),
};

/** One for `float` is the one for `double`, whose result the engine rounds. */
function mathFunction(name: string): unknown {
  const all = [OWN, Math as unknown as typeof OWN];
  const find = (key: string) => all.find((functions) => Object.hasOwn(functions, key))?.[key];
  return find(name) ?? find(name.replace(/f$/, ""));
}

/** Those that a module imports. */
export function mathImports(module: WebAssembly.Module): WebAssembly.ModuleImports {
  const imports = WebAssembly.Module.imports(module).map(({ name }) => [name, mathFunction(name)]);
  return Object.fromEntries(imports) as WebAssembly.ModuleImports;
}
