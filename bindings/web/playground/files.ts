/** Reading the files that the user opens or drops. Their contents tell what they are, whatever their names. */

import { NPY_MAGIC, readNpy, startsWith } from "./npy.js";

const BYTECODE_MAGIC = "ML\xefR";
const ZIP_MAGIC = "PK\x03\x04";
/** The editor holds a program as text, and works through all of it after each edit. */
const MAX_SOURCE_MEGABYTES = 32;
/** Weights and arrays are copied into the compiler's memory, which has 4 GB for everything. */
const MAX_DATA_MEGABYTES = 1024;

export interface ProgramFile {
  name: string;
  /** Text, or bytecode. */
  contents: string | Uint8Array;
}

/** Files that were opened together, by their kinds, and in the order of their names. */
export interface Opened {
  programs: ProgramFile[];
  /** All the IRDL. */
  definitions?: string;
  weights?: File;
  arrays: File[];
}

export function checkSourceSize(bytes: number): void {
  if (bytes <= MAX_SOURCE_MEGABYTES << 20) return;
  throw new Error(`a program may have ${MAX_SOURCE_MEGABYTES} MB of text here; keep its weights in a safetensors file`);
}

/** Such a file starts with the length of its JSON header, in 8 bytes. */
const isSafetensors = (head: Uint8Array) => startsWith(head.subarray(4), "\0\0\0\0{");

/** Unlike `Blob.text`, this reads UTF-16 if a byte order mark says so. */
function readText(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(reader.error!);
    reader.readAsText(file);
  });
}

async function readCheckedText(file: File): Promise<string> {
  const text = await readText(file);
  if (text.includes("\0")) throw new Error("it is not MLIR text or bytecode, a safetensors file or a .npy file");
  const unreadable = text.indexOf("\uFFFD");
  if (unreadable < 0) return text;
  throw new Error(`line ${text.slice(0, unreadable).split("\n").length} is not UTF-8 text; save the file as UTF-8`);
}

async function readData(file: File): Promise<Uint8Array<ArrayBuffer>> {
  if (file.size > MAX_DATA_MEGABYTES << 20) throw new Error(`it may have at most ${MAX_DATA_MEGABYTES} MB`);
  return new Uint8Array(await file.arrayBuffer());
}

/** Weights and arrays are copied, to stay readable when the file on the disk changes. */
async function addFile(file: File, opened: Opened): Promise<void> {
  const { name } = file;
  const head = new Uint8Array(await file.slice(0, 16).arrayBuffer());
  if (startsWith(head, ZIP_MAGIC)) throw new Error("it is an archive; save each array with numpy.save");
  if (startsWith(head, NPY_MAGIC)) {
    const bytes = await readData(file);
    readNpy(bytes);
    opened.arrays.push(new File([bytes], name));
  } else if (isSafetensors(head)) {
    if (opened.weights) throw new Error("a program takes one file of weights");
    opened.weights = new File([await readData(file)], name);
  } else {
    checkSourceSize(file.size);
    const contents = await (startsWith(head, BYTECODE_MAGIC) ? readData(file) : readCheckedText(file));
    if (typeof contents === "string" && /^[ \t]*"?irdl\.dialect\b/m.test(contents)) {
      opened.definitions = opened.definitions ? `${opened.definitions}\n${contents}` : contents;
    } else {
      opened.programs.push({ name, contents });
    }
  }
}

/** A file that cannot be read is passed to `fail`, and does not hold up the others. */
export async function readFiles(files: File[], fail: (name: string, reason: unknown) => void): Promise<Opened> {
  const opened: Opened = { programs: [], arrays: [] };
  for (const file of files.toSorted((one, other) => one.name.localeCompare(other.name, "en", { numeric: true }))) {
    await addFile(file, opened).catch((thrown) => fail(file.name, thrown));
  }
  return opened;
}

/** Makes the whole page take dropped files. `take` also gets the element that they were dropped on. */
export function acceptDrops(take: (files: File[], target: EventTarget | null) => void): void {
  const highlight = (isOn: boolean) => document.body.classList.toggle("dropping", isOn);
  window.ondragover = (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    highlight(true);
  };
  window.ondragleave = () => highlight(false);
  window.ondrop = (event) => {
    highlight(false);
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    take([...event.dataTransfer.files], event.target);
  };
}
