/** The custom section in which a compiled module describes itself. */

import { type Position, failure } from "../errors.js";
import type { ElementType, Parameter } from "../tensor.js";

const VERSIONS = [1, 2];

export interface Layout extends Parameter {
  type: ElementType;
  form: "numbers" | "ranked" | "unranked";
  /** For an integer that does not fill its element: how many bits count. */
  width?: number;
  /** Of a ranked array, in elements; `null` where any will do. */
  offset?: number | null;
  strides?: (number | null)[];
}

interface Callable {
  arguments: Layout[];
  results: Layout[];
  position: Position | null;
}

export interface Entry extends Callable {
  name: string;
  /** For each argument: whether the function may change its memory. */
  writes: boolean[];
}

export interface Check {
  message: string;
  hasNumbers: boolean;
  position: Position | null;
}

/** A number is the width of an integer whose top bit is its sign. */
export type IntegerStyle = "stored" | "unsigned" | number;

export type Hook = Callable &
  (
    | { kind: "print"; integers: IntegerStyle; ending: string }
    | { kind: "printMemref" }
    | { kind: "clock" }
    | { kind: "function"; name: string }
  );

export interface Manifest {
  version: number;
  functions: Entry[];
  checks: Check[];
  hooks: Hook[];
  /** In version 2, whose modules import a shared memory of at least `pages`. */
  threads?: number;
  pages?: number;
}

export function readManifest(module: WebAssembly.Module): Manifest {
  const [section] = WebAssembly.Module.customSections(module, "marlstone");
  if (!section) throw failure("this WebAssembly module was not compiled by Marlstone");
  const manifest = JSON.parse(new TextDecoder().decode(section)) as Manifest;
  if (!VERSIONS.includes(manifest.version)) {
    throw failure(
      `the module has version ${manifest.version} of the interface, but this package knows ${VERSIONS.join(" and ")}`,
    );
  }
  return manifest;
}
