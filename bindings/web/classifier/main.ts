/** Classifies a photo with the model that export.py has saved in `model/`. */

import init, { type Program, type Progress, type Tensor, hasWebGpu, load } from "../src/marlstone.js";

type Target = "cpu" | "gpu";

/** What the model takes. */
const SIDE = 224;
const SHOWN_ANSWERS = 5;

const photo = document.querySelector<HTMLInputElement>("#photo")!;
const target = document.querySelector<HTMLSelectElement>("#target")!;
const progress = document.querySelector<HTMLProgressElement>("#progress")!;
const status = document.querySelector("#status")!;
const picture = document.querySelector<HTMLCanvasElement>("#picture")!;
const answers = document.querySelector("#answers")!;

const programs = new Map<Target, Program>();

function showProgress(now: Progress): void {
  status.textContent = { download: "Downloading the model…", compile: "Compiling…", ready: "Running…" }[now.step];
  progress.hidden = now.step === "ready";
  if (now.step === "download" && now.total) progress.value = now.loaded / now.total;
  else progress.removeAttribute("value");
}

async function programFor(target: Target): Promise<Program> {
  if (!programs.has(target)) {
    await init("../marlstone_bg.wasm");
    const weights = fetch("model/weights.safetensors");
    programs.set(target, await load(fetch("model/program.mlirbc"), { weights, target, onProgress: showProgress }));
  }
  return programs.get(target)!;
}

/** The largest square in the middle of a photo, as planes of red, green and blue from 0 to 1. */
async function planesOf(file: File): Promise<Float32Array> {
  const image = await createImageBitmap(file);
  const side = Math.min(image.width, image.height);
  [picture.width, picture.height, picture.hidden] = [SIDE, SIDE, false];
  const context = picture.getContext("2d", { willReadFrequently: true })!;
  context.imageSmoothingQuality = "high";
  context.drawImage(image, (image.width - side) / 2, (image.height - side) / 2, side, side, 0, 0, SIDE, SIDE);
  const { data } = context.getImageData(0, 0, SIDE, SIDE);
  const pixels = SIDE * SIDE;
  return new Float32Array(3 * pixels).map((_, at) => data[4 * (at % pixels) + Math.floor(at / pixels)]! / 255);
}

function showAnswers({ data }: Tensor, labels: string[]): void {
  const ranked = Array.from(data as Float32Array, (probability, index) => ({ probability, label: labels[index] }));
  ranked.sort((first, second) => second.probability - first.probability);
  for (const { probability, label } of ranked.slice(0, SHOWN_ANSWERS)) {
    const meter = Object.assign(document.createElement("meter"), { value: probability });
    answers.appendChild(document.createElement("li")).append(meter, `${label}: ${(100 * probability).toFixed(1)}%`);
  }
}

async function classify(): Promise<void> {
  const file = photo.files?.[0];
  if (!file) return;
  answers.replaceChildren();
  photo.disabled = target.disabled = picture.hidden = true;
  try {
    const planes = await planesOf(file);
    const program = await programFor(target.value as Target);
    const labels = await (await fetch("model/labels.txt")).text();
    const start = performance.now();
    const [probabilities] = await program.call("main", [planes]);
    status.textContent = `It took ${Math.round(performance.now() - start)} ms.`;
    showAnswers(probabilities!, labels.split(/\r?\n/));
  } catch (thrown) {
    status.textContent = `That failed: ${(thrown as Error).message}`;
  } finally {
    photo.disabled = target.disabled = false;
    progress.hidden = true;
  }
}

for (const control of [photo, target]) control.addEventListener("change", () => void classify());
target.options[1]!.disabled = !(await hasWebGpu());
