/** The script of a helper thread. */

import { mathImports } from "./math.js";
import type { Assignment } from "./threads.js";

function help({ module, memory, thread }: Assignment): void {
  // A loop that calls its host is never shared.
  const env = { ...mathImports(module), memory, marlstone_hook: () => 1 };
  const { exports } = new WebAssembly.Instance(module, { env });
  (exports.help as (thread: number) => never)(thread);
}

if (typeof addEventListener === "function") addEventListener("message", ({ data }) => help(data as Assignment));
else process.getBuiltinModule("node:worker_threads").parentPort!.once("message", help);
