/** Loads and calls the modules that `marlstone compile --emit wasm` writes. It works without the compiler. */

import { MarlstoneError, failure, isStackOverflow, messageOf } from "../errors.js";
import { type Input, type Parameter, type Tensor, conform, conformArguments } from "../tensor.js";
import { type Entry, type Hook, type Manifest, readManifest } from "./manifest.js";
import { mathImports } from "./math.js";
import { type Exports, Memory, type Strided } from "./memory.js";
import { printMemref, printVector } from "./printing.js";
import { sharedMemory, startHelpers } from "./threads.js";

export { type Diagnostic, MarlstoneError, type Position } from "../errors.js";
export {
  type ElementType,
  type Input,
  type Parameter,
  type Scalar,
  type Tensor,
  type TypedArray,
  tensor,
  values,
} from "../tensor.js";

/** Where a failed call leaves the number of its check, and the two numbers that the check reports. */
const FAILURE = 16;

export interface HostOptions {
  /** Gets what the program prints, in pieces. By default whole lines go to `console.log`. */
  print?: (text: string) => void;
  /** The bodies of functions that the module only declares. Each gets copies of its arguments, and gives its results. */
  functions?: Record<string, (...inputs: Tensor[]) => Input[] | void>;
}

/** A loaded module. Its calls share its `memref.global`s. */
export interface Instance {
  readonly functions: { name: string; arguments: Parameter[]; results: Parameter[] }[];
  /** A typed array that is passed as a memref shows what the function wrote to it. */
  call(name: string, inputs?: Input[]): Tensor[];
  /** Ends its threads now, and not when it is collected. */
  free(): void;
}

const abandoned = new FinalizationRegistry<() => void>((endHelpers) => endHelpers());

export async function instantiate(
  source: BufferSource | WebAssembly.Module,
  options: HostOptions = {},
): Promise<Instance> {
  const refuse = (thrown: unknown): never => {
    throw failure(`cannot load the module: ${messageOf(thrown)}`, null, thrown);
  };
  const module = source instanceof WebAssembly.Module ? source : await WebAssembly.compile(source).catch(refuse);
  const manifest = readManifest(module);
  for (const hook of manifest.hooks) {
    if (hook.kind === "function" && !Object.hasOwn(options.functions ?? {}, hook.name)) {
      throw failure(`calls @${hook.name}, which has no body and is not among the host's functions`, hook.position);
    }
  }
  const env = mathImports(module);
  if (manifest.pages !== undefined && typeof SharedArrayBuffer !== "function") {
    throw failure("this module has threads, which need a page that is cross-origin isolated");
  }
  const memory = manifest.pages === undefined ? undefined : (env.memory = sharedMemory(manifest.pages));
  env.marlstone_hook = (_: bigint, hook: bigint, inputs: bigint, outputs: bigint) =>
    loaded.serve(manifest.hooks[Number(hook)]!, Number(inputs), Number(outputs));
  const { exports } = await WebAssembly.instantiate(module, { env }).catch(refuse);
  const loaded: Loaded = new Loaded(manifest, exports as unknown as Loaded["exports"], options);
  const call: Instance["call"] = (name, inputs = []) => loaded.call(name, inputs);
  if (!memory) return { functions: manifest.functions, call, free() {} };

  (exports.initialize as () => void)();
  const free = startHelpers(module, memory, manifest.threads!);
  abandoned.register(loaded, free);
  return { functions: manifest.functions, call, free };
}

class Loaded {
  private readonly memory: Memory;
  private isRunning = false;
  /** What is printed but not yet logged. */
  private line = "";

  constructor(
    private readonly manifest: Manifest,
    private readonly exports: Exports & Record<`@${string}`, (results: number, inputs: number) => number>,
    private readonly options: HostOptions,
  ) {
    this.memory = new Memory(exports);
  }

  call(name: string, inputs: Input[]): Tensor[] {
    const entry = this.manifest.functions.find((it) => it.name === name);
    if (!entry) throw failure(`@${name} is not among the compiled entries`);
    if (this.isRunning) throw failure("a host function cannot call the module that called it");
    this.isRunning = true;
    try {
      return this.enter(entry, conformArguments(name, inputs, entry.arguments));
    } catch (thrown) {
      if (thrown instanceof MarlstoneError && thrown.line !== undefined) throw thrown;
      const reason = isStackOverflow(thrown)
        ? `@${name} recurses too deeply: the stack is exhausted`
        : messageOf(thrown);
      throw failure(reason, entry.position, thrown instanceof MarlstoneError ? thrown.cause : thrown);
    } finally {
      this.isRunning = false;
      if (this.line) this.print("\n");
    }
  }

  private enter(entry: Entry, tensors: Tensor[]): Tensor[] {
    const { exports, memory } = this;
    exports.reset();
    const [inputs, results] = [memory.roomFor(entry.arguments), memory.roomFor(entry.results)];
    const arrays = memory.write(inputs, entry.arguments, tensors);
    if (exports[`@${entry.name}`]!(results, inputs) !== 0) {
      const [index, ...numbers] = memory.words(FAILURE, 3);
      const { message, hasNumbers, position } = this.manifest.checks[Number(index)]!;
      throw failure(
        hasNumbers ? message.replace(/\{([01])\}/g, (_, it) => String(numbers[Number(it)])) : message,
        position,
      );
    }
    arrays.forEach((array, index) => entry.writes[index] && memory.read(array, tensors[index]));
    return memory.locate(results, entry.results).map((array) => memory.read(array));
  }

  /** Does what the module asks of its host. An exception passes through the module to `call`. */
  serve(hook: Hook, inputs: number, outputs: number): number {
    try {
      const given = this.perform(hook, this.memory.locate(inputs, hook.arguments)) ?? [];
      if (!Array.isArray(given) || given.length !== hook.results.length) {
        throw failure(`it must give an array of ${hook.results.length} results`);
      }
      this.memory.write(
        outputs,
        hook.results,
        conform(given, hook.results, (index) => `result ${index}`),
      );
      return 0;
    } catch (thrown) {
      if (isStackOverflow(thrown)) throw thrown;
      throw failure(
        `in \`${hook.kind === "function" ? hook.name : hook.kind}\`: ${messageOf(thrown)}`,
        hook.position,
        thrown,
      );
    }
  }

  private perform(hook: Hook, arrays: Strided[]): Input[] | void {
    const tensors = arrays.map((array) => this.memory.read(array));
    switch (hook.kind) {
      case "print":
        return this.print((tensors[0] ? printVector(tensors[0], hook.integers) : "") + hook.ending);
      case "printMemref":
        return this.print(printMemref(arrays[0]!, tensors[0]!, hook.arguments[0]!.form === "unranked"));
      case "clock":
        return [(performance.timeOrigin + performance.now()) / 1000];
      case "function":
        return this.options.functions![hook.name]!(...tensors);
    }
  }

  private print(text: string): void {
    if (this.options.print) return void this.options.print(text);
    const lines = (this.line + text).split("\n");
    this.line = lines.pop()!;
    lines.forEach((line) => console.log(line));
  }
}
