/** The GPU target. */

import type { Device } from "#glue";
import { hasWebGpu } from "./adapter.js";
import { signatures } from "./compile.js";
import { type Source, checkedBytes, currentGeneration, guarded, guardedAsync } from "./compiler.js";
import { failure, messageOf } from "./errors.js";
import type { Program } from "./run.js";
import { type Input, type Tensor, bytesOf, conformArguments, zeros } from "./tensor.js";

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

export async function loadOnGpu(source: Source, entries: string[], weights?: Uint8Array): Promise<Program> {
  const bytes = checkedBytes(source, entries, weights);
  const device = await sharedDevice();
  const [functions, generation] = [signatures(bytes), currentGeneration()];
  const plan = guarded((exports) => new exports.Plan(bytes, weights, entries));
  const executable = await guardedAsync(() => device.load(plan)).catch(forgetIfLost);
  const calls = new Set<Promise<unknown>>();
  let isFreed = false;

  async function call(name: string, inputs: Input[]): Promise<Tensor[]> {
    if (isFreed) throw failure("the program was freed");
    if (generation !== currentGeneration()) throw failure("the compiler has restarted since; load the program again");
    const signature = functions.find((it) => it.name === name);
    if (!signature) throw failure(`@${name} is not among the compiled entries`);
    const given = conformArguments(name, inputs, signature.arguments);
    const returned = await guardedAsync((exports) => {
      const tensors = new exports.Tensors();
      given.forEach(({ type, shape, data }) => tensors.push(type, Uint32Array.from(shape), bytesOf(data)));
      return executable.call(name, tensors);
    }).catch(forgetIfLost);
    return guarded(() => {
      given.forEach(({ data }, index) => {
        if (signature.arguments[index]!.text.startsWith("memref")) bytesOf(data).set(returned.bytes(index));
      });
      const results = signature.results.map(({ type }, index) => {
        const tensor = zeros(type!, [...returned.shape(given.length + index)]);
        bytesOf(tensor.data).set(returned.bytes(given.length + index));
        return tensor;
      });
      returned.free();
      return results;
    });
  }

  return {
    call(name, inputs = []) {
      const results = call(name, inputs);
      calls.add(results);
      return results.finally(() => calls.delete(results));
    },
    free() {
      if (isFreed) return;
      isFreed = true;
      void Promise.allSettled(calls).then(() => generation === currentGeneration() && executable.free());
    },
  };
}
