/** What `load` gives, on either target. */

import type { ElementType, Input, Tensor } from "./tensor.js";

/** A tensor that stays where its program runs: in a buffer of the GPU, or for the `cpu` target in a typed array. */
export interface DeviceTensor {
  readonly type: ElementType;
  readonly shape: number[];
  /** Copies it to a typed array. */
  download(): Promise<Tensor>;
  /** Releases its buffer now, and not when it is collected. */
  free(): void;
}

/** A compiled module, whose functions can be called any number of times. Its globals last between calls. */
export interface Program {
  /** A typed array that is passed as a memref shows what the function wrote to it. */
  call(name: string, inputs?: Input[]): Promise<Tensor[]>;
  /** Leaves the results on the device. A device tensor that is passed as a memref shows what the function wrote. */
  callOnDevice(name: string, inputs?: (Input | DeviceTensor)[]): Promise<DeviceTensor[]>;
  /** Copies a tensor to the device. */
  upload(tensor: Tensor): Promise<DeviceTensor>;
  /** Releases its threads and GPU buffers now, and not when it is collected. */
  free(): void;
}
