/** Reading the files of a model, which may still be on their way. */

import { failure, messageOf } from "./errors.js";

/** The contents of a file, or what `fetch` gives for it. */
export type File = Uint8Array | ArrayBuffer | Response | Promise<Response>;

/** How far `load` is. */
export type Progress =
  /** Bytes of all files together. The `total` is `null` unless the server has told every size. */
  { step: "download"; loaded: number; total: number | null } | { step: "compile" } | { step: "ready" };

/** With an encoding, the header counts other bytes than those that arrive. */
function lengthOf({ headers }: Response): number {
  return headers.has("content-encoding") ? NaN : Number(headers.get("content-length") ?? NaN);
}

/** Gives the bytes of each, and leaves as it is whatever is no such file. */
export async function download(files: unknown[], report: (progress: Progress) => void): Promise<unknown[]> {
  const refuse = (thrown: unknown): never => {
    throw failure(`cannot download the model: ${messageOf(thrown)}`, null, thrown);
  };
  const arrived = await Promise.all(files).catch(refuse);
  const responses = arrived.filter((file) => file instanceof Response);
  const failed = responses.find((response) => !response.ok);
  if (failed) throw failure(`cannot download ${failed.url || "the model"}: the status is ${failed.status}`);

  const total = responses.reduce((sum, response) => sum + lengthOf(response), 0);
  let loaded = 0;
  const transform = (chunk: Uint8Array, output: TransformStreamDefaultController<Uint8Array>): void => {
    loaded += chunk.length;
    report({ step: "download", loaded, total: loaded <= total ? total : null });
    output.enqueue(chunk);
  };
  const read = async (file: unknown): Promise<unknown> => {
    if (file instanceof ArrayBuffer) return new Uint8Array(file);
    if (!(file instanceof Response)) return file;
    return new Uint8Array(await new Response(file.body?.pipeThrough(new TransformStream({ transform }))).arrayBuffer());
  };
  return Promise.all(arrived.map(read)).catch(refuse);
}
