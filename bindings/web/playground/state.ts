/** All that a link carries, and its form in the address: JSON, deflated, in base64url. */

export const VIEWS = ["result", "generic", "passes", "wgsl", "run"] as const;
export type View = (typeof VIEWS)[number];
export type Target = "cpu" | "gpu";

export interface State {
  source: string;
  pipeline: string;
  /** Dialects in IRDL. */
  definitions: string;
  view: View;
  entry: string;
  target: Target;
  /** The text of each argument of the entry. */
  inputs: string[];
}

/** What was opened beside the source. No link carries it. It is replaced, and never changed in place. */
export interface Attachments {
  readonly weights?: File | undefined;
  /** `.npy` files. An input takes one by its name. */
  readonly arrays: readonly File[];
}

/** A program with everything that the user has given it. */
export interface Work {
  title: string;
  state: State;
  attachments: Attachments;
  /** What was typed for the arguments of any function, by the names of both and the argument's type. */
  typedInputs: Record<string, string>;
}

export function newWork(title: string, state: State): Work {
  return { title, state, attachments: { arrays: [] }, typedInputs: {} };
}

/** It names the format, so that a later one can still read these links. */
const PREFIX = "#1.";
/** A short link can inflate to gigabytes. */
const MAX_BYTES = 8 << 20;
/** Browsers open no longer address. */
const MAX_LINK_LENGTH = 1_000_000;

/** Gives nothing if the link would be too large to open. */
export async function toHash(state: State): Promise<string | undefined> {
  const json = new Blob([JSON.stringify(state)]);
  if (json.size > MAX_BYTES) return undefined;
  const deflated = json.stream().pipeThrough(new CompressionStream("deflate-raw"));
  const bytes = new Uint8Array(await new Response(deflated).arrayBuffer());
  if ((bytes.length * 4) / 3 > MAX_LINK_LENGTH) return undefined;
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
  const linked = (await new Response(inflated).json()) as Omit<State, "definitions"> & Partial<State>;
  const { source, pipeline, definitions = "", view, entry, target, inputs } = linked;
  const areTexts =
    Array.isArray(inputs) && [source, pipeline, definitions, entry, ...inputs].every((it) => typeof it === "string");
  if (!areTexts || !VIEWS.includes(view) || !["cpu", "gpu"].includes(target)) throw new Error("not a state");
  return { source, pipeline, definitions, view, entry, target, inputs };
}
