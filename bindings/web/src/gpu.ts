/** The GPU target. */

import type * as glue from "#glue";
import { hasWebGpu } from "./adapter.js";
import { type Signature, signatures } from "./compile.js";
import { type Source, checkedBytes, currentGeneration, guarded, guardedAsync } from "./compiler.js";
import { failure, messageOf } from "./errors.js";
import type { DeviceTensor, Program } from "./program.js";
import {
  type ElementType,
  type Input,
  type Tensor,
  bytesOf,
  checkCount,
  conform,
  conformArguments,
  tensor,
  zeros,
} from "./tensor.js";

type Device = glue.Device;

/** All programs share it. */
let shared: { device: Promise<Device>; generation: number } | undefined;

async function openDevice(): Promise<Device> {
  if (!(await hasWebGpu())) throw failure("WebGPU is not available here; the cpu target is");
  return guardedAsync((exports) => exports.Device.open());
}

function sharedDevice(): Promise<Device> {
  if (shared?.generation !== currentGeneration()) {
    shared = { device: openDevice(), generation: currentGeneration() };
    shared.device.catch(() => (shared = undefined));
  }
  return shared.device;
}

/** After the device is lost, the next program gets a new one. */
function forgetIfLost(thrown: unknown): never {
  if (messageOf(thrown).includes("the GPU device is lost")) shared = undefined;
  throw thrown;
}

/** An object of the compiler's instance, which is freed only once nothing uses it. */
class Handle<T extends { free(): void }> {
  private readonly generation = currentGeneration();
  private readonly uses = new Set<Promise<unknown>>();
  private isFreed = false;

  constructor(
    private readonly object: T,
    private readonly name: string,
  ) {}

  get(): T {
    if (this.isFreed) throw failure(`the ${this.name} was freed`);
    if (this.generation !== currentGeneration()) {
      throw failure("the compiler has restarted since; load the program again");
    }
    return this.object;
  }

  async use<R>(work: (object: T, exports: typeof glue) => Promise<R>): Promise<R> {
    const use = guardedAsync((exports) => work(this.get(), exports)).catch(forgetIfLost);
    this.uses.add(use);
    return use.finally(() => this.uses.delete(use));
  }

  free(): void {
    if (this.isFreed) return;
    this.isFreed = true;
    void Promise.allSettled(this.uses).then(() => this.generation === currentGeneration() && this.object.free());
  }
}

function hostTensor(tensors: glue.Tensors, index: number, type: ElementType): Tensor {
  const result = zeros(type, [...tensors.shape(index)]);
  bytesOf(result.data).set(tensors.bytes(index));
  return result;
}

class GpuTensor implements DeviceTensor {
  readonly shape: number[];
  readonly handle: Handle<glue.DeviceTensor>;

  constructor(
    object: glue.DeviceTensor,
    readonly type: ElementType,
  ) {
    this.shape = [...object.shape()];
    this.handle = new Handle(object, "tensor");
  }

  async download(): Promise<Tensor> {
    const copies = await this.handle.use((object) => object.download());
    const copy = guarded(() => hostTensor(copies, 0, this.type));
    copies.free();
    return copy;
  }

  free(): void {
    this.handle.free();
  }
}

class GpuProgram implements Program {
  constructor(
    private readonly executable: Handle<glue.Executable>,
    private readonly functions: Signature[],
  ) {}

  private signature(name: string): Signature {
    const signature = this.functions.find((it) => it.name === name);
    if (!signature) throw failure(`@${name} is not among the compiled entries`);
    return signature;
  }

  call = async (name: string, inputs: Input[] = []): Promise<Tensor[]> => {
    const signature = this.signature(name);
    const given = conformArguments(name, inputs, signature.arguments);
    const returned = await this.executable.use((executable, exports) => {
      const tensors = new exports.Tensors();
      given.forEach(({ type, shape, data }) => tensors.push(type, Uint32Array.from(shape), bytesOf(data)));
      return executable.call(name, tensors);
    });
    return guarded(() => {
      given.forEach(({ data }, index) => {
        if (signature.arguments[index]!.text.startsWith("memref")) bytesOf(data).set(returned.bytes(index));
      });
      const results = signature.results.map(({ type }, index) => hostTensor(returned, given.length + index, type!));
      returned.free();
      return results;
    });
  };

  callOnDevice = async (name: string, inputs: (Input | DeviceTensor)[] = []): Promise<DeviceTensor[]> => {
    const signature = this.signature(name);
    checkCount(name, inputs, signature.arguments);
    const given = inputs.map((input, index) =>
      input instanceof GpuTensor
        ? input
        : conform([input as Input], [signature.arguments[index]!], () => `argument ${index} of @${name}`)[0]!,
    );
    const results = await this.executable.use((executable, exports) => {
      const list = new exports.DeviceArguments();
      for (const input of given) {
        if (input instanceof GpuTensor) list.pushDevice(input.handle.get());
        else list.pushHost(input.type, Uint32Array.from(input.shape), bytesOf(input.data));
      }
      return executable.callOnDevice(name, list);
    });
    return results.map((result, index) => new GpuTensor(result, signature.results[index]!.type!));
  };

  upload = async (given: Tensor): Promise<DeviceTensor> => {
    const { type, shape, data } = tensor(given.type, given.shape, given.data);
    const uploaded = await this.executable.use((it) => it.upload(type, Uint32Array.from(shape), bytesOf(data)));
    return new GpuTensor(uploaded, type);
  };

  free = (): void => this.executable.free();
}

export async function loadOnGpu(source: Source, entries: string[], weights?: Uint8Array): Promise<Program> {
  const bytes = checkedBytes(source, entries, weights);
  const device = await sharedDevice();
  const functions = signatures(bytes);
  const plan = guarded(() => device.plan(bytes, weights, entries));
  const executable = await guardedAsync(() => device.load(plan)).catch(forgetIfLost);
  return new GpuProgram(new Handle(executable, "program"), functions);
}
