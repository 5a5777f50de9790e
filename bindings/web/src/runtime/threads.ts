/** The helper threads of a module that shares its parallel loops. It never waits for one that has not started. */

/** What a helper is sent, once. */
export interface Assignment {
  module: WebAssembly.Module;
  memory: WebAssembly.Memory;
  /** From 1 on. */
  thread: number;
}

interface Helper {
  postMessage(assignment: Assignment): void;
  terminate(): unknown;
}

/** One short of all, as the module declares it. */
const MOST_PAGES = 65535;

export function sharedMemory(pages: number): WebAssembly.Memory {
  return new WebAssembly.Memory({ initial: pages, maximum: MOST_PAGES, shared: true });
}

function startHelper(): Helper {
  // Bundlers know a worker by just this form.
  if (typeof Worker === "function") return new Worker(new URL("./helper.js", import.meta.url), { type: "module" });
  const { Worker: NodeWorker } = process.getBuiltinModule("node:worker_threads");
  const worker = new NodeWorker(new URL("./helper.js", import.meta.url), { execArgv: [] });
  worker.unref();
  return worker;
}

/** Gives the function that ends them. */
export function startHelpers(module: WebAssembly.Module, memory: WebAssembly.Memory, threads: number): () => void {
  const helpers: Helper[] = [];
  try {
    for (let thread = 1; thread < threads; thread++) {
      const helper = startHelper();
      helpers.push(helper);
      helper.postMessage({ module, memory, thread });
    }
  } catch (thrown) {
    // A page may not start a worker from another origin, such as a CDN. The caller then does all the work.
    if (!(thrown instanceof DOMException && thrown.name === "SecurityError")) throw thrown;
  }
  return () => helpers.forEach((helper) => helper.terminate());
}
