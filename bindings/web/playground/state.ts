/** All that a link carries, and its form in the address: JSON, deflated, in base64url. */

export const VIEWS = ["result", "generic", "passes", "wgsl", "run"] as const;
export type View = (typeof VIEWS)[number];
export type Target = "cpu" | "gpu";

export interface State {
  source: string;
  pipeline: string;
  view: View;
  entry: string;
  target: Target;
  inputs: string[];
}

/** It names the format, so that a later one can still read these links. */
const PREFIX = "#1.";
/** A short link can inflate to gigabytes. */
const MAX_BYTES = 8 << 20;

export async function toHash(state: State): Promise<string> {
  const deflated = new Blob([JSON.stringify(state)]).stream().pipeThrough(new CompressionStream("deflate-raw"));
  const bytes = new Uint8Array(await new Response(deflated).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return PREFIX + base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** It throws if the link is damaged. */
export async function fromHash(hash: string): Promise<State> {
  if (!hash.startsWith(PREFIX)) throw new Error("unknown format");
  const base64 = hash.slice(PREFIX.length).replaceAll("-", "+").replaceAll("_", "/");
  let length = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, stream) {
      if ((length += chunk.length) > MAX_BYTES) throw new Error("too large");
      stream.enqueue(chunk);
    },
  });
  const deflated = new Blob([Uint8Array.from(atob(base64), (character) => character.charCodeAt(0))]).stream();
  const inflated = deflated.pipeThrough(new DecompressionStream("deflate-raw")).pipeThrough(limit);
  const { source, pipeline, view, entry, target, inputs } = (await new Response(inflated).json()) as State;
  const areTexts = Array.isArray(inputs) && [source, pipeline, entry, ...inputs].every((it) => typeof it === "string");
  if (!areTexts || !VIEWS.includes(view) || !["cpu", "gpu"].includes(target)) throw new Error("not a state");
  return { source, pipeline, view, entry, target, inputs };
}
