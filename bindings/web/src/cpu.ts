/** The CPU target. */

import { type CompileOptions, compile } from "./compile.js";
import type { Source } from "./compiler.js";
import { defaultThreads, hasFusedMultiplyAdd } from "./engine.js";
import { failure } from "./errors.js";
import type { DeviceTensor, Program } from "./program.js";
import { type HostOptions, instantiate } from "./runtime/index.js";
import { type ElementType, type Input, type Tensor, tensor } from "./tensor.js";

const copyOf = ({ type, shape, data }: Tensor): Tensor => ({ type, shape: [...shape], data: data.slice() });
const eventually = <T>(work: () => T): Promise<T> => new Promise((resolve) => resolve(work()));

class CpuTensor implements DeviceTensor {
  readonly type: ElementType;
  readonly shape: number[];
  #contents: Tensor | undefined;

  constructor(contents: Tensor) {
    [this.type, this.shape, this.#contents] = [contents.type, contents.shape, contents];
  }

  get contents(): Tensor {
    if (!this.#contents) throw failure("the tensor was freed");
    return this.#contents;
  }

  download(): Promise<Tensor> {
    return eventually(() => copyOf(this.contents));
  }

  free(): void {
    this.#contents = undefined;
  }
}

export async function loadOnCpu(source: Source, options: CompileOptions & HostOptions): Promise<Program> {
  const { entries = [], weights, threads = defaultThreads(), relaxedSimd = hasFusedMultiplyAdd() } = options;
  const instance = await instantiate(compile(source, { entries, weights, threads, relaxedSimd }), options);
  const unwrap = (input: Input | DeviceTensor) => (input instanceof CpuTensor ? input.contents : (input as Input));
  return {
    call: (name, inputs) => eventually(() => instance.call(name, inputs)),
    callOnDevice: (name, inputs = []) =>
      eventually(() => instance.call(name, inputs.map(unwrap)).map((result) => new CpuTensor(result))),
    upload: ({ type, shape, data }) => eventually(() => new CpuTensor(copyOf(tensor(type, shape, data)))),
    free: () => instance.free(),
  };
}
