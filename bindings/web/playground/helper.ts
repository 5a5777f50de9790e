/** A worker that does one job at a time, and can be stopped in the middle of it. */

import type { Answer, Progress, Question, Reply, Request, Services } from "./protocol.js";

/** Compiled once, so that a new worker starts in milliseconds. */
const compiler = fetch("marlstone_bg.wasm").then(async (response) => WebAssembly.compile(await response.arrayBuffer()));

export class Helper {
  private worker: Worker | undefined;
  private abandon: (() => void) | undefined;

  /** A job starts the worker too, but later. */
  start(): Worker {
    return (this.worker ??= new Worker("worker.js", { type: "module" }));
  }

  get isBusy(): boolean {
    return this.abandon !== undefined;
  }

  /** Gives `undefined` if the job is cancelled, as it is by the next one. */
  ask<S extends keyof Services>(
    service: S,
    question: Question<S>,
    onProgress?: (progress: Progress) => void,
  ): Promise<Answer<S> | undefined> {
    this.cancel();
    const worker = this.start();
    return new Promise((resolve, reject) => {
      const fail = (reason: unknown) => {
        reject(new Error(String(reason)));
        this.cancel();
      };
      this.abandon = () => resolve(undefined);
      worker.onerror = (event) => fail(event.message || "the worker did not start");
      worker.onmessage = ({ data }: MessageEvent<Reply>) => {
        if (worker !== this.worker) return;
        if ("progress" in data) return onProgress?.(data.progress);
        if ("failure" in data) return fail(data.failure);
        this.abandon = undefined;
        resolve(data.value as Answer<S>);
      };
      compiler.then((module) => worker.postMessage({ module, service, question } satisfies Request), fail);
    });
  }

  cancel(): void {
    if (!this.abandon) return;
    this.worker?.terminate();
    this.abandon();
    this.worker = this.abandon = undefined;
  }
}
